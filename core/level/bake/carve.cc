#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/level/bake/steps.h"
#include "core/level/bake/stitch.h"
#include "core/level/blockers.h"

namespace enfilade {
namespace {

// A corner this near to a cut is taken to lie on it, which avoids slivers.
constexpr float kOnCutMeters = 0.01F;

// One side of a footprint.
struct CarveLine {
  Vec2 origin;
  Vec2 outward;
  float reach_meters;

  float MetersOutside(Vec3 point) const {
    const float meters = Dot(Flat(point) - origin, outward) - reach_meters;
    return std::abs(meters) < kOnCutMeters ? 0 : meters;
  }
};

class Carver {
 public:
  explicit Carver(NavmeshData data) : data_(std::move(data)) {
    for (const NavPoly& poly : data_.polys) {
      const auto first = data_.edges.begin() + poly.first_edge;
      outlines_.emplace_back(first, first + poly.edge_count);
    }
  }

  void Carve(const UprightBox& footprint) {
    const Vec2 origin = Flat(footprint.base);
    const Vec2 aside = Perpendicular(footprint.ahead);
    const Vec3 half = footprint.size / 2.0F;
    const std::array<CarveLine, 4> lines = {{{origin, footprint.ahead, half.z},
                                             {origin, -footprint.ahead, half.z},
                                             {origin, aside, half.x},
                                             {origin, -aside, half.x}}};
    const size_t count = outlines_.size();
    for (PolyId poly = 0; poly < count; ++poly) {
      const Box bounds = data_.polys[poly].bounds;
      if (bounds.max.y < footprint.base.y || bounds.min.y > footprint.base.y + footprint.size.y)
        continue;
      const auto reaches_inside = [&](const CarveLine& line) { return ReachesInside(poly, line); };
      for (const CarveLine& line : lines) {
        if (!std::ranges::all_of(lines, reaches_inside)) break;
        CutOffOutside(poly, line);
      }
    }
  }

  // The parts of a polygon share its height triangles.
  NavmeshData Finish() && {
    data_.edges.clear();
    for (PolyId id = 0; id < outlines_.size(); ++id) {
      NavPoly& poly = data_.polys[id];
      poly.first_edge = data_.edges.size();
      poly.edge_count = outlines_[id].size();
      const Box whole = std::exchange(poly.bounds, {});
      for (const NavEdge& edge : outlines_[id]) {
        data_.edges.push_back(edge);
        poly.bounds.Grow(Lift(Flat(edge.from), whole.min.y));
        poly.bounds.Grow(Lift(Flat(edge.from), whole.max.y));
      }
    }
    NumberPortals(data_);
    return std::move(data_);
  }

 private:
  using Outline = std::vector<NavEdge>;

  bool ReachesInside(PolyId poly, const CarveLine& line) const {
    return std::ranges::any_of(
        outlines_[poly], [&](const NavEdge& edge) { return line.MetersOutside(edge.from) < 0; });
  }

  Outline::iterator TwinOf(const NavEdge& edge) {
    return std::ranges::find_if(outlines_[edge.neighbor], [&](const NavEdge& other) {
      return Flat(other.from) == Flat(edge.to) && Flat(other.to) == Flat(edge.from);
    });
  }

  static void AddCorner(Outline& outline, Outline::iterator edge, Vec3 corner) {
    const NavEdge rest{corner, std::exchange(edge->to, corner), edge->neighbor};
    outline.insert(edge + 1, rest);
  }

  void AddCornersOnLine(PolyId poly, const CarveLine& line) {
    Outline& outline = outlines_[poly];
    for (int i = static_cast<int>(outline.size()) - 1; i >= 0; --i) {
      const NavEdge edge = outline[i];
      const float from = line.MetersOutside(edge.from);
      const float to = line.MetersOutside(edge.to);
      if (from * to >= 0) continue;
      const Vec3 corner = edge.from + (edge.to - edge.from) * (from / (from - to));
      if (edge.neighbor != kNoPoly) AddCorner(outlines_[edge.neighbor], TwinOf(edge), corner);
      AddCorner(outline, outline.begin() + i, corner);
    }
  }

  // What lies outside the line becomes a new polygon.
  void CutOffOutside(PolyId poly, const CarveLine& line) {
    AddCornersOnLine(poly, line);
    Outline& inner = outlines_[poly];
    const auto ends_inside = [&](const NavEdge& edge) { return line.MetersOutside(edge.to) <= 0; };
    const auto leaving = std::ranges::find_if(inner, [&](const NavEdge& edge) {
      return line.MetersOutside(edge.from) <= 0 && !ends_inside(edge);
    });
    if (leaving == inner.end()) return;
    std::ranges::rotate(inner, leaving);
    const auto rest = std::ranges::find_if(inner, ends_inside) + 1;
    Outline outer(inner.begin(), rest);
    inner.erase(inner.begin(), rest);

    const PolyId added = outlines_.size();
    for (const NavEdge& edge : outer) {
      if (edge.neighbor != kNoPoly) TwinOf(edge)->neighbor = added;
    }
    const Vec3 start = outer.front().from;
    const Vec3 end = outer.back().to;
    inner.push_back({start, end, added});
    outer.push_back({end, start, poly});
    outlines_.push_back(std::move(outer));
    data_.polys.push_back(data_.polys[poly]);
  }

  NavmeshData data_;
  std::vector<Outline> outlines_;
};

}  // namespace

NavmeshData CarveFootprints(NavmeshData data, std::span<const UprightBox> boxes,
                            float agent_radius) {
  if (boxes.empty()) return data;
  Carver carver(std::move(data));
  for (const UprightBox& box : boxes) carver.Carve(FootprintOf(box, agent_radius));
  return std::move(carver).Finish();
}

}  // namespace enfilade
