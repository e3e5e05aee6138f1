// Gathers the pieces of the floor into regions. Pieces that touch belong together, unless a hole
// in a wall lies between them, or one is on stairs and the other is not.

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "core/level/regions/region_map.h"

namespace enfilade {
namespace {

// In square metres of navmesh, which keeps a body's radius from every wall.
constexpr float kLargestLandingArea = 3;
constexpr float kLargestStairsArea = 150;
constexpr float kSmallestClosetArea = 0.6F;  // Behind a doorway. Anything less is a niche.
constexpr float kSmallestAlcoveArea = 1.5F;  // Behind a gap with no lintel.
constexpr float kSmallestOpenArea = 4;       // At the end of stairs.
constexpr float kLargestPocketArea = 10;
constexpr float kSmallestOutdoorPieceArea = 200;

constexpr float kLeastStairsRiseMeters = 1;
constexpr float kOutdoorPieceMeters = 40;
constexpr float kHighestRoofMeters = 30;
constexpr float kLeastSillMeters = 0.55F;
// What is said of an opening that is no hole in a wall: its height, and the width that it has
// beyond its navmesh.
constexpr float kBorderHeightMeters = 2.5F;
constexpr float kBorderMarginMeters = 0.8F;

// Sets of pieces, each of which is known by one of them.
class PieceSets {
 public:
  struct Totals {
    float area = 0;
    float roofed_area = 0;
    Box bounds;
  };

  explicit PieceSets(std::vector<Totals> pieces)
      : totals_(std::move(pieces)), parents_(totals_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t Root(uint32_t piece) {
    while (parents_[piece] != piece) piece = parents_[piece] = parents_[parents_[piece]];
    return piece;
  }
  const Totals& operator[](uint32_t piece) { return totals_[Root(piece)]; }
  bool IsIndoors(uint32_t piece) { return 2 * (*this)[piece].roofed_area > (*this)[piece].area; }

  // The root of `into` stays the root.
  void Join(uint32_t piece, uint32_t into) {
    const uint32_t from = Root(piece);
    const uint32_t to = Root(into);
    if (from == to) return;
    parents_[from] = to;
    totals_[to].area += totals_[from].area;
    totals_[to].roofed_area += totals_[from].roofed_area;
    totals_[to].bounds.Grow(totals_[from].bounds.min);
    totals_[to].bounds.Grow(totals_[from].bounds.max);
  }

 private:
  std::vector<Totals> totals_;
  std::vector<uint32_t> parents_;
};

void AddDoorsAsHoles(std::span<const UprightBox> boxes, std::vector<WallHole>& holes) {
  for (const UprightBox& box : boxes) {
    const bool lengthwise = box.size.z > box.size.x;
    const WallHole door{.at = box.base,
                        .through = lengthwise ? Perpendicular(box.ahead) : box.ahead,
                        .width_meters = std::max(box.size.x, box.size.z),
                        .height_meters = box.size.y,
                        .has_lintel = true};
    const bool is_door = std::min(box.size.x, box.size.z) <= 0.5F && door.width_meters <= 4 &&
                         box.size.y >= kHeadroomMeters;
    const Vec3 step = Lift(door.through);
    const auto is_its_frame = [&](const WallHole& hole) {
      return hole.IsCrossedBy(door.at - step, door.at + step);
    };
    if (is_door && std::ranges::none_of(holes, is_its_frame)) holes.push_back(door);
  }
}

class RegionFinder {
 public:
  RegionFinder(const Navmesh& navmesh, const Bvh& bvh, std::vector<WallHole> holes)
      : navmesh_(navmesh),
        bvh_(bvh),
        holes_(std::move(holes)),
        data_{.floor = CutUpFloor(navmesh, holes_)},
        pieces_(data_.floor.pieces),
        borders_(std::move(data_.floor.borders)),
        apart_(MeasurePieces()) {}

  RegionData Find() && {
    KeepOnlyStairsSteep();
    PieceSets spaces = JoinedBySlope();
    Absorb(spaces, [&](const FloorBorder& border) {
      if (border.hole == kNoHole) return kSmallestOpenArea;
      return holes_[border.hole].has_lintel ? kSmallestClosetArea : kSmallestAlcoveArea;
    });
    JoinPockets(spaces);
    PieceSets regions = WithOutdoorsDivided(spaces);
    ListRegions(regions, spaces);
    AddHoles(spaces);
    AddOpenBorders(spaces);
    return std::move(data_);
  }

 private:
  PieceSets MeasurePieces() const {
    std::vector<PieceSets::Totals> totals;
    for (const FloorPiece& piece : pieces_) {
      const Vec3 eye = Raised(piece.Center(), 1);
      const bool roofed = bvh_.Occluded(eye, Raised(eye, kHighestRoofMeters));
      totals.push_back({piece.Area(), roofed ? piece.Area() : 0});
      for (const Vec3 corner : piece.corners) totals.back().bounds.Grow(corner);
    }
    return PieceSets(std::move(totals));
  }

  PieceSets JoinedBySlope() const {
    PieceSets sets = apart_;
    for (const FloorBorder& border : borders_) {
      if (border.hole == kNoHole && pieces_[border.from].steep == pieces_[border.to].steep)
        sets.Join(border.from, border.to);
    }
    return sets;
  }

  // Treads and landings become steep, and then steps, humps and hillsides become level.
  void KeepOnlyStairsSteep() {
    PieceSets sets = JoinedBySlope();
    for (uint32_t i = 0; i < pieces_.size(); ++i)
      pieces_[i].steep |= sets[i].area < kLargestLandingArea;
    sets = JoinedBySlope();
    for (uint32_t i = 0; i < pieces_.size(); ++i) {
      pieces_[i].steep &=
          sets[i].bounds.size().y >= kLeastStairsRiseMeters && sets[i].area <= kLargestStairsArea;
    }
  }

  // Each set that is smaller than `least_area(border)` joins a larger one across the longest such
  // border. Stairs never join level ground.
  void Absorb(PieceSets& sets, const auto& least_area) const {
    std::vector<const FloorBorder*> longest_first;
    for (const FloorBorder& border : borders_) {
      if (sets.Root(border.from) != sets.Root(border.to)) longest_first.push_back(&border);
    }
    std::ranges::stable_sort(longest_first, {},
                             [](const FloorBorder* border) { return -Length(border->across); });
    for (const FloorBorder* border : longest_first) {
      uint32_t small = sets.Root(border->from);
      uint32_t large = sets.Root(border->to);
      if (sets[small].area > sets[large].area) std::swap(small, large);
      if (pieces_[small].steep && !pieces_[large].steep) continue;
      if (sets[small].area < least_area(*border)) sets.Join(small, large);
    }
  }

  uint32_t PieceAt(NavPoint point) const { return data_.floor.PieceAt(point); }

  bool IsSameSpace(Vec3 from, Vec3 to) const {
    // Level with a hole's lower edge, so that a window counts as a doorway does.
    const auto lies_between = [&](const WallHole& hole) {
      return std::abs(hole.at.y - from.y) < kHeadroomMeters &&
             hole.IsCrossedBy(Lift(Flat(from), hole.at.y), Lift(Flat(to), hole.at.y));
    };
    const float eye = std::max(from.y, to.y) + 1;
    return std::abs(from.y - to.y) < kHeadroomMeters &&
           !bvh_.Occluded(Lift(Flat(from), eye), Lift(Flat(to), eye)) &&
           !bvh_.Occluded(Lift(Flat(to), eye), Raised(to, 0.3F)) &&
           std::ranges::none_of(holes_, lies_between);
  }

  // A table top, or floor that furniture cuts off, is part of the room that it is in.
  void JoinPockets(PieceSets& sets) const {
    std::vector<bool> has_way_out(pieces_.size());
    for (const FloorBorder& border : borders_) {
      if (sets.Root(border.from) != sets.Root(border.to))
        has_way_out[sets.Root(border.from)] = has_way_out[sets.Root(border.to)] = true;
    }
    for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
      const Vec3 center = pieces_[piece].Center();
      for (int around = 0; around < 9; ++around) {
        if (has_way_out[sets.Root(piece)] || sets[piece].area > kLargestPocketArea) break;
        const Vec3 beside = center + Lift(Vec2(around % 3 - 1, around / 3 - 1) * 2.0F, 0.5F);
        const std::optional<NavPoint> ground = GroundUnder(navmesh_, bvh_, beside, 3);
        if (ground && sets[PieceAt(*ground)].area > sets[piece].area &&
            IsSameSpace(center, ground->position))
          sets.Join(piece, PieceAt(*ground));
      }
    }
  }

  PieceSets WithOutdoorsDivided(PieceSets& spaces) const {
    const auto is_wide = [&](uint32_t piece) {
      return !spaces.IsIndoors(piece) && spaces[piece].area > Square(kOutdoorPieceMeters);
    };
    const auto cell = [&](uint32_t piece) {
      return glm::floor(Flat(pieces_[piece].Center()) / kOutdoorPieceMeters);
    };
    const auto is_within_one = [&](const FloorBorder& border) {
      return spaces.Root(border.from) == spaces.Root(border.to);
    };
    PieceSets sets = apart_;
    for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
      if (!is_wide(piece)) sets.Join(piece, spaces.Root(piece));
    }
    for (const FloorBorder& border : borders_) {
      if (is_within_one(border) && cell(border.from) == cell(border.to))
        sets.Join(border.from, border.to);
    }
    Absorb(sets, [&](const FloorBorder& border) {
      return is_within_one(border) ? kSmallestOutdoorPieceArea : 0;
    });
    return sets;
  }

  void ListRegions(PieceSets& sets, PieceSets& spaces) {
    std::vector<RegionId> by_root(pieces_.size(), kNoRegion);
    for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
      const Box& bounds = sets[piece].bounds;
      const NavPoint middle = navmesh_.PointAt(
          pieces_[piece].poly, pieces_[piece].MetersOutside(Flat(bounds.center())) == 0
                                   ? Flat(bounds.center())
                                   : Flat(pieces_[piece].Center()));
      RegionId& id = by_root[sets.Root(piece)];
      if (id == kNoRegion) {
        id = data_.regions.size();
        data_.regions.push_back({sets[piece].area, bounds, middle, spaces.IsIndoors(piece),
                                 pieces_[spaces.Root(piece)].steep});
      }
      NavPoint& best = data_.regions[id].middle;
      if (Distance(middle.position, bounds.center()) < Distance(best.position, bounds.center()))
        best = middle;
      data_.piece_regions.push_back(id);
    }
  }

  void AddOpening(const Opening& opening) {
    for (const RegionId side : opening.regions)
      data_.regions[side].openings.push_back(data_.openings.size());
    data_.openings.push_back(opening);
  }

  // Outside an upper window, the ground is far below.
  std::optional<uint32_t> PieceBeside(const WallHole& hole, Vec2 side) const {
    const Vec3 middle = Raised(hole.at, std::min(hole.height_meters / 2, 1.0F));
    for (const float meters : {0.4F, 0.8F, 1.5F, 2.5F}) {
      const Vec3 point = middle + Lift(side * meters);
      if (bvh_.Occluded(middle, point)) break;
      const std::optional<NavPoint> ground = GroundUnder(navmesh_, bvh_, point, 100);
      if (ground && Dot(Flat(ground->position - hole.at), side) > 0 &&
          !bvh_.Occluded(point, Raised(ground->position, 1.5F)))
        return PieceAt(*ground);
    }
    return std::nullopt;
  }

  void AddHoles(PieceSets& spaces) {
    std::vector<const FloorBorder*> ways_through(holes_.size());
    for (const FloorBorder& border : borders_) {
      if (border.hole == kNoHole || spaces.Root(border.from) == spaces.Root(border.to)) continue;
      const FloorBorder*& way = ways_through[border.hole];
      if (way == nullptr || Length(border.across) > Length(way->across)) way = &border;
    }
    for (size_t i = 0; i < holes_.size(); ++i) {
      const WallHole& hole = holes_[i];
      const FloorBorder* way = ways_through[i];
      std::optional<uint32_t> near = way != nullptr ? way->from : PieceBeside(hole, -hole.through);
      std::optional<uint32_t> far = way != nullptr ? way->to : PieceBeside(hole, hole.through);
      if (!near || !far || spaces.Root(*near) == spaces.Root(*far)) continue;
      if (way != nullptr && Dot(way->across, hole.through) < 0) std::swap(near, far);
      const bool has_sill = way == nullptr && hole.sill_meters >= kLeastSillMeters;
      const OpeningKind framed = has_sill ? OpeningKind::kWindow : OpeningKind::kDoorway;
      AddOpening({.kind = hole.has_lintel ? framed : OpeningKind::kGap,
                  .at = hole.at,
                  .through = hole.through,
                  .width_meters = hole.width_meters,
                  .height_meters = hole.height_meters,
                  .walkable = way != nullptr,
                  .regions = {data_.piece_regions[*near], data_.piece_regions[*far]}});
    }
  }

  // The ends of stairs, and the lines between pieces of outdoor ground.
  void AddOpenBorders(PieceSets& spaces) {
    std::map<std::array<RegionId, 2>, std::vector<FloorBorder>> by_pair;
    for (FloorBorder border : borders_) {
      std::array pair = {data_.piece_regions[border.from], data_.piece_regions[border.to]};
      const bool is_hole =
          border.hole != kNoHole && spaces.Root(border.from) != spaces.Root(border.to);
      if (pair[0] == pair[1] || is_hole) continue;
      if (pair[0] > pair[1]) border.across = -border.across;
      std::ranges::sort(pair);
      by_pair[pair].push_back(border);
    }
    for (const auto& [pair, borders] : by_pair) {
      Vec2 across(0);
      Box bounds;
      for (const FloorBorder& border : borders) {
        across += border.across;
        bounds.Grow(border.middle);
      }
      const FloorBorder& central = std::ranges::min(borders, {}, [&](const FloorBorder& border) {
        return Distance(border.middle, bounds.center());
      });
      const bool stairs = data_.regions[pair[0]].stairs || data_.regions[pair[1]].stairs;
      AddOpening({.kind = stairs ? OpeningKind::kStairwell : OpeningKind::kGap,
                  .at = central.middle,
                  .through = Normalized(across, Normalized(central.across)),
                  .width_meters = Length(across) + kBorderMarginMeters,
                  .height_meters = kBorderHeightMeters,
                  .walkable = true,
                  .regions = pair});
    }
  }

  const Navmesh& navmesh_;
  const Bvh& bvh_;
  const std::vector<WallHole> holes_;
  RegionData data_;
  std::vector<FloorPiece>& pieces_;
  const std::vector<FloorBorder> borders_;
  const PieceSets apart_;  // Each piece by itself.
};

}  // namespace

RegionData FindRegions(const Navmesh& navmesh, const Bvh& bvh,
                       std::span<const UprightBox> blocker_boxes) {
  std::vector<WallHole> holes = FindWallHoles(navmesh, bvh);
  AddDoorsAsHoles(blocker_boxes, holes);
  return RegionFinder(navmesh, bvh, std::move(holes)).Find();
}

}  // namespace enfilade
