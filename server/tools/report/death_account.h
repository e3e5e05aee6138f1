// The account of deaths: the bands that it counts in, adding accounts up, and reading one out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enfilade/v1/death_accounts.pb.h"

namespace enfilade {

// What a victim knew of its killer, from the most to the least.
enum class Alertness : uint8_t { kAiming, kSeeing, kKnowing, kUnaware };

// The keys of a DeathAccount's maps.
std::string AlertnessName(Alertness alertness);
std::string RangeBand(float meters);
std::string TimeInViewBand(std::optional<float> seconds);  // Nothing means unseen.

void AddAccount(const v1::DeathAccount& part, v1::DeathAccount& whole);
void AddDeaths(const v1::SeriesDeaths& part, v1::SeriesDeaths& whole);

// Whether each of its maps counts every death by an enemy once.
bool AddsUp(const v1::DeathAccount& account);

// One question about the deaths by enemies, such as the victims' stance, for people to read.
struct DeathAspect {
  struct Answer {
    std::string name;
    double share = 0;
  };

  std::string label;
  std::vector<Answer> answers;  // Bands come in order, and names with the commonest first.
  std::optional<double> mean;   // Of a count of guns.
};

// Every account gives the same aspects, and the same bands even if some are empty.
std::vector<DeathAspect> AspectsOf(const v1::DeathAccount& account);

// For each faction that lost anyone.
std::string DeathsText(const v1::SeriesDeaths& deaths);

}  // namespace enfilade
