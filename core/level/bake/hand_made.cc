#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/level/bake/steps.h"
#include "core/level/bake/stitch.h"
#include "core/level/bake/tiling.h"

namespace enfilade {
namespace {

constexpr float kWeldMeters = 0.02F;
// A steeper face is the riser of a step, which only joins the two floors.
constexpr float kLeastHandMadeNormalY = 0.2F;

// A place where corners meet. They share its position on the plan, and keep their own heights.
using JointId = uint32_t;

struct PieceCorner {
  JointId joint;
  float height;
};

using SurfacePiece = std::array<PieceCorner, 3>;
using JointPair = std::pair<JointId, JointId>;

class SurfaceJoiner {
 public:
  void Add(const Triangle& triangle) {
    const Vec3 normal = AreaNormal(triangle);
    if (std::abs(normal.y) <= kLeastHandMadeNormalY * Length(normal)) return;
    SurfacePiece piece{Weld(triangle[0]), Weld(triangle[1]), Weld(triangle[2])};
    if (TwicePlanArea(piece) < 0) std::swap(piece[1], piece[2]);
    std::array joints{piece[0].joint, piece[1].joint, piece[2].joint};
    std::ranges::sort(joints);
    // A surface with a face on each side has every triangle twice.
    if (TwicePlanArea(piece) > 0 && seen_.insert(joints).second) pieces_.push_back(piece);
  }

  // Where corners lie along another piece's open edge, that piece is cut into a fan to meet them.
  void SplitAtCornersOnEdges() {
    const std::map<JointPair, PolyId> owners = EdgeOwners();
    std::vector<Box> boxes(joints_.size());
    for (JointId joint = 0; joint < joints_.size(); ++joint) boxes[joint].Grow(joints_[joint]);
    const PlanGrid grid(boxes, 1);
    for (const SurfacePiece& piece : std::exchange(pieces_, {})) {
      std::vector<PieceCorner> outline;
      for (int i = 0; i < 3; ++i) {
        const PieceCorner to = piece[(i + 1) % 3];
        outline.push_back(piece[i]);
        if (owners.contains({to.joint, piece[i].joint})) continue;
        AppendJointsAlong(grid, piece[i], to, piece[(i + 2) % 3].joint, outline);
      }
      AddFan(piece, outline);
    }
  }

  NavmeshData Finish() const {
    const std::map<JointPair, PolyId> owners = EdgeOwners();
    NavmeshData data;
    for (const SurfacePiece& piece : pieces_) {
      const Triangle corners{PlaceOf(piece[0]), PlaceOf(piece[1]), PlaceOf(piece[2])};
      NavPoly& poly = data.polys.emplace_back();
      poly.bounds = BoundsOf(corners);
      poly.first_edge = data.edges.size();
      poly.edge_count = 3;
      for (int i = 0; i < 3; ++i) {
        const auto across = owners.find({piece[(i + 1) % 3].joint, piece[i].joint});
        data.edges.push_back(
            {corners[i], corners[(i + 1) % 3], across == owners.end() ? kNoPoly : across->second});
      }
      poly.first_triangle = data.height_triangles.size();
      if (poly.bounds.min.y == poly.bounds.max.y) continue;
      poly.triangle_count = 1;
      data.height_triangles.push_back(corners);
    }
    NumberPortals(data);
    return data;
  }

 private:
  Vec3 PlaceOf(PieceCorner corner) const {
    return Lift(Flat(joints_[corner.joint]), corner.height);
  }

  float TwicePlanArea(const SurfacePiece& piece) const {
    const Vec2 first = Flat(PlaceOf(piece[0]));
    return Cross(Flat(PlaceOf(piece[1])) - first, Flat(PlaceOf(piece[2])) - first);
  }

  static bool Meet(Vec3 a, Vec3 b) {
    return FlatDistance(a, b) <= kWeldMeters && std::abs(a.y - b.y) <= kClimbMeters;
  }

  PieceCorner Weld(Vec3 corner) {
    const glm::ivec2 cell = glm::floor(Flat(corner) / kWeldMeters);
    for (int column = cell.x - 1; column <= cell.x + 1; ++column) {
      const auto end = by_cell_.upper_bound({column, cell.y + 1});
      for (auto near = by_cell_.lower_bound({column, cell.y - 1}); near != end; ++near) {
        if (Meet(joints_[near->second], corner)) return {near->second, corner.y};
      }
    }
    by_cell_.emplace(std::pair(cell.x, cell.y), joints_.size());
    return NewJoint(corner);
  }

  PieceCorner NewJoint(Vec3 place) {
    joints_.push_back(place);
    return {static_cast<JointId>(joints_.size() - 1), place.y};
  }

  // By each edge's ends, in its own direction. Of pieces that overlap, the first has the edge.
  std::map<JointPair, PolyId> EdgeOwners() const {
    std::map<JointPair, PolyId> owners;
    for (PolyId id = 0; id < pieces_.size(); ++id) {
      for (int i = 0; i < 3; ++i)
        owners.emplace(JointPair(pieces_[id][i].joint, pieces_[id][(i + 1) % 3].joint), id);
    }
    return owners;
  }

  void AppendJointsAlong(const PlanGrid& grid, PieceCorner from, PieceCorner to, JointId opposite,
                         std::vector<PieceCorner>& outline) const {
    const Vec3 start = PlaceOf(from);
    const Vec3 end = PlaceOf(to);
    std::set<std::pair<float, JointId>> along;
    const float reach = FlatDistance(start, end) / 2 + kWeldMeters;
    grid.ForEachNear(Flat(start + end) / 2.0F, reach, [&](JointId joint) {
      if (joint == from.joint || joint == to.joint || joint == opposite) return;
      const float share = NearestShare(Flat(start), Flat(end), Flat(joints_[joint]));
      if (share > 0 && share < 1 && Meet(joints_[joint], start + (end - start) * share))
        along.emplace(share, joint);
    });
    for (const auto& [share, joint] : along)
      outline.push_back({joint, Lerp(start.y, end.y, share)});
  }

  void AddFan(const SurfacePiece& whole, const std::vector<PieceCorner>& outline) {
    if (outline.size() == 3) return pieces_.push_back(whole);
    const PieceCorner middle =
        NewJoint((PlaceOf(whole[0]) + PlaceOf(whole[1]) + PlaceOf(whole[2])) / 3.0F);
    for (size_t i = 0; i < outline.size(); ++i) {
      const SurfacePiece part{middle, outline[i], outline[(i + 1) % outline.size()]};
      if (TwicePlanArea(part) > 0) pieces_.push_back(part);
    }
  }

  std::vector<Vec3> joints_;
  std::multimap<std::pair<int, int>, JointId> by_cell_;
  std::set<std::array<JointId, 3>> seen_;
  std::vector<SurfacePiece> pieces_;
};

}  // namespace

NavmeshData HandMadeNavmesh(const Mesh& surface) {
  SurfaceJoiner joiner;
  for (size_t i = 0; i < surface.triangles.size(); ++i) joiner.Add(TriangleAt(surface, i));
  joiner.SplitAtCornersOnEdges();
  return joiner.Finish();
}

}  // namespace enfilade
