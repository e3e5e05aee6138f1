// A page with a map on it: where the level's metres fall, and the axes, scale bar and legend.
#pragma once

#include <string_view>

#include "core/base/vec.h"
#include "server/tools/plan/svg_canvas.h"

namespace enfilade {

class PlanSheet {
 public:
  explicit PlanSheet(const Box& bounds);

  SvgCanvas& canvas() { return canvas_; }
  float pixels_per_meter() const { return pixels_per_meter_; }
  Vec2 OnPage(Vec3 point) const;

  // Faint lines at round coordinates, their numbers, and a scale bar. `origin` is added to the
  // numbers.
  void DrawAxes(Vec2 origin);

  // Each of these adds a row to the legend.
  void Heading(std::string_view text);
  void Note(std::string_view text);
  void AreaKey(const SvgPaint& paint, std::string_view text);
  void LineKey(const SvgPaint& paint, std::string_view text);
  void DotKey(const SvgPaint& paint, std::string_view text);

 private:
  void Key(const SvgPath& symbol, const SvgPaint& paint, std::string_view text);

  Box bounds_;
  float pixels_per_meter_;
  Vec2 map_size_;
  SvgCanvas canvas_;
  Vec2 legend_at_;
};

}  // namespace enfilade
