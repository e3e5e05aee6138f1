#include "content/levels/compound.h"

#include "content/levels/builder.h"

namespace enfilade {
namespace {

constexpr float kStoreyMeters = 3.2F;
constexpr float kSlabMeters = 0.2F;
constexpr float kRoomHeightMeters = kStoreyMeters - kSlabMeters;
constexpr float kPartitionMeters = 0.1F;  // Half of its thickness.

// The scenario `breach` hangs a door in each of those on the ground floor.
WallGap HouseDoor(float at) { return {at, 1.4F, 0, 2.2F}; }
WallGap HouseWindow(float at) { return Window(at, 1.4F); }

void PartitionAlongX(LevelBuilder& level, float z, float west, float east, float base,
                     const std::vector<WallGap>& gaps) {
  level.Wall({west, east, z - kPartitionMeters, z + kPartitionMeters}, base, kRoomHeightMeters,
             gaps);
}

void PartitionAlongZ(LevelBuilder& level, float x, float north, float south, float base,
                     const std::vector<WallGap>& gaps) {
  level.Wall({x - kPartitionMeters, x + kPartitionMeters, north, south}, base, kRoomHeightMeters,
             gaps);
}

// A floor whose top is at `top`, with a well for the stairs.
void SlabAround(LevelBuilder& level, Plot plot, Plot well, float top) {
  for (const Plot part : {Plot{plot.west, well.west, plot.north, plot.south},
                          Plot{well.east, plot.east, plot.north, plot.south},
                          Plot{well.west, well.east, plot.north, well.north},
                          Plot{well.west, well.east, well.south, plot.south}})
    level.Block(part, top - kSlabMeters, top);
}

void Table(LevelBuilder& level, Vec2 center, float base) {
  level.Block(Plot::Around(center, {1.6F, 0.9F}), base, base + 0.8F);
}
void Bed(LevelBuilder& level, Vec2 center, float base) {
  level.Block(Plot::Around(center, {2, 1.2F}), base, base + 0.65F);
}
void Cupboard(LevelBuilder& level, Plot plot, float base) { level.Block(plot, base, base + 2); }
void Counter(LevelBuilder& level, Plot plot, float base) {
  level.Block(plot, base, base + kLowCoverMeters);
}

// A hall with the stairs runs from the front door to the back. There are two rooms on each side.
void Villa(LevelBuilder& level) {
  const Plot plot{-22, -4, -16, -4};
  const Plot stairs{-15.4F, -13.8F, -13.5F, -8};
  level.Walls(plot, {.height = kRoomHeightMeters,
                     .north = {HouseWindow(-19), HouseDoor(-12.4F), HouseWindow(-7)},
                     .east = {HouseWindow(-13), HouseDoor(-7)},
                     .south = {HouseWindow(-19), HouseDoor(-13), HouseWindow(-7.5F)},
                     .west = {HouseWindow(-13), HouseWindow(-7)}});
  PartitionAlongZ(level, -15.5F, -15.7F, -4.3F, 0, {HouseDoor(-6.2F)});
  PartitionAlongZ(level, -10.5F, -15.7F, -4.3F, 0, {HouseDoor(-13), HouseDoor(-7)});
  PartitionAlongX(level, -10, -21.7F, -15.6F, 0, {HouseDoor(-18.6F)});
  PartitionAlongX(level, -10, -10.4F, -4.3F, 0, {});
  level.Stairs(stairs, Compass::kNorth, 0, kStoreyMeters);
  Table(level, {-19.8F, -6}, 0);
  Counter(level, {-21.7F, -18.5F, -14, -13.4F}, 0);
  Cupboard(level, {-9.5F, -8, -9.9F, -9.3F}, 0);
  Table(level, {-6.5F, -13.8F}, 0);

  const float upper = kStoreyMeters;
  SlabAround(level, plot, stairs, upper);
  level.Walls(plot, {.base = upper,
                     .height = kRoomHeightMeters,
                     .north = {HouseWindow(-19), HouseWindow(-7)},
                     .east = {HouseWindow(-13), HouseWindow(-7)},
                     .south = {HouseWindow(-19), HouseWindow(-13), HouseWindow(-7.5F)},
                     .west = {HouseWindow(-10)}});
  PartitionAlongZ(level, -15.5F, -15.7F, -4.3F, upper, {HouseDoor(-6.2F)});
  PartitionAlongZ(level, -10.5F, -15.7F, -4.3F, upper, {HouseDoor(-13), HouseDoor(-7)});
  PartitionAlongX(level, -10, -10.4F, -4.3F, upper, {});
  Bed(level, {-20.6F, -14.2F}, upper);
  Cupboard(level, {-19.5F, -17.5F, -10.3F, -9.7F}, upper);
  Bed(level, {-5.4F, -11}, upper);
  Table(level, {-5.6F, -5.2F}, upper);

  const Plot to_roof{-12.1F, -10.6F, -12, -7.8F};
  level.Stairs(to_roof, Compass::kSouth, upper, 2 * upper);
  SlabAround(level, plot, to_roof, 2 * upper);
  level.Walls(plot, {.base = 2 * upper, .height = kLowCoverMeters});
}

// A workshop with two stores below, and two bedrooms off a landing above.
void Workshop(LevelBuilder& level) {
  const Plot plot{5, 20, -15, -3};
  const Plot first_flight{18.1F, 19.7F, -12.5F, -7};
  const Plot second_flight{7.5F, 13, -14.7F, -13.1F};
  level.Walls(plot, {.height = kRoomHeightMeters,
                     .north = {HouseWindow(9), HouseWindow(15)},
                     .south = {HouseWindow(8), HouseDoor(15.5F)},
                     .west = {HouseWindow(-12), HouseDoor(-6)}});
  PartitionAlongZ(level, 12, -14.7F, -3.3F, 0, {HouseDoor(-12), HouseDoor(-6)});
  PartitionAlongX(level, -9, 5.3F, 11.9F, 0, {});
  level.Stairs(first_flight, Compass::kNorth, 0, kStoreyMeters);
  Counter(level, {14, 16.4F, -9.6F, -9}, 0);
  level.Crate({6.4F, -13.6F});
  Table(level, {9, -8.3F}, 0);

  const float upper = kStoreyMeters;
  SlabAround(level, plot, first_flight, upper);
  level.Walls(plot, {.base = upper,
                     .height = kRoomHeightMeters,
                     .east = {HouseWindow(-5)},
                     .south = {HouseWindow(8), HouseWindow(15.5F)},
                     .west = {HouseWindow(-6)}});
  PartitionAlongX(level, -9.5F, 5.3F, 18, upper, {HouseDoor(8.5F), HouseDoor(15)});
  PartitionAlongZ(level, 12, -9.4F, -3.3F, upper, {});
  PartitionAlongZ(level, 18, -12.5F, -7, upper, {});
  level.Stairs(second_flight, Compass::kWest, upper, 2 * upper);
  Bed(level, {6.4F, -4.1F}, upper);
  Cupboard(level, {12.1F, 12.7F, -6, -4}, upper);

  SlabAround(level, plot, second_flight, 2 * upper);
  level.Walls(plot, {.base = 2 * upper, .height = kLowCoverMeters});
  level.Crate({15, -7}, 2 * upper);
}

void Shed(LevelBuilder& level) {
  level.House(
      {10, 18, 8, 14},
      {.height = kRoomHeightMeters, .north = {HouseDoor(12.5F)}, .west = {HouseWindow(11)}});
  level.Crate({16.6F, 12.6F});
  level.Stairs({18.3F, 20.1F, 9.5F, 15}, Compass::kNorth, 0, kStoreyMeters);
  level.Block({18.3F, 20.1F, 7.7F, 9.5F}, kStoreyMeters);
}

void Yard(LevelBuilder& level) {
  const auto gate = [](float at) { return WallGap{at, 4, 0, kStoreyMeters}; };
  level.Floor(Plot::Around({0, 0}, {80, 72}));
  level.Walls({-28, 28, -22, 20},
              {.height = 2.6F, .east = {gate(3)}, .south = {gate(-10)}, .west = {gate(6)}});
  level.LowWall({-9, -3, 4, 4.5F});
  level.LowWall({-20, -19.5F, 4, 10});
  level.LowWall({2, 2.5F, 7, 13});
  level.Crate({-14, 11});
  level.Crate({1, -8});
  level.Crate({23, 0});
  level.Block({-6, -1.5F, 12.6F, 13.4F}, 2);
}

}  // namespace

Mesh CompoundLevel() {
  LevelBuilder level;
  Yard(level);
  Villa(level);
  Workshop(level);
  Shed(level);
  return level.Take();
}

}  // namespace enfilade
