#include "server/tools/html/markup.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "server/tools/plan/xml_text.h"

namespace enfilade {
namespace {

constexpr const char* kPageStyle = R"css(
* { box-sizing: border-box; }
body { margin: 0; background: #f4f5f7; color: #1d2530;
       font: 15px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; }
header { background: #18202b; color: #fff; }
header div, main { max-width: 1160px; margin: auto; padding: 28px 24px; }
header small { color: #f0a64b; font-weight: 600; letter-spacing: .12em; text-transform: uppercase; }
header p { margin: 0; color: #b7c0cc; }
h1 { margin: 2px 0 4px; font-size: 30px; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 20px; }
h3 { margin: 0 0 10px; font-size: 14px; overflow-wrap: anywhere; }
section { margin-bottom: 34px; }
section > .note { margin: 0 0 12px; }
.note { margin: 4px 0 0; color: #66707e; font-size: 13px; white-space: pre-line; }
.grid { display: grid; gap: 16px; margin-bottom: 16px;
        grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); }
.grid:has(> .tile) { grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); }
.sweep .grid { grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); }
.sweep text { font-size: 16px; }
.card, .tile, .table { padding: 16px 18px; background: #fff; border: 1px solid #e1e4e9;
                       border-radius: 8px; break-inside: avoid; }
.card > svg { display: block; width: 100%; height: auto; max-height: 680px; }
.card > svg:not(.map) { max-width: 640px; margin: auto; }
.definitions { position: absolute; }
.tile { border-top: 3px solid; }
.tile b { display: block; font-size: 28px; line-height: 1.25; }
.legend { margin: 0 0 10px; font-size: 13px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%; }
.legend span { margin-right: 18px; }
th small { font-weight: 400; }
.table { overflow-x: auto; padding-block: 8px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th { color: #66707e; font-size: 12px; font-weight: 600; }
th, td { padding: 7px 10px; text-align: right; vertical-align: top; }
td { border-top: 1px solid #eceef1; }
td small, th small { display: block; color: #66707e; white-space: nowrap; }
th:first-child, td:first-child { padding-left: 0; text-align: left; }
)css";

std::string CellHtml(const std::string& text) {
  const size_t line_end = text.find('\n');
  if (line_end == std::string::npos) return XmlEscaped(text);
  return absl::StrCat(XmlEscaped(text.substr(0, line_end)), "<small>",
                      XmlEscaped(text.substr(line_end + 1)), "</small>");
}

}  // namespace

std::string HtmlPage(const std::string& title, const std::string& subtitle,
                     const std::string& html) {
  return absl::StrFormat(
      "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<title>%1$s</title>\n<style>%2$s</style>\n</head>\n<body>\n"
      "<header><div><small>Enfilade encounter report</small><h1>%1$s</h1><p>%3$s</p></div></header>"
      "\n<main>\n%4$s</main>\n</body>\n</html>\n",
      XmlEscaped(title), kPageStyle, XmlEscaped(subtitle), html);
}

std::string HtmlSection(const std::string& heading, const std::string& note,
                        const std::string& html) {
  return absl::StrFormat("<section>\n<h2>%s</h2>\n<p class='note'>%s</p>\n%s</section>\n",
                         XmlEscaped(heading), XmlEscaped(note), html);
}

std::string HtmlCard(const std::string& heading, const std::string& html) {
  return absl::StrFormat("<div class='card'><h3>%s</h3>%s</div>\n", XmlEscaped(heading), html);
}

std::string HtmlGrid(const std::string& html) { return "<div class='grid'>\n" + html + "</div>\n"; }

std::string HtmlTile(const std::string& label, const std::string& figure, const std::string& note,
                     const std::string& color) {
  return absl::StrFormat(
      "<div class='tile' style='border-top-color: %s'>%s<b>%s</b><p class='note'>%s</p></div>\n",
      color, XmlEscaped(label), XmlEscaped(figure), XmlEscaped(note));
}

std::string HtmlLegend(const Palette& palette) {
  std::string html = "<p class='legend'>";
  for (const auto& [name, color] : palette) {
    absl::StrAppendFormat(&html, "<span><i style='background: %s'></i>%s</span>", color,
                          XmlEscaped(name));
  }
  return html + "</p>\n";
}

std::string HtmlTable(const std::vector<std::vector<std::string>>& rows) {
  std::string html = "<div class='table'><table>\n";
  for (const std::vector<std::string>& row : rows) {
    const char* tag = &row == &rows.front() ? "th" : "td";
    html += "<tr>";
    for (const std::string& cell : row) {
      absl::StrAppendFormat(&html, "<%1$s>%2$s</%1$s>", tag, CellHtml(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace enfilade
