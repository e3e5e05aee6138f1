#include "server/tools/tune/varied_key.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

constexpr size_t kMostVariedKeys = 100;

// A power of ten, which gives a range of fractions from 500 to 5,000 values.
double GrainOf(const VariedKey& varied) {
  if (varied.whole) return 1;
  return std::pow(10, std::floor(std::log10((varied.high - varied.low) / 500)));
}

double ValueAt(const VariedKey& varied, double place) {
  if (place <= 0) return varied.low;
  if (place >= 1) return varied.high;
  const double grain = GrainOf(varied);
  const double value = std::round(std::lerp(varied.low, varied.high, place) / grain) * grain;
  return std::clamp(value, varied.low, varied.high) + 0.0;  // The sum turns -0 into 0.
}

absl::StatusOr<VariedKey> ParseVariedKey(const std::string& text) {
  // Definitions hold nothing larger, or finer.
  constexpr double kLargest = 1e15;
  constexpr double kNarrowest = 1e-9;
  const std::pair<std::string, std::string> sides = absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::vector<std::string> ends = absl::StrSplit(sides.second, "..");
  VariedKey varied{std::string(absl::StripAsciiWhitespace(sides.first))};
  if (varied.key.empty() || ends.size() != 2 || ends[1].starts_with('.'))
    return BadInput("expected KEY.PATH=LOW..HIGH");
  for (const auto& [end, number] : {std::pair(ends[0], &varied.low), {ends[1], &varied.high}}) {
    if (!absl::SimpleAtod(end, number) || !(std::abs(*number) <= kLargest))
      return BadInput("'%s' is not a number from %g to %g", end, -kLargest, kLargest);
  }
  if (varied.high - varied.low < kNarrowest)
    return BadInput("LOW must be less than HIGH; to fix a value, use --set");
  return varied;
}

}  // namespace

double VariedKey::Step() const { return GrainOf(*this) / (high - low); }

double VariedKey::Snap(double place) const { return (ValueAt(*this, place) - low) / (high - low); }

std::string VariedKey::Setting(double place) const {
  return absl::StrFormat("%s=%.15g", key, ValueAt(*this, place));
}

absl::StatusOr<std::vector<VariedKey>> ParseVariedKeys(const std::vector<std::string>& flags) {
  if (flags.size() > kMostVariedKeys)
    return BadInput("--vary is given %d times, and the limit is %d", flags.size(), kMostVariedKeys);
  std::vector<VariedKey> keys;
  for (const std::string& flag : flags) {
    absl::StatusOr<VariedKey> varied = ParseVariedKey(DecodeInput(flag));
    RETURN_IF_ERROR(Within("--vary " + DecodeText(flag), varied.status()));
    if (std::ranges::count(keys, varied->key, &VariedKey::key) > 0)
      return BadInput("--vary: %s is varied twice", varied->key);
    keys.push_back(*std::move(varied));
  }
  return keys;
}

double SquaredGap(std::span<const double> one, std::span<const double> other) {
  double sum = 0;
  for (size_t i = 0; i < one.size(); ++i) sum += (one[i] - other[i]) * (one[i] - other[i]);
  return sum;
}

Candidate Snapped(std::span<const VariedKey> keys, Candidate candidate) {
  for (size_t i = 0; i < keys.size(); ++i) candidate[i] = keys[i].Snap(candidate[i]);
  return candidate;
}

std::vector<std::string> SettingsAt(std::span<const VariedKey> keys, const Candidate& candidate) {
  std::vector<std::string> settings;
  settings.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) settings.push_back(keys[i].Setting(candidate[i]));
  return settings;
}

}  // namespace enfilade
