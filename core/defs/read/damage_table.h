// The damage spreadsheet: a row a receiver class, a column a weapon.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

namespace enfilade {

struct DamageRow {
  std::string origin;                // "FILE:LINE" of the first file that had it.
  std::map<std::string, int> cells;  // By the weapon's name as it is defined.
};

// By receiver class, in the spelling of FoldName.
using DamageTable = std::map<std::string, DamageRow>;

// Spreadsheets are typed by hand: case does not count, and spaces and '_' count as '-'.
std::string FoldName(std::string_view name);

// Merges CSV text over `table`. An empty cell leaves what was there. Every column of numbers must
// name one of `weapons`, which is sorted.
absl::Status MergeDamageTable(DamageTable& table, const std::string& text, const std::string& file,
                              const std::vector<std::string>& weapons);

}  // namespace enfilade
