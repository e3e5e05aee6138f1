#include "server/tools/plan/svg_canvas.h"

#include <array>

#include <absl/strings/str_format.h>
#include <pugixml.hpp>

#include "server/tools/plan/xml_text.h"

namespace enfilade {
namespace {

pugi::xml_node AddToLastLayer(pugi::xml_document& document, const char* tag) {
  return document.document_element().last_child().append_child(tag);
}

}  // namespace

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

double RoundStepFor(double least) {
  for (double power = 0.1;; power *= 10) {
    for (const double factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

std::string SvgColor(Vec3 rgb) {
  const glm::ivec3 bytes(glm::clamp(rgb, 0.0F, 255.0F));
  return absl::StrFormat("#%02x%02x%02x", bytes.x, bytes.y, bytes.z);
}

SvgCanvas::SvgCanvas(Vec2 size, const std::string& background)
    : document_(std::make_unique<pugi::xml_document>()) {
  const pugi::xml_node svg = document_->append_child("svg");
  AddXmlAttribute(svg, "xmlns", "http://www.w3.org/2000/svg");
  AddXmlAttribute(svg, "width", absl::StrFormat("%.0f", size.x));
  AddXmlAttribute(svg, "height", absl::StrFormat("%.0f", size.y));
  AddXmlAttribute(svg, "viewBox", absl::StrFormat("0 0 %.0f %.0f", size.x, size.y));
  AddXmlAttribute(svg, "font-family", "Helvetica, Arial, sans-serif");
  AddXmlAttribute(svg, "stroke-linecap", "round");
  AddXmlAttribute(svg, "stroke-linejoin", "round");
  BeginLayer("background");
  const pugi::xml_node page = AddToLastLayer(*document_, "rect");
  AddXmlAttribute(page, "width", "100%");
  AddXmlAttribute(page, "height", "100%");
  AddXmlAttribute(page, "fill", background);
}

SvgCanvas::SvgCanvas(SvgCanvas&&) noexcept = default;
SvgCanvas::~SvgCanvas() = default;

void SvgCanvas::Draw(const SvgPath& path, const SvgPaint& paint) {
  if (path.commands().empty()) return;
  const pugi::xml_node element = AddToLastLayer(*document_, "path");
  AddXmlAttribute(element, "fill", paint.fill);
  AddXmlAttribute(element, "stroke", paint.stroke);
  AddXmlAttribute(element, "stroke-width", absl::StrFormat("%.2g", paint.stroke_width));
  AddXmlAttribute(element, "opacity", absl::StrFormat("%.2g", paint.opacity));
  if (paint.dashed) AddXmlAttribute(element, "stroke-dasharray", "5 5");
  AddXmlAttribute(element, "d", path.commands());
}

void SvgCanvas::Text(Vec2 at, std::string_view text, const SvgFont& font) {
  const pugi::xml_node element = AddToLastLayer(*document_, "text");
  AddXmlAttribute(element, "x", absl::StrFormat("%.1f", at.x));
  AddXmlAttribute(element, "y", absl::StrFormat("%.1f", at.y));
  AddXmlAttribute(element, "font-size", absl::StrFormat("%g", font.size));
  AddXmlAttribute(element, "fill", font.color);
  AddXmlAttribute(element, "text-anchor", font.anchor);
  if (font.bold) AddXmlAttribute(element, "font-weight", "bold");
  element.text() = WithoutControls(text).c_str();
}

void SvgCanvas::BeginLayer(const std::string& name) {
  AddXmlAttribute(document_->document_element().append_child("g"), "id", name);
}

std::string SvgCanvas::Finish() && { return XmlToString(*document_, ""); }

}  // namespace enfilade
