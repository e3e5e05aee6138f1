// How one goal's figure changes near a candidate: a regression on all the tryouts so far, in which
// the near ones count most. It pools the fights of many tryouts, each too noisy to trust alone.
#pragma once

#include <span>
#include <vector>

#include "server/tools/tune/tryout.h"

namespace enfilade {

class Trend {
 public:
  struct Options {
    size_t goal = 0;
    bool is_share = false;  // The fit is logistic for a share, and otherwise linear.
    double scale = 1;       // The figure's usual size.
    double width = 1;       // A tryout this far off in each key counts for a quarter.
  };

  Trend(std::span<const Tryout> tryouts, Candidate center, const Options& options);

  double At(std::span<const double> candidate) const;

 private:
  // `terms` has a slope for each key, and then the level at the centre.
  double Linear(std::span<const double> terms, std::span<const double> candidate) const;

  Candidate center_;
  Options options_;
  std::vector<double> terms_;
};

}  // namespace enfilade
