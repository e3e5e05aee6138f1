#include "server/tools/plan/plan_sheet.h"

#include <absl/strings/str_format.h>

namespace enfilade {
namespace {

constexpr float kMapPixels = 1200;
constexpr float kMarginPixels = 64;
constexpr float kLegendWidthPixels = 270;
constexpr float kLeastPageHeightPixels = 640;
constexpr float kLegendRowPixels = 22;
constexpr const char* kPaperColor = "#fbfaf7";
constexpr const char* kInkColor = "#39414d";

}  // namespace

PlanSheet::PlanSheet(const Box& bounds)
    : bounds_(bounds),
      pixels_per_meter_(kMapPixels / std::max({bounds.size().x, bounds.size().z, 1.0F})),
      map_size_(Flat(bounds.size()) * pixels_per_meter_),
      canvas_({map_size_.x + 2 * kMarginPixels + kLegendWidthPixels,
               std::max(map_size_.y + 2 * kMarginPixels, kLeastPageHeightPixels)},
              kPaperColor),
      legend_at_(map_size_.x + kMarginPixels + 36, kMarginPixels - 10) {}

Vec2 PlanSheet::OnPage(Vec3 point) const {
  return Flat(point - bounds_.min) * pixels_per_meter_ + kMarginPixels;
}

void PlanSheet::DrawAxes(Vec2 origin) {
  canvas_.BeginLayer("axes");
  const auto step = static_cast<float>(RoundStepFor(std::max(70 / pixels_per_meter_, 1.0F)));
  const glm::ivec2 first = glm::ceil(Flat(bounds_.min) / step);
  const glm::ivec2 last = glm::floor(Flat(bounds_.max) / step);
  SvgPath grid;
  for (int i = first.x; i <= last.x; ++i) {
    const Vec2 top = OnPage({i * step, 0, bounds_.min.z}) - Vec2(0, 8);
    grid.Line(top, top + Vec2(0, map_size_.y + 8));
    canvas_.Text(top - Vec2(0, 5), absl::StrFormat("%.0f", origin.x + i * step),
                 {.size = 12, .anchor = "middle"});
  }
  for (int i = first.y; i <= last.y; ++i) {
    const Vec2 left = OnPage({bounds_.min.x, 0, i * step}) - Vec2(8, 0);
    grid.Line(left, left + Vec2(map_size_.x + 8, 0));
    canvas_.Text(left + Vec2(-4, 4), absl::StrFormat("%.0f", origin.y + i * step),
                 {.size = 12, .anchor = "end"});
  }
  canvas_.Draw(grid, {.stroke = kInkColor, .stroke_width = 0.6F, .opacity = 0.2F});
  canvas_.Text({kMarginPixels + map_size_.x / 2, 26}, "x", {.anchor = "middle", .bold = true});
  canvas_.Text({10, kMarginPixels + map_size_.y / 2 + 4}, "z", {.bold = true});

  const Vec2 bar_at(kMarginPixels, kMarginPixels + map_size_.y + 26);
  const Vec2 half_size(step * pixels_per_meter_, 6);
  SvgPath bar;
  bar.Rectangle(bar_at, half_size);
  canvas_.Draw(bar, {.fill = kInkColor});
  bar.Rectangle(bar_at + Vec2(half_size.x, 0), half_size);
  canvas_.Draw(bar, {.stroke = kInkColor});
  canvas_.Text(bar_at + Vec2(2 * half_size.x + 8, 8), absl::StrFormat("%.0f m", 2 * step));
}

void PlanSheet::Heading(std::string_view text) {
  legend_at_.y += kLegendRowPixels;
  canvas_.Text(legend_at_, text, {.size = 15, .bold = true});
  legend_at_.y += kLegendRowPixels;
}

void PlanSheet::Note(std::string_view text) {
  canvas_.Text(legend_at_, text);
  legend_at_.y += kLegendRowPixels;
}

void PlanSheet::AreaKey(const SvgPaint& paint, std::string_view text) {
  SvgPath symbol;
  symbol.Rectangle(legend_at_ - Vec2(0, 12), {24, 15});
  Key(symbol, paint, text);
}

void PlanSheet::LineKey(const SvgPaint& paint, std::string_view text) {
  SvgPath symbol;
  symbol.Line(legend_at_ - Vec2(0, 4), legend_at_ + Vec2(24, -4));
  Key(symbol, paint, text);
}

void PlanSheet::DotKey(const SvgPaint& paint, std::string_view text) {
  SvgPath symbol;
  symbol.Circle(legend_at_ + Vec2(12, -4), 3);
  Key(symbol, paint, text);
}

void PlanSheet::Key(const SvgPath& symbol, const SvgPaint& paint, std::string_view text) {
  canvas_.Draw(symbol, paint);
  canvas_.Text(legend_at_ + Vec2(34, 0), text);
  legend_at_.y += kLegendRowPixels;
}

}  // namespace enfilade
