#include "core/defs/read/damage_table.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/read/spreadsheet.h"
#include "core/defs/schema/faults.h"

namespace enfilade {
namespace {

constexpr int kMostDamage = 1'000'000'000;

// Takes 34, 34.0, 34,0 and 3.4E+01.
absl::StatusOr<int> ParseDamage(const std::string& cell) {
  RETURN_IF_ERROR(CheckDecoded(cell));
  const std::string text = absl::StrReplaceAll(cell, {{",", "."}});
  double damage = 0;
  const bool readable = absl::SimpleAtod(text, &damage);
  const bool three_decimals = text.size() > 4 && text.find('.') == text.size() - 4;
  if (readable && three_decimals && damage >= 1) {
    return BadInput("%s could be thousands or decimals; write the digits alone", Quoted(cell));
  }
  if (!readable || damage != std::floor(damage) || damage < 0 || damage > kMostDamage) {
    return BadInput("%s is not a whole number from 0 to %d", Quoted(cell), kMostDamage);
  }
  return static_cast<int>(damage);
}

// Letters of any alphabet count.
bool HasLetters(const std::string& cell) {
  return std::ranges::any_of(
      cell, [](char byte) { return absl::ascii_isalpha(byte) || !absl::ascii_isascii(byte); });
}

class DamageSheet {
 public:
  DamageSheet(const std::string& file, const std::vector<std::string>& weapons)
      : file_(file), weapons_(weapons) {
    for (const std::string& weapon : weapons) folded_weapons_.emplace(FoldName(weapon), weapon);
  }

  absl::Status MergeInto(DamageTable& table, const std::string& text) {
    FindHeader(text);
    if (rows_.empty()) {
      return BadInput("%s: expected a row of weapons, and below it a row for each class", file_);
    }
    if (rows_.back().is_unclosed)
      return BadInput("%s: a quotation mark is never closed", Origin(rows_.back()));
    FindClassColumn();
    ReadHeader();
    RETURN_IF_ERROR(faults_.status());
    for (const SheetRow& row : std::span(rows_).subspan(1)) ReadRow(row, table);
    return faults_.status();
  }

 private:
  std::optional<std::string> WeaponNamed(const std::string& cell) const {
    if (std::ranges::binary_search(weapons_, cell)) return cell;
    const auto found = folded_weapons_.find(FoldName(cell));
    if (found == folded_weapons_.end()) return std::nullopt;
    return found->second;
  }

  // The header is the row that names the most weapons, under any separator. A tie goes to the first
  // of the widest rows: cells are trimmed, so under a wrong separator a tab and one weapon look
  // like that weapon alone. Rows above the header are dropped.
  void FindHeader(const std::string& text) {
    std::pair<ptrdiff_t, size_t> best = {0, 1};
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::vector<SheetRow> rows = ReadSheet(text, separator);
      std::optional<size_t> header;
      for (size_t i = 0; i < rows.size(); ++i) {
        const auto weapons = std::ranges::count_if(
            rows[i].cells, [&](const std::string& cell) { return WeaponNamed(cell).has_value(); });
        const std::pair<ptrdiff_t, size_t> score = {weapons, rows[i].cells.size()};
        if (score <= best) continue;
        best = score;
        header = i;
      }
      if (header) rows_.assign(rows.begin() + *header, rows.end());
    }
  }

  // The first column that is no weapon's and holds words. Its heading may be anything.
  void FindClassColumn() {
    const std::vector<std::string>& header = rows_.front().cells;
    std::optional<size_t> first;
    for (const SheetRow& row : std::span(rows_).subspan(1)) {
      for (size_t column = 0; column < std::min(row.cells.size(), first.value_or(SIZE_MAX));
           ++column) {
        const bool of_weapon = column < header.size() && WeaponNamed(header[column]);
        if (!of_weapon && HasLetters(row.cells[column])) first = column;
      }
    }
    class_column_ = first.value_or(0);
  }

  // A column with words and no number cannot be a misspelt weapon's.
  bool HoldsOnlyRemarks(size_t column) const {
    bool has_words = false;
    for (const SheetRow& row : std::span(rows_).subspan(1)) {
      if (column >= row.cells.size() || row.cells[column].empty()) continue;
      if (row.cells[column].find_first_not_of("0123456789.,+-eE ") == std::string::npos)
        return false;
      has_words = true;
    }
    return has_words;
  }

  void ReadHeader() {
    const SheetRow& header = rows_.front();
    std::set<std::string> seen;
    for (size_t column = 0; column < header.cells.size() && !faults_.full(); ++column) {
      const std::string& cell = header.cells[column];
      const std::optional<std::string> weapon = WeaponNamed(cell);
      if (cell.empty() || (column == class_column_ && !weapon)) continue;
      if (column == class_column_) {
        Add(header, "the first column is for the classes, but its heading names a weapon");
      } else if (!weapon && HoldsOnlyRemarks(column)) {
        remark_columns_.insert(column);
      } else if (const absl::Status decoded = CheckDecoded(cell); !decoded.ok()) {
        Add(header, MessageOf(decoded));
      } else if (!weapon) {
        Add(header, "the column " + Quoted(cell) + " names no weapon" + Suggestion(cell, weapons_));
      } else if (!seen.insert(*weapon).second) {
        Add(header, "the column " + Quoted(cell) + " is repeated");
      } else {
        column_weapons_[column] = *weapon;
      }
    }
  }

  void ReadRow(const SheetRow& row, DamageTable& table) {
    const std::string name =
        class_column_ < row.cells.size() ? FoldName(row.cells[class_column_]) : "";
    if (name.empty()) return Add(row, "the row names no class");
    if (const absl::Status decoded = CheckDecoded(name); !decoded.ok())
      return Add(row, MessageOf(decoded));
    // A cell that was left out in the middle would put the rest under the wrong weapons.
    if (const auto missing = column_weapons_.lower_bound(row.width);
        missing != column_weapons_.end()) {
      return Add(row, absl::StrCat("the row ", Quoted(name),
                                   " is short: it ends before the column ", Quoted(missing->second),
                                   "; give it a cell for each weapon, even an empty one"));
    }
    if (const auto [first, is_new] = class_lines_.emplace(name, row.line); !is_new) {
      return Add(row, absl::StrCat("the row ", Quoted(name), " is repeated; it is also on line ",
                                   first->second));
    }
    DamageRow& merged = table.try_emplace(name, DamageRow{Origin(row)}).first->second;
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const std::string& cell = row.cells[column];
      if (column == class_column_ || cell.empty() || remark_columns_.contains(column)) continue;
      const auto weapon = column_weapons_.find(column);
      if (weapon == column_weapons_.end()) {
        Add(row, absl::StrCat(Quoted(DecodeText(cell)), " is in column ", column + 1,
                              ", under no weapon"));
      } else if (const absl::StatusOr<int> damage = ParseDamage(cell); damage.ok()) {
        merged.cells[weapon->second] = *damage;
      } else {
        Add(row, weapon->second + " against " + name + ": " + MessageOf(damage.status()));
      }
    }
  }

  std::string Origin(const SheetRow& row) const { return absl::StrCat(file_, ":", row.line); }

  void Add(const SheetRow& row, const std::string& cause) {
    faults_.AddLocated(Origin(row) + ": " + cause);
  }

  const std::string& file_;
  const std::vector<std::string>& weapons_;
  std::map<std::string, std::string> folded_weapons_;
  std::vector<SheetRow> rows_;  // From the header on.
  size_t class_column_ = 0;
  std::map<size_t, std::string> column_weapons_;
  std::set<size_t> remark_columns_;
  std::map<std::string, int> class_lines_;
  Faults faults_;
};

}  // namespace

std::string FoldName(std::string_view name) {
  std::string folded;
  for (const char letter : name) {
    const bool is_gap = letter == '-' || letter == '_' || absl::ascii_isspace(letter);
    if (!is_gap || !folded.ends_with('-')) folded += is_gap ? '-' : absl::ascii_tolower(letter);
  }
  return folded;
}

absl::Status MergeDamageTable(DamageTable& table, const std::string& text, const std::string& file,
                              const std::vector<std::string>& weapons) {
  if (text.starts_with("PK\x03\x04") || text.find('\0') != std::string::npos) {
    return BadInput("%s: this is not text; save the sheet as CSV in UTF-8", file);
  }
  constexpr int kMostCells = 1'000'000;
  const auto ends_cell = [](char letter) {
    return std::string_view(",;\t|\n").find(letter) != std::string_view::npos;
  };
  if (std::ranges::count_if(text, ends_cell) > kMostCells) {
    return BadInput(
        "%s: the sheet has more than %d cells, which is the limit; delete its empty rows", file,
        kMostCells);
  }
  return DamageSheet(file, weapons).MergeInto(table, text);
}

}  // namespace enfilade
