// Writes SVG. Coordinates are pixels, with y down the page.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/vec.h"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}

namespace enfilade {

// Many shapes that are painted alike, as one element. Fills then have no cracks between them.
class SvgPath {
 public:
  void Line(Vec2 from, Vec2 to);
  void Polygon(std::span<const Vec2> corners);
  void Rectangle(Vec2 corner, Vec2 size);
  void Circle(Vec2 center, float radius);

  const std::string& commands() const { return commands_; }

 private:
  std::string commands_;
};

struct SvgPaint {
  std::string fill = "none";
  std::string stroke = "none";
  float stroke_width = 1;
  float opacity = 1;
  bool dashed = false;
};

struct SvgFont {
  float size = 13;
  std::string color = "#39414d";
  std::string anchor = "start";  // Or "middle", or "end".
  bool bold = false;
};

// From red, green and blue between 0 and 255.
std::string SvgColor(Vec3 rgb);

class SvgCanvas {
 public:
  SvgCanvas(Vec2 size, const std::string& background);
  SvgCanvas(SvgCanvas&&) noexcept;
  ~SvgCanvas();

  void Draw(const SvgPath& path, const SvgPaint& paint);
  // `at` is on the baseline.
  void Text(Vec2 at, std::string_view text, const SvgFont& font = {});

  // What is drawn until the next layer is one named group, which an editor can hide.
  void BeginLayer(const std::string& name);

  std::string Finish() &&;

 private:
  std::unique_ptr<pugi::xml_document> document_;
};

// The least of 1, 2 and 5 times a power of ten that is at least `least`, and at least 0.1.
double RoundStepFor(double least);

}  // namespace enfilade
