// The pieces that a report is laid out with. A parameter called `html` is taken as it is, and all
// other text is escaped.
#pragma once

#include <string>
#include <vector>

#include "server/tools/html/palette.h"

namespace enfilade {

// A whole document with its styles, which needs no other file.
std::string HtmlPage(const std::string& title, const std::string& subtitle,
                     const std::string& html);

std::string HtmlSection(const std::string& heading, const std::string& note,
                        const std::string& html);

// Cards sit side by side in a grid.
std::string HtmlCard(const std::string& heading, const std::string& html);
std::string HtmlGrid(const std::string& html);

// One large figure. `color` is one of the palette's.
std::string HtmlTile(const std::string& label, const std::string& figure, const std::string& note,
                     const std::string& color);

std::string HtmlLegend(const Palette& palette);

// The first row has the headings. What follows a line break in a cell is set smaller.
std::string HtmlTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace enfilade
