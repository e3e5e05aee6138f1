// What came of playing one candidate.
#pragma once

#include <algorithm>
#include <vector>

#include "server/tools/tune/varied_key.h"

namespace enfilade {

struct Tryout {
  Candidate candidate;
  int fights = 0;  // 0 if the scenario does not load with these values.
  // By goal: its figure and the square of it, summed over the fights.
  std::vector<double> sums;
  std::vector<double> squares;

  double Mean(size_t goal) const { return sums[goal] / fights; }
  double VarianceOfMean(size_t goal) const {
    return std::max(squares[goal] / fights - Mean(goal) * Mean(goal), 0.0) / fights;
  }

  // `figures` has one fight's figure for each goal.
  void AddFight(const std::vector<double>& figures) {
    Tryout fight{.fights = 1, .sums = figures, .squares = figures};
    for (double& square : fight.squares) square *= square;
    Add(fight);
  }

  void Add(const Tryout& more) {
    fights += more.fights;
    sums.resize(std::max(sums.size(), more.sums.size()));
    squares.resize(sums.size());
    for (size_t goal = 0; goal < more.sums.size(); ++goal) {
      sums[goal] += more.sums[goal];
      squares[goal] += more.squares[goal];
    }
  }
};

}  // namespace enfilade
