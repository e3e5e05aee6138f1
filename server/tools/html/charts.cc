#include "server/tools/html/charts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "server/tools/plan/svg_canvas.h"

namespace enfilade {
namespace {

constexpr float kChartWidth = 480;
constexpr const char* kGridColor = "#e3e6ea";
constexpr const char* kWhiskerColor = "#1d2530";

// From 0 to a round number, laid between two pixels.
class Ruler {
 public:
  Ruler(double most, float from, float to, double least_step = 0)
      : step_(RoundStepFor(std::max(most / 5, least_step))),
        steps_(std::max(1, static_cast<int>(std::ceil(most / step_)))),
        from_(from),
        to_(to) {}

  double most() const { return step_ * steps_; }
  float At(double value) const {
    return from_ + (to_ - from_) * static_cast<float>(value / most());
  }

  std::vector<double> Marks() const {
    std::vector<double> marks;
    for (int i = 0; i <= steps_; ++i) marks.push_back(i * step_);
    return marks;
  }

 private:
  double step_;
  int steps_;
  float from_;
  float to_;
};

SvgFont AxisFont(const char* anchor) { return {.size = 12, .color = "#6b7482", .anchor = anchor}; }

void DrawRule(SvgCanvas& canvas, Vec2 from, Vec2 to, const SvgPaint& paint) {
  SvgPath line;
  line.Line(from, to);
  canvas.Draw(line, paint);
}

// The plot of a curve chart or a histogram lies between these.
constexpr float kPlotLeft = 58;
constexpr float kPlotRight = kChartWidth - 24;
constexpr float kPlotTop = 12;
constexpr float kPlotBottom = 222;

SvgCanvas PlotWithGrid(const Ruler& up, const std::string& unit) {
  SvgCanvas canvas({kChartWidth, kPlotBottom + 28}, "none");
  for (const double mark : up.Marks()) {
    const float y = up.At(mark);
    DrawRule(canvas, {kPlotLeft, y}, {kPlotRight, y}, {.stroke = kGridColor});
    canvas.Text({kPlotLeft - 8, y + 4}, absl::StrCat(mark, unit), AxisFont("end"));
  }
  return canvas;
}

// Rising numbers are placed to scale, and anything else evenly.
std::vector<float> PlacesOfSteps(const std::vector<std::string>& steps) {
  std::vector<double> numbers(steps.size());
  bool to_scale = true;
  for (size_t i = 0; i < steps.size(); ++i) {
    to_scale &= absl::SimpleAtod(steps[i], &numbers[i]) && std::isfinite(numbers[i]) &&
                (i == 0 || numbers[i] > numbers[i - 1]);
  }
  if (!to_scale) std::iota(numbers.begin(), numbers.end(), 0);
  constexpr float kInset = 18;
  const double span = numbers.back() - numbers.front();
  std::vector<float> places;
  for (const double number : numbers) {
    const auto share = static_cast<float>(span > 0 ? (number - numbers.front()) / span : 0.5);
    places.push_back(std::lerp(kPlotLeft + kInset, kPlotRight - kInset, share));
  }
  return places;
}

void DrawCurve(SvgCanvas& canvas, const Curve& curve, const std::vector<float>& places,
               const Ruler& up) {
  const auto point_at = [&](size_t i) { return Vec2(places[i], up.At(curve.points[i].value)); };
  std::vector<Vec2> band(2 * places.size());
  SvgPath line;
  SvgPath dots;
  for (size_t i = 0; i < places.size(); ++i) {
    band[i] = {places[i], up.At(curve.points[i].high)};
    band[band.size() - 1 - i] = {places[i], up.At(curve.points[i].low)};
    if (i > 0) line.Line(point_at(i - 1), point_at(i));
    dots.Circle(point_at(i), 3.5F);
  }
  SvgPath area;
  area.Polygon(band);
  canvas.Draw(area, {.fill = curve.color, .stroke = curve.color, .opacity = 0.13F});
  canvas.Draw(line, {.stroke = curve.color, .stroke_width = 2, .dashed = curve.dashed});
  canvas.Draw(dots, {.fill = curve.dashed ? "#ffffff" : curve.color,
                     .stroke = curve.color,
                     .stroke_width = 1.5F});
}

}  // namespace

std::string BarChart(const std::vector<Bar>& bars, const ValueAxis& axis) {
  constexpr float kRow = 32;
  constexpr float kLetterWidth = 7.5F;
  double most = axis.most;
  size_t longest = 0;
  for (const Bar& bar : bars) {
    most = std::max(most, bar.estimate.high);
    longest = std::max(longest, bar.label.size());
  }
  const float left = std::min(16 + kLetterWidth * static_cast<float>(longest), kChartWidth / 2);
  const float bottom = kRow * static_cast<float>(bars.size()) + 4;
  const Ruler across(most, left, kChartWidth - 72);

  SvgCanvas canvas({kChartWidth, bottom + 24}, "none");
  for (const double mark : across.Marks()) {
    const float x = across.At(mark);
    DrawRule(canvas, {x, 0}, {x, bottom}, {.stroke = kGridColor});
    canvas.Text({x, bottom + 17}, absl::StrCat(mark, axis.unit), AxisFont("middle"));
  }
  float y = kRow / 2 + 2;
  for (const auto& [label, color, estimate] : bars) {
    SvgPath body;
    body.Rectangle({left, y - 10}, {across.At(estimate.value) - left, 20});
    canvas.Draw(body, {.fill = color, .opacity = 0.8F});
    SvgPath whisker;
    whisker.Line({across.At(estimate.low), y}, {across.At(estimate.high), y});
    for (const double end : {estimate.low, estimate.high}) {
      whisker.Line({across.At(end), y - 4}, {across.At(end), y + 4});
    }
    canvas.Draw(whisker, {.stroke = kWhiskerColor, .stroke_width = 1.4F});
    canvas.Text({left - 8, y + 4}, label, {.anchor = "end"});
    canvas.Text({kChartWidth - 2, y + 4}, absl::StrFormat("%.1f%s", estimate.value, axis.unit),
                {.anchor = "end", .bold = true});
    y += kRow;
  }
  return std::move(canvas).Finish();
}

std::string CurveChart(const std::vector<std::string>& steps, const std::vector<Curve>& curves,
                       const ValueAxis& axis) {
  double most = axis.most;
  for (const Curve& curve : curves) {
    for (const Estimate& point : curve.points) most = std::max(most, point.high);
  }
  const Ruler up(most, kPlotBottom, kPlotTop);
  SvgCanvas canvas = PlotWithGrid(up, axis.unit);
  const std::vector<float> places = PlacesOfSteps(steps);
  float labelled_to = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    const float half_width = 4.5F * static_cast<float>(steps[i].size()) + 3;
    if (i > 0 && places[i] - half_width < labelled_to) continue;
    canvas.Text({places[i], kPlotBottom + 19}, steps[i], AxisFont("middle"));
    labelled_to = places[i] + half_width;
  }
  for (const Curve& curve : curves) DrawCurve(canvas, curve, places, up);
  return std::move(canvas).Finish();
}

std::string Histogram(const std::vector<Sample>& samples, double most, const std::string& unit) {
  const Ruler across(most, kPlotLeft, kPlotRight);
  const size_t bins = 5 * (across.Marks().size() - 1);
  const double bin_width = across.most() / static_cast<double>(bins);
  // Row i has the height of each stack beneath sample i.
  std::vector<std::vector<int>> stacks = {std::vector<int>(bins)};
  for (const Sample& sample : samples) {
    std::vector<int> heights = stacks.back();
    for (const double value : sample.values) {
      ++heights[std::min(static_cast<size_t>(value / bin_width), bins - 1)];
    }
    stacks.push_back(std::move(heights));
  }

  const Ruler up(std::ranges::max(stacks.back()), kPlotBottom, kPlotTop, 1);
  SvgCanvas canvas = PlotWithGrid(up, "");
  for (const double mark : across.Marks()) {
    canvas.Text({across.At(mark), kPlotBottom + 19}, absl::StrCat(mark, unit), AxisFont("middle"));
  }
  const float width = across.At(bin_width) - kPlotLeft;
  for (size_t i = 0; i < samples.size(); ++i) {
    SvgPath blocks;
    for (size_t bin = 0; bin < bins; ++bin) {
      if (stacks[i + 1][bin] == stacks[i][bin]) continue;
      const float top = up.At(stacks[i + 1][bin]);
      blocks.Rectangle({kPlotLeft + width * static_cast<float>(bin) + 1, top},
                       {width - 2, up.At(stacks[i][bin]) - top});
    }
    canvas.Draw(blocks, {.fill = samples[i].color, .opacity = 0.8F});
  }
  return std::move(canvas).Finish();
}

}  // namespace enfilade
