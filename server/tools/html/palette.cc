#include "server/tools/html/palette.h"

#include <utility>
#include <vector>

namespace enfilade {

Palette PaletteFor(const v1::CompareShard& matches) {
  const std::vector<std::pair<std::string, std::string>> colors = {
      {"blue", "#2f6fd0"},   {"red", "#d6453d"},    {"green", "#2a9468"}, {"orange", "#e0862a"},
      {"purple", "#8558c4"}, {"yellow", "#c4a412"}, {"cyan", "#1fa2b8"},  {"pink", "#d55c9f"}};
  Palette palette;
  for (const v1::SeriesRecord& series : matches.series()) {
    for (const std::string& faction : series.factions()) palette[faction] = "";
  }
  std::vector<std::string> spare;
  for (const auto& [name, color] : colors) {
    if (palette.contains(name)) {
      palette[name] = color;
    } else {
      spare.push_back(color);
    }
  }
  size_t taken = 0;
  for (auto& [faction, color] : palette) {
    if (color.empty()) color = spare.empty() ? kNobodysColor : spare[taken++ % spare.size()];
  }
  return palette;
}

}  // namespace enfilade
