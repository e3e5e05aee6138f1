#include "server/tools/report/sweep.h"

#include <algorithm>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

std::vector<std::string> SplitSweptValues(const std::string& text) {
  std::vector<std::string> values(1);
  int depth = 0;
  char quote = 0;
  for (const char letter : text) {
    if (quote != 0) {
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == ',' && depth == 0) {
      values.emplace_back();
      continue;
    }
    values.back() += letter;
  }
  for (std::string& value : values) absl::StripAsciiWhitespace(&value);
  return values;
}

absl::StatusOr<v1::SweepAxis> ParseSweep(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) return BadInput("expected KEY.PATH=V1,V2,...");
  v1::SweepAxis axis;
  axis.set_key(text.substr(0, equals));
  for (const std::string& value : SplitSweptValues(text.substr(equals + 1))) {
    if (value.empty()) return BadInput("a value is empty");
    if (std::ranges::count(axis.values(), value) > 0) return BadInput("%s is listed twice", value);
    axis.add_values(value);
  }
  return axis;
}

}  // namespace

absl::StatusOr<SweepAxes> ParseSweeps(const std::vector<std::string>& flags) {
  SweepAxes axes;
  std::set<std::string> keys;
  for (const std::string& flag : flags) {
    absl::StatusOr<v1::SweepAxis> axis = ParseSweep(DecodeInput(flag));
    RETURN_IF_ERROR(Within("--sweep " + flag, axis.status()));
    if (!keys.insert(axis->key()).second)
      return BadInput("--sweep: %s is swept twice", axis->key());
    axes.Add(*std::move(axis));
  }
  RETURN_IF_ERROR(CheckSweepSize(axes));
  return axes;
}

absl::Status CheckSweepSize(const SweepAxes& axes) {
  constexpr int64_t kMostCombinations = 1000;
  int64_t combinations = 1;
  for (const v1::SweepAxis& axis : axes) {
    combinations *= axis.values_size();
    if (combinations < 1 || combinations > kMostCombinations) {
      return BadInput("a sweep has from 1 to %d combinations of values", kMostCombinations);
    }
  }
  return absl::OkStatus();
}

std::vector<std::vector<std::string>> SweepSettings(const SweepAxes& axes) {
  std::vector<std::vector<std::string>> combinations(1);
  for (const v1::SweepAxis& axis : axes) {
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& settings : combinations) {
      for (const std::string& value : axis.values()) {
        longer.emplace_back(settings).push_back(axis.key() + "=" + value);
      }
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace enfilade
