#include "content/levels/builder.h"

#include "core/base/trig.h"

namespace enfilade {
namespace {

constexpr float kRiserMeters = 0.2F;
constexpr float kRoofMeters = 0.25F;

// The part of a plot from one share to another of the way towards a side.
Plot SliceTowards(Plot plot, Compass side, float from, float to) {
  switch (side) {
    case Compass::kNorth:
      return {plot.west, plot.east, Lerp(plot.south, plot.north, to),
              Lerp(plot.south, plot.north, from)};
    case Compass::kSouth:
      return {plot.west, plot.east, Lerp(plot.north, plot.south, from),
              Lerp(plot.north, plot.south, to)};
    case Compass::kWest:
      return {Lerp(plot.east, plot.west, to), Lerp(plot.east, plot.west, from), plot.north,
              plot.south};
    case Compass::kEast:
      break;
  }
  return {Lerp(plot.west, plot.east, from), Lerp(plot.west, plot.east, to), plot.north, plot.south};
}

bool RunsEastWest(Plot plot) { return plot.east - plot.west >= plot.south - plot.north; }

}  // namespace

Plot Plot::Around(Vec2 center, Vec2 size) {
  const Vec2 min = center - size / 2.0F;
  const Vec2 max = center + size / 2.0F;
  return {min.x, max.x, min.y, max.y};
}

Plot Plot::Grown(float meters) const {
  return {west - meters, east + meters, north - meters, south + meters};
}

void LevelBuilder::Quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto first = static_cast<uint32_t>(mesh_.vertices.size());
  mesh_.vertices.insert(mesh_.vertices.end(), {a, b, c, d});
  // The side of a ramp comes to a point.
  if (a != b && b != c) mesh_.triangles.push_back({first, first + 1, first + 2});
  if (c != d && d != a) mesh_.triangles.push_back({first, first + 2, first + 3});
}

void LevelBuilder::Floor(Plot plot, float height) {
  Quad({plot.west, height, plot.north}, {plot.west, height, plot.south},
       {plot.east, height, plot.south}, {plot.east, height, plot.north});
}

void LevelBuilder::Prism(Plot plot, float base, const std::array<float, 4>& tops) {
  const std::array<Vec2, 4> corners{Vec2(plot.west, plot.north), Vec2(plot.west, plot.south),
                                    Vec2(plot.east, plot.south), Vec2(plot.east, plot.north)};
  const auto low = [&](int i) { return Lift(corners[i % 4], base); };
  const auto high = [&](int i) { return Lift(corners[i % 4], tops[i % 4]); };
  Quad(high(0), high(1), high(2), high(3));
  for (int i = 0; i < 4; ++i) Quad(low(i), low(i + 1), high(i + 1), high(i));
  if (base != 0) Quad(low(3), low(2), low(1), low(0));
}

void LevelBuilder::Block(Plot plot, float base, float top) {
  Prism(plot, base, {top, top, top, top});
}

void LevelBuilder::Wall(Plot plot, float base, float height, const std::vector<WallGap>& openings) {
  const bool east_west = RunsEastWest(plot);
  const auto piece = [&](float from, float to, float bottom, float top) {
    if (to <= from || top <= bottom) return;
    Block(east_west ? Plot{from, to, plot.north, plot.south} : Plot{plot.west, plot.east, from, to},
          base + bottom, base + top);
  };
  float reached = east_west ? plot.west : plot.north;
  for (const WallGap& opening : openings) {
    const float from = opening.at - opening.width / 2;
    const float to = opening.at + opening.width / 2;
    piece(reached, from, 0, height);
    piece(from, to, 0, opening.sill);
    piece(from, to, opening.top, height);
    reached = to;
  }
  piece(reached, east_west ? plot.east : plot.south, 0, height);
}

void LevelBuilder::Walls(Plot plot, const Storey& storey) {
  const Plot inner = plot.Grown(-kWallThickness);
  Wall({plot.west, plot.east, plot.north, inner.north}, storey.base, storey.height, storey.north);
  Wall({plot.west, plot.east, inner.south, plot.south}, storey.base, storey.height, storey.south);
  Wall({plot.west, inner.west, inner.north, inner.south}, storey.base, storey.height, storey.west);
  Wall({inner.east, plot.east, inner.north, inner.south}, storey.base, storey.height, storey.east);
}

void LevelBuilder::House(Plot plot, const Storey& storey) {
  Walls(plot, storey);
  const float eaves = storey.base + storey.height;
  Block(plot.Grown(0.3F), eaves, eaves + kRoofMeters);
}

void LevelBuilder::Gable(Plot plot, float base, float rise) {
  const auto sides = RunsEastWest(plot) ? std::array{Compass::kNorth, Compass::kSouth}
                                        : std::array{Compass::kEast, Compass::kWest};
  for (const Compass side : sides) Ramp(SliceTowards(plot, side, 0, 0.5F), side, base, base + rise);
}

void LevelBuilder::Crate(Vec2 center, float base) {
  Block(Plot::Around(center, Vec2(kLowCoverMeters)), base, base + kLowCoverMeters);
}

void LevelBuilder::Stairs(Plot plot, Compass rising, float base, float top) {
  const int steps = std::max(1, static_cast<int>(std::round((top - base) / kRiserMeters)));
  for (int i = 0; i < steps; ++i) {
    const float from = static_cast<float>(i) / steps;
    const float to = static_cast<float>(i + 1) / steps;
    Block(SliceTowards(plot, rising, from, to), base, Lerp(base, top, to));
  }
}

void LevelBuilder::Ramp(Plot plot, Compass rising, float base, float top) {
  const auto corner = [&](Compass a, Compass b) { return rising == a || rising == b ? top : base; };
  Prism(plot, base,
        {corner(Compass::kNorth, Compass::kWest), corner(Compass::kSouth, Compass::kWest),
         corner(Compass::kSouth, Compass::kEast), corner(Compass::kNorth, Compass::kEast)});
}

void LevelBuilder::Add(const Mesh& mesh, float turn_degrees, Vec3 offset) {
  const float sine = SinDegrees(turn_degrees);
  const float cosine = CosDegrees(turn_degrees);
  const auto first = static_cast<uint32_t>(mesh_.vertices.size());
  for (const Vec3 vertex : mesh.vertices) {
    const Vec3 turned(vertex.x * cosine + vertex.z * sine, vertex.y,
                      vertex.z * cosine - vertex.x * sine);
    mesh_.vertices.push_back(turned + offset);
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    mesh_.triangles.push_back({first + a, first + b, first + c});
  }
}

}  // namespace enfilade
