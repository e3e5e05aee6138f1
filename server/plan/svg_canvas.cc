#include "server/plan/svg_canvas.h"

#include <algorithm>
#include <array>
#include <utility>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

namespace enfilade {

void SvgPath::Line(Vec2 from, Vec2 to) {
  absl::StrAppendFormat(&commands_, "M%.1f %.1fL%.1f %.1f", from.x, from.y, to.x, to.y);
}

void SvgPath::Polygon(std::span<const Vec2> corners) {
  for (size_t i = 0; i < corners.size(); ++i) {
    absl::StrAppendFormat(&commands_, "%c%.1f %.1f", i == 0 ? 'M' : 'L', corners[i].x,
                          corners[i].y);
  }
  commands_ += 'Z';
}

void SvgPath::Rectangle(Vec2 corner, Vec2 size) {
  Polygon(std::array{corner, corner + Vec2(size.x, 0), corner + size, corner + Vec2(0, size.y)});
}

void SvgPath::Circle(Vec2 center, float radius) {
  absl::StrAppendFormat(&commands_, "M%.1f %.1f", center.x - radius, center.y);
  for (const float across : {2 * radius, -2 * radius}) {
    absl::StrAppendFormat(&commands_, "a%.1f %.1f 0 1 0 %.1f 0", radius, radius, across);
  }
}

std::string XmlEscaped(std::string_view text) {
  std::string escaped = absl::StrReplaceAll(
      std::string(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"'", "&#39;"}, {"\"", "&quot;"}});
  // XML has no way to write these.
  const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\n'; };
  std::ranges::replace_if(escaped, is_control, ' ');
  return escaped;
}

std::string SvgColor(Vec3 rgb) {
  const glm::ivec3 bytes(glm::clamp(rgb, 0.0F, 255.0F));
  return absl::StrFormat("#%02x%02x%02x", bytes.x, bytes.y, bytes.z);
}

SvgCanvas::SvgCanvas(Vec2 size, const std::string& background)
    : svg_(absl::StrFormat("<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
                           "viewBox='0 0 %.0f %.0f' font-family='Helvetica, Arial, sans-serif' "
                           "stroke-linecap='round' stroke-linejoin='round'>\n<g id='background'>\n"
                           "<rect width='100%%' height='100%%' fill='%s'/>\n",
                           size.x, size.y, size.x, size.y, background)) {}

void SvgCanvas::Draw(const SvgPath& path, const SvgPaint& paint) {
  if (path.commands().empty()) return;
  absl::StrAppendFormat(
      &svg_, "<path fill='%s' stroke='%s' stroke-width='%.2g' opacity='%.2g'%s d='%s'/>\n",
      paint.fill, paint.stroke, paint.stroke_width, paint.opacity,
      paint.dashed ? " stroke-dasharray='5 5'" : "", path.commands());
}

void SvgCanvas::Text(Vec2 at, std::string_view text, const SvgFont& font) {
  absl::StrAppendFormat(
      &svg_, "<text x='%.1f' y='%.1f' font-size='%g' fill='%s' text-anchor='%s'%s>%s</text>\n",
      at.x, at.y, font.size, font.color, font.anchor, font.bold ? " font-weight='bold'" : "",
      XmlEscaped(text));
}

void SvgCanvas::BeginLayer(const std::string& name) {
  absl::StrAppendFormat(&svg_, "</g>\n<g id='%s'>\n", name);
}

std::string SvgCanvas::Finish() && { return std::move(svg_) + "</g>\n</svg>\n"; }

}  // namespace enfilade
