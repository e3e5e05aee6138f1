// One `--vary`: a number of the scenario, and the range that `tune` searches.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

namespace enfilade {

// A place in the range of each varied key, from 0 at its low end to 1 at its high end.
using Candidate = std::vector<double>;

struct VariedKey {
  std::string key;
  double low = 0;
  double high = 0;
  bool whole = false;  // The field takes only whole numbers.

  // The share of the range between two neighbouring values.
  double Step() const;
  // The place of the nearest value that can be set. A fraction has few digits, for people to read.
  double Snap(double place) const;
  // KEY.PATH=VALUE, for that value.
  std::string Setting(double place) const;
};

// Each flag is KEY.PATH=LOW..HIGH. It leaves `whole` false.
absl::StatusOr<std::vector<VariedKey>> ParseVariedKeys(const std::vector<std::string>& flags);

double SquaredGap(std::span<const double> one, std::span<const double> other);
Candidate Snapped(std::span<const VariedKey> keys, Candidate candidate);
std::vector<std::string> SettingsAt(std::span<const VariedKey> keys, const Candidate& candidate);

}  // namespace enfilade
