#include "core/level/regions/floor_pieces.h"

#include <algorithm>
#include <optional>

#include "core/level/geometry/plan_grid.h"

namespace enfilade {
namespace {

constexpr float kSteepSlope = 0.17F;
constexpr float kLevelRiseMeters = 0.15F;
// Rough ground has more height triangles than this, and its polygons are left whole.
constexpr size_t kMostPieceTriangles = 64;
constexpr float kOnLineMeters = 0.002F;
constexpr float kTouchingMeters = 0.02F;

// The part of a convex outline that lies on the side of a line to which `normal` points.
std::vector<Vec3> PartBeyond(const std::vector<Vec3>& corners, Vec3 origin, Vec2 normal) {
  const auto side = [&](Vec3 corner) {
    const float meters = Dot(Flat(corner - origin), normal);
    return std::abs(meters) < kOnLineMeters ? 0 : meters;
  };
  if (std::ranges::none_of(corners, [&](Vec3 corner) { return side(corner) > 0; })) return {};
  std::vector<Vec3> part;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3 from = corners[i];
    const Vec3 to = corners[(i + 1) % corners.size()];
    if (side(from) >= 0) part.push_back(from);
    if (side(from) * side(to) < 0)
      part.push_back(from + (to - from) * (side(from) / (side(from) - side(to))));
  }
  return part;
}

bool IsSteep(const Triangle& triangle) {
  const Vec3 normal = AreaNormal(triangle);
  return Length(Flat(normal)) > kSteepSlope * std::abs(normal.y);
}

std::vector<FloorPiece> PiecesBySlope(const Navmesh& navmesh, PolyId poly) {
  FloorPiece whole{poly};
  for (const NavEdge& edge : navmesh.EdgesOf(poly)) whole.corners.push_back(edge.from);
  const std::span<const Triangle> triangles = navmesh.HeightTrianglesOf(poly);
  if (navmesh.BoundsOf(poly).size().y < kLevelRiseMeters) return {whole};
  const auto steep = static_cast<size_t>(std::ranges::count_if(triangles, IsSteep));
  whole.steep = 2 * steep > triangles.size();
  if (steep == 0 || steep == triangles.size() || triangles.size() > kMostPieceTriangles)
    return {whole};

  // The parts of a polygon that was split round a blocker share its triangles.
  std::vector<FloorPiece> pieces;
  for (const Triangle& triangle : triangles) {
    std::vector<Vec3> corners(triangle.begin(), triangle.end());
    if (Cross(Flat(corners[1] - corners[0]), Flat(corners[2] - corners[0])) < 0)
      std::ranges::reverse(corners);
    for (const NavEdge& edge : navmesh.EdgesOf(poly))
      corners =
          PartBeyond(corners, edge.from, Perpendicular(Normalized(Flat(edge.to - edge.from))));
    if (!corners.empty()) pieces.push_back({poly, std::move(corners), IsSteep(triangle)});
  }
  if (pieces.empty()) pieces.push_back(whole);
  return pieces;
}

// A hole ends in walls, so it cuts right across any piece that it enters.
void CutAcross(const WallHole& hole, std::vector<FloorPiece>& pieces) {
  for (size_t i = 0, count = pieces.size(); i < count; ++i) {
    FloorPiece before = pieces[i];
    FloorPiece beyond = pieces[i];
    before.corners = PartBeyond(before.corners, hole.at, -hole.through);
    beyond.corners = PartBeyond(beyond.corners, hole.at, hole.through);
    if (before.corners.empty() || beyond.corners.empty()) continue;
    const auto is_in_hole = [&](Vec3 corner) {
      const Vec3 step = Lift(hole.through) * kTouchingMeters;
      return hole.IsCrossedBy(corner - step, corner + step);
    };
    if (std::ranges::none_of(before.corners, is_in_hole)) continue;
    pieces[i] = std::move(before);
    pieces.push_back(std::move(beyond));
  }
}

// The stretch along which two edges that run opposite ways touch, if they do.
std::optional<std::array<Vec3, 2>> SharedStretch(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const float length = FlatDistance(a, b);
  if (length < kOnLineMeters) return std::nullopt;
  const Vec2 along = Flat(b - a) / length;
  if (std::abs(Cross(along, Flat(c - a))) > kTouchingMeters ||
      std::abs(Cross(along, Flat(d - a))) > kTouchingMeters)
    return std::nullopt;
  const float start = std::max(Dot(along, Flat(d - a)), 0.0F);
  const float end = std::min(Dot(along, Flat(c - a)), length);
  if (end - start < 2 * kOnLineMeters) return std::nullopt;
  return std::array{a + (b - a) * (start / length), a + (b - a) * (end / length)};
}

class FloorCutter {
 public:
  FloorCutter(const Navmesh& navmesh, std::span<const WallHole> holes)
      : navmesh_(navmesh), holes_(holes) {
    std::vector<Box> bounds;
    for (const WallHole& hole : holes) bounds.push_back(hole.Bounds());
    if (!holes.empty()) hole_grid_ = PlanGrid(bounds, 8);
  }

  CutFloor Cut() && {
    for (PolyId poly = 0; poly < navmesh_.poly_count(); ++poly) {
      floor_.starts.push_back(floor_.pieces.size());
      std::vector<FloorPiece> pieces = PiecesBySlope(navmesh_, poly);
      for (const uint32_t hole : HolesNear(poly)) CutAcross(holes_[hole], pieces);
      std::ranges::move(pieces, std::back_inserter(floor_.pieces));
    }
    floor_.starts.push_back(floor_.pieces.size());
    for (PolyId poly = 0; poly < navmesh_.poly_count(); ++poly) AddBordersOf(poly);
    return std::move(floor_);
  }

 private:
  std::vector<uint32_t> HolesNear(PolyId poly) const {
    const Box& bounds = navmesh_.BoundsOf(poly);
    std::vector<uint32_t> near;
    const float reach = std::max(bounds.size().x, bounds.size().z) / 2;
    hole_grid_.ForEachNear(Flat(bounds.center()), reach, [&](uint32_t hole) {
      const Box box = holes_[hole].Bounds();
      if (Box{box.min - bounds.size(), box.max}.Contains(bounds.min)) near.push_back(hole);
    });
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());
    return near;
  }

  void AddBordersOf(PolyId poly) {
    std::vector<PolyId> others = {poly};
    for (const NavEdge& edge : navmesh_.EdgesOf(poly)) {
      if (edge.neighbor != kNoPoly && edge.neighbor > poly &&
          std::ranges::count(others, edge.neighbor) == 0)
        others.push_back(edge.neighbor);
    }
    const std::vector<uint32_t> holes = HolesNear(poly);
    for (uint32_t from = floor_.starts[poly]; from < floor_.starts[poly + 1]; ++from) {
      for (const PolyId other : others) {
        for (uint32_t to = std::max(floor_.starts[other], from + 1); to < floor_.starts[other + 1];
             ++to)
          AddBordersBetween(from, to, holes);
      }
    }
  }

  void AddBordersBetween(uint32_t from, uint32_t to, std::span<const uint32_t> holes) {
    const std::vector<Vec3>& a = floor_.pieces[from].corners;
    const std::vector<Vec3>& b = floor_.pieces[to].corners;
    for (size_t i = 0; i < a.size(); ++i) {
      for (size_t k = 0; k < b.size(); ++k) {
        const auto ends = SharedStretch(a[i], a[(i + 1) % a.size()], b[k], b[(k + 1) % b.size()]);
        if (!ends) continue;
        FloorBorder border{from, to, ((*ends)[0] + (*ends)[1]) / 2.0F,
                           -Perpendicular(Flat((*ends)[1] - (*ends)[0]))};
        // A step from each piece's side of the border, towards its centre.
        const auto inside = [&](uint32_t piece) {
          return border.middle + ClampLength(floor_.pieces[piece].Center() - border.middle, 0.3F);
        };
        for (const uint32_t hole : holes) {
          if (holes_[hole].IsCrossedBy(inside(from), inside(to))) border.hole = hole;
        }
        floor_.borders.push_back(border);
      }
    }
  }

  const Navmesh& navmesh_;
  std::span<const WallHole> holes_;
  PlanGrid hole_grid_;
  CutFloor floor_;
};

}  // namespace

float FloorPiece::Area() const {
  float twice = 0;
  for (size_t i = 2; i < corners.size(); ++i)
    twice += Cross(Flat(corners[i - 1] - corners[0]), Flat(corners[i] - corners[0]));
  return std::abs(twice) / 2;
}

Vec3 FloorPiece::Center() const {
  Vec3 sum(0);
  for (const Vec3 corner : corners) sum += corner;
  return sum / static_cast<float>(corners.size());
}

float FloorPiece::MetersOutside(Vec2 point) const {
  float most = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = Normalized(Flat(corners[(i + 1) % corners.size()] - corners[i]));
    most = std::max(most, -Cross(along, point - Flat(corners[i])));
  }
  return most;
}

uint32_t CutFloor::PieceAt(NavPoint point) const {
  const auto outside = [&](const FloorPiece& piece) {
    return piece.MetersOutside(Flat(point.position));
  };
  const auto first = pieces.begin();
  return std::ranges::min_element(first + starts[point.poly], first + starts[point.poly + 1], {},
                                  outside) -
         first;
}

CutFloor CutUpFloor(const Navmesh& navmesh, std::span<const WallHole> holes) {
  return FloorCutter(navmesh, holes).Cut();
}

}  // namespace enfilade
