// Only the west half is written out. The east half is the same, turned about the fountain.

#include "content/levels/demo.h"

#include "content/levels/builder.h"

namespace enfilade {
namespace {

constexpr Plot kQuarter{-60, 60, -42, 42};

// The screen hides the yard from the whole length of the main street.
void MusterYard(LevelBuilder& level) {
  level.Block({-42, -41.4F, -6, 6}, 3.6F);
  for (const float z : {-6.0F, 6.0F}) level.Block(Plot::Around({-41.7F, z}, {1, 1}), 4);
  level.Wall({-60, -45, -12.4F, -12}, 0, 3, {Door(-56, 2.4F)});
  level.Wall({-60, -45, 12, 12.4F}, 0, 3, {Door(-56, 2.4F)});
  level.Crate({-58.6F, -8});
  level.Crate({-58.6F, 7});
  level.Crate({-58.6F, 8.3F});
}

void MainStreet(LevelBuilder& level) {
  // A lorry, with its cab, breaks the long view.
  level.Block({-33, -27, -1.2F, 1.2F}, 2.8F);
  level.Block({-27, -25.2F, -1.1F, 1.1F}, 1.9F);
  level.LowWall({-37, -36.5F, -10, -6});
  level.LowWall({-22, -21.5F, -7, -3});
  level.LowWall({-20, -19.5F, 2, 5.5F});
  level.Crate({-30, -6.5F});
  level.Crate({-35, 4.5F});
}

// Two rooms on the way from the yard to the north lane.
void Barracks(LevelBuilder& level) {
  constexpr Plot kPlot{-53, -38, -30, -19};
  level.House(kPlot, {.north = {Window(-49), Door(-42)},
                      .east = {Window(-27), Door(-22.5F)},
                      .south = {Door(-49), Window(-42)},
                      .west = {Window(-24.5F)}});
  level.Wall({-45.65F, -45.35F, -29.7F, -19.3F}, 0, 3.2F, {Door(-25, 1.6F)});
  level.Gable(kPlot.Grown(0.3F), 3.45F, 2.6F);
}

// Its upper windows command the plaza and both streets. One flight of stairs leads up.
void Inn(LevelBuilder& level) {
  constexpr Plot kPlot{-31, -17, -24, -11};
  constexpr float kUpstairs = 3.2F;
  level.Walls(kPlot, {.north = {Door(-19.5F)},
                      .east = {Window(-20), Door(-15)},
                      .south = {Door(-27, 2), Window(-21)},
                      .west = {Door(-17.5F), Window(-13.5F)}});
  level.Stairs({-28, -22.4F, -23.7F, -21.3F}, Compass::kEast, 0, kUpstairs);
  level.LowWall({-25, -21.5F, -17.4F, -16.8F});

  // The upper floor leaves a well over the stairs, with a rail along it.
  level.Block({-30.7F, -17.3F, -21.3F, -11.3F}, kUpstairs - 0.2F, kUpstairs);
  level.Block({-22.4F, -17.3F, -23.7F, -21.3F}, kUpstairs - 0.2F, kUpstairs);
  level.Block({-30.7F, -22.4F, -21.3F, -21.15F}, kUpstairs, kUpstairs + 1);
  level.House(kPlot, {.base = kUpstairs,
                      .height = 3,
                      .north = {Window(-19.5F)},
                      .east = {Window(-21.5F), Window(-17.5F), Window(-13.5F)},
                      .south = {Window(-28), Window(-24), Window(-20)},
                      .west = {Window(-16)}});
  level.Crate({-25, -15.5F}, kUpstairs);
  level.Gable(kPlot.Grown(0.3F), 6.45F, 3);
}

void Warehouse(LevelBuilder& level) {
  constexpr Plot kPlot{-37, -18, 9, 23};
  level.House(kPlot, {.height = 4.6F,
                      .north = {Window(-33), Door(-27.5F, 2.4F), Window(-22)},
                      .east = {Window(12), {.at = 18.5F, .width = 3.6F, .sill = 0, .top = 3.4F}},
                      .south = {Window(-33), Window(-28), Door(-23)},
                      .west = {{.at = 14, .width = 3.6F, .sill = 0, .top = 3.4F}}});
  level.Gable(kPlot.Grown(0.3F), 4.85F, 2);
  level.Block({-29, -26.6F, 14.4F, 18}, 2.4F);
  for (const Vec2 crate :
       {Vec2(-33, 18.5F), Vec2(-31.8F, 18.5F), Vec2(-22.5F, 13.5F), Vec2(-22.5F, 14.7F)}) {
    level.Crate(crate);
  }
}

void NorthLane(LevelBuilder& level) {
  // An arcade along the outer wall.
  level.Block({-30, -9, -42, -36.2F}, 3.4F, 3.7F);
  for (const float x : {-29.4F, -24.45F, -19.5F, -14.55F, -9.6F}) {
    level.Block(Plot::Around({x, -36.8F}, {0.9F, 0.9F}), 3.4F);
  }
  level.Block({-40, -34, -42, -37}, 6);
  level.Gable({-40.3F, -33.7F, -42, -36.7F}, 6, 3);
  level.LowWall({-33, -32.5F, -32, -28});
  level.LowWall({-24, -23.5F, -33.5F, -30});
  level.LowWall({-15, -14.5F, -31, -27});
  level.LowWall({-4, -3.5F, -39, -35});
  level.Crate({-47, -36});
  level.Crate({-20, -40.4F});

  // A cottage stands between the lane and the plaza.
  constexpr Plot kCottage{-11, -2, -27, -19};
  level.House(kCottage, {.north = {Door(-8.5F, 1.6F), Window(-4.5F)},
                         .east = {Window(-23)},
                         .south = {Window(-8.5F), Door(-4.5F, 1.6F)},
                         .west = {Window(-23)}});
  level.Gable(kCottage.Grown(0.3F), 3.45F, 4.8F);
}

void SouthLane(LevelBuilder& level) {
  constexpr Plot kTenement{-54, -43, 20, 33};
  level.Block(kTenement, 8);
  level.Gable(kTenement.Grown(0.4F), 8, 3);
  // Freight containers.
  level.Block({-37, -31, 30, 32.4F}, 2.6F);
  level.Block({-27, -24.6F, 36, 42}, 2.6F);
  level.LowWall({-26, -25.5F, 26.5F, 30.5F});
  level.LowWall({-17, -16.5F, 35, 39});
  level.Crate({-39, 37});
  level.Crate({-33, 33});
  level.Crate({-8, 38.5F});
}

// A terrace with a parapet. It sees the plaza and the lane, and can be rushed from two sides.
void Perch(LevelBuilder& level) {
  constexpr Plot kPlot{-13, -5, 25, 33};
  constexpr float kDeck = 2.8F;
  level.Block(kPlot, kDeck);
  level.Walls(kPlot, {.base = kDeck,
                      .height = kLowCoverMeters,
                      .east = {Door(31.2F, 2.4F)},
                      .west = {Door(28, 2.4F)}});
  level.Stairs({-18, -13, 26.8F, 29.2F}, Compass::kEast, 0, kDeck);
  level.Ramp({-5, 3, 30, 32.4F}, Compass::kWest, 0, kDeck);
}

void PlazaSide(LevelBuilder& level) {
  level.LowWall({-11.5F, -11, -11, -6});
  level.LowWall({-11, -7, -11, -10.5F});
  level.LowWall({-11.5F, -11, 6, 11});
  level.LowWall({-11, -7, 10.5F, 11});
  level.LowWall({-3, 1, 16, 16.5F});
  // A kiosk.
  level.Block({-13.5F, -11, -1.5F, 1.5F}, 2.6F);
  level.Gable({-13.9F, -10.6F, -1.9F, 1.9F}, 2.6F, 1.8F);
  level.Crate({-3.5F, 8});
  level.Crate({-12, 18});
}

void Fountain(LevelBuilder& level) {
  level.LowWall(Plot::Around({0, 0}, {5, 5}));
  level.Block(Plot::Around({0, 0}, {2.6F, 2.6F}), kLowCoverMeters, 2.6F);
  level.Block(Plot::Around({0, 0}, {1.2F, 1.2F}), 2.6F, 7.5F);
}

}  // namespace

Mesh DemoLevel() {
  LevelBuilder west;
  for (const auto part :
       {MusterYard, MainStreet, Barracks, Inn, Warehouse, NorthLane, SouthLane, Perch, PlazaSide}) {
    part(west);
  }
  LevelBuilder level;
  level.Floor(kQuarter);
  level.Walls(kQuarter.Grown(LevelBuilder::kWallThickness), {.height = 4});
  Fountain(level);
  level.Add(west.mesh());
  level.Add(west.mesh(), 180);
  return level.Take();
}

}  // namespace enfilade
