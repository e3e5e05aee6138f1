// Rows of cells from CSV text.
#pragma once

#include <string>
#include <vector>

namespace enfilade {

struct SheetRow {
  int line = 0;                    // From 1.
  std::vector<std::string> cells;  // Trimmed. The last is not empty.
};

// Leaves out empty rows and those that begin with '#'.
std::vector<SheetRow> ReadSheet(const std::string& text, char separator);

}  // namespace enfilade
