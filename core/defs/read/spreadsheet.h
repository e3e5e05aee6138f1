// Rows of cells from CSV text.
#pragma once

#include <string>
#include <vector>

namespace enfilade {

struct SheetRow {
  int line = 0;                    // From 1.
  std::vector<std::string> cells;  // Trimmed. The last is not empty.
  size_t width = 0;                // How many cells were written, with the empty ones at the end.
  bool is_unclosed = false;        // Its last cell opens a quotation that runs to the end.
};

// Leaves out empty rows and those that begin with '#'.
std::vector<SheetRow> ReadSheet(const std::string& text, char separator);

}  // namespace enfilade
