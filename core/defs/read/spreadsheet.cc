#include "core/defs/read/spreadsheet.h"

#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <csv.h>

namespace enfilade {
namespace {

struct SheetBuilder {
  std::vector<SheetRow> rows;
  SheetRow row;
  int last_cell_line = 0;

  static void OnCell(void* bytes, size_t size, void* self) {
    const absl::string_view raw(static_cast<const char*>(bytes), size);
    const std::string cell = absl::StrReplaceAll(raw, {{"\u00A0", " "}, {"\u200B", ""}});
    SheetBuilder& builder = *static_cast<SheetBuilder*>(self);
    builder.row.cells.emplace_back(absl::StripAsciiWhitespace(cell));
    builder.last_cell_line = builder.row.line;
  }

  static void OnRowEnd(int /*terminator*/, void* self) {
    SheetBuilder& builder = *static_cast<SheetBuilder*>(self);
    std::vector<std::string> cells = std::exchange(builder.row.cells, {});
    const size_t width = cells.size();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty() || cells.front().starts_with('#')) return;
    builder.rows.push_back({builder.row.line, std::move(cells), width});
  }
};

}  // namespace

std::vector<SheetRow> ReadSheet(const std::string& text, char separator) {
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  SheetBuilder builder;
  // Feeds the parser a line at a time, because it does not count lines.
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++builder.row.line;
    for (const absl::string_view part : {line, absl::string_view("\n")}) {
      csv_parse(&parser, part.data(), part.size(), SheetBuilder::OnCell, SheetBuilder::OnRowEnd,
                &builder);
    }
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, SheetBuilder::OnCell, SheetBuilder::OnRowEnd, &builder) != 0) {
    const int line = builder.last_cell_line + (builder.row.cells.empty() ? 1 : 0);
    builder.row.cells.emplace_back("\"");
    builder.rows.push_back({.line = line, .cells = builder.row.cells, .is_unclosed = true});
  }
  csv_free(&parser);
  return std::move(builder.rows);
}

}  // namespace enfilade
