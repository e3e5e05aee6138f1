#include "core/level/bake/stitch.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace enfilade {
namespace {

// Ground beside a drop has been cut back from it. So two edges that share a stretch of border are
// either one floor or a soldier's height apart, and half of that height tells which.
constexpr float kSameFloorMeters = kHeadroomMeters / 2;

struct BorderEdge {
  PolyId id;
  size_t corner;
  const TilePoly* poly;
  Vec2 from;
  Vec2 to;
};

// The part of a border edge that one neighbour shares, in the edge's own direction.
struct BorderOpening {
  Vec2 from;
  Vec2 to;
  PolyId neighbor;
};

// By polygon and corner.
using BorderOpenings = std::map<std::pair<PolyId, size_t>, std::vector<BorderOpening>>;

// The edges on each side of a tile, from both tiles that meet there.
std::vector<std::vector<BorderEdge>> EdgesByBorder(std::span<const BakedTile> tiles) {
  std::map<std::tuple<bool, float, int>, std::vector<BorderEdge>> borders;
  PolyId id = 0;
  for (const BakedTile& tile : tiles) {
    for (const TilePoly& poly : tile.polys) {
      for (size_t i = 0; i < poly.corners.size(); ++i) {
        if (poly.corners[i].neighbor != kTileBorder) continue;
        const Vec2 from = Flat(poly.corners[i].position);
        const Vec2 to = Flat(poly.corners[(i + 1) % poly.corners.size()].position);
        const auto border = from.x == to.x ? std::tuple(true, from.x, tile.place.y)
                                           : std::tuple(false, from.y, tile.place.x);
        borders[border].push_back({id, i, &poly, from, to});
      }
      ++id;
    }
  }
  std::vector<std::vector<BorderEdge>> lists;
  lists.reserve(borders.size());
  for (auto& [border, edges] : borders) lists.push_back(std::move(edges));
  return lists;
}

// Edges from the two sides of a border run in opposite directions; `rising` has the greater `to`.
void JoinIfTouching(const BorderEdge& rising, const BorderEdge& falling, BorderOpenings& openings) {
  const Vec2 low = glm::max(rising.from, falling.to);
  const Vec2 high = glm::min(rising.to, falling.from);
  if (low.x >= high.x && low.y >= high.y) return;
  const Vec2 middle = (low + high) * 0.5F;
  const float step = HeightOver(rising.poly->height_triangles, middle) -
                     HeightOver(falling.poly->height_triangles, middle);
  if (std::abs(step) > kSameFloorMeters) return;
  openings[{rising.id, rising.corner}].push_back({low, high, falling.id});
  openings[{falling.id, falling.corner}].push_back({high, low, rising.id});
}

BorderOpenings FindOpenings(std::span<const BakedTile> tiles) {
  const auto rises = [](const BorderEdge& edge) {
    return edge.to.x > edge.from.x || edge.to.y > edge.from.y;
  };
  BorderOpenings openings;
  for (const std::vector<BorderEdge>& edges : EdgesByBorder(tiles)) {
    for (const BorderEdge& first : edges) {
      for (const BorderEdge& second : edges) {
        if (rises(first) && !rises(second)) JoinIfTouching(first, second, openings);
      }
    }
  }
  return openings;
}

// What no neighbour shares of a border edge is wall.
void AddBorderEdges(const TilePoly& poly, Vec3 from, Vec3 to, std::vector<BorderOpening> openings,
                    std::vector<NavEdge>& edges) {
  const auto along = [from](Vec2 point) { return DistanceSquared(Flat(from), point); };
  std::ranges::sort(openings, {}, [&](const BorderOpening& opening) {
    return std::pair(along(opening.from), opening.neighbor);
  });
  Vec3 reached = from;
  const auto extend = [&](Vec2 point, PolyId neighbor) {
    if (along(point) <= along(Flat(reached))) return;
    const Vec3 end = point == Flat(to) ? to : Lift(point, HeightOver(poly.height_triangles, point));
    edges.push_back({reached, end, neighbor});
    reached = end;
  };
  for (const BorderOpening& opening : openings) {
    extend(opening.from, kNoPoly);
    extend(opening.to, opening.neighbor);
  }
  extend(Flat(to), kNoPoly);
}

void AddStitchedPoly(const TilePoly& poly, PolyId first_of_tile, BorderOpenings& openings,
                     NavmeshData& data) {
  const PolyId id = data.polys.size();
  NavPoly& entry = data.polys.emplace_back();
  entry.first_edge = data.edges.size();
  for (size_t i = 0; i < poly.corners.size(); ++i) {
    const auto& [from, neighbor] = poly.corners[i];
    const Vec3 to = poly.corners[(i + 1) % poly.corners.size()].position;
    entry.bounds.Grow(from);
    if (neighbor == kTileBorder && from != to) {
      AddBorderEdges(poly, from, to, std::move(openings[{id, i}]), data.edges);
    } else {
      data.edges.push_back({from, to, neighbor < 0 ? kNoPoly : first_of_tile + neighbor});
    }
  }
  entry.edge_count = data.edges.size() - entry.first_edge;

  for (const Triangle& triangle : poly.height_triangles) {
    for (const Vec3 corner : triangle) entry.bounds.Grow(Lift(Flat(entry.bounds.min), corner.y));
  }
  entry.first_triangle = data.height_triangles.size();
  if (entry.bounds.min.y == entry.bounds.max.y) return;
  entry.triangle_count = poly.height_triangles.size();
  data.height_triangles.insert(data.height_triangles.end(), poly.height_triangles.begin(),
                               poly.height_triangles.end());
}

}  // namespace

void NumberPortals(NavmeshData& data) {
  const auto edges_of = [&](PolyId poly) {
    return std::span(data.edges).subspan(data.polys[poly].first_edge, data.polys[poly].edge_count);
  };
  uint32_t portals = 0;
  for (PolyId poly = 0; poly < data.polys.size(); ++poly) {
    for (NavEdge& edge : edges_of(poly)) {
      if (edge.neighbor == kNoPoly) continue;
      const std::span<NavEdge> across = edges_of(edge.neighbor);
      const auto twin = std::ranges::find_if(across, [&](const NavEdge& other) {
        return other.neighbor == poly && Flat(other.from) == Flat(edge.to) &&
               Flat(other.to) == Flat(edge.from);
      });
      if (twin == across.end() || edge.neighbor == poly) {
        edge.neighbor = kNoPoly;
      } else if (poly < edge.neighbor) {
        edge.portal = twin->portal = portals++;
      }
    }
  }
}

NavmeshData StitchTiles(std::span<const BakedTile> tiles) {
  BorderOpenings openings = FindOpenings(tiles);
  NavmeshData data;
  for (const BakedTile& tile : tiles) {
    const PolyId first_of_tile = data.polys.size();
    for (const TilePoly& poly : tile.polys) AddStitchedPoly(poly, first_of_tile, openings, data);
  }
  NumberPortals(data);
  return data;
}

}  // namespace enfilade
