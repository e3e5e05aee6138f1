#include "content/levels/town.h"

#include "content/levels/builder.h"
#include "core/base/random.h"

namespace enfilade {
namespace {

constexpr int kTownBlocks = 10;
constexpr float kBlockPitchMeters = 50;
// From the middle of a block to the middle of each of its four lots.
constexpr float kLotOffsetMeters = 9.5F;

// The parts of a lot are built around the origin, and then turned and moved into place. None
// reaches more than 8 m from the middle, which leaves alleys of 3 m and streets of 15 m.

float WholeMeters(Random& random, int least, int most) {
  return static_cast<float>(random.In(Range<int>{least, most}));
}

void SolidHouse(LevelBuilder& lot, Random& random) {
  const float width = WholeMeters(random, 8, 12);
  const float depth = WholeMeters(random, 7, 13);
  const Plot plot = Plot::Around({-2, 0}, {width, depth});
  lot.Block(plot, WholeMeters(random, 4, 12));
  if (random.Chance(0.5F)) lot.Block({plot.east, plot.east + 3.5F, plot.north, plot.north + 4}, 3);
  if (random.Chance(0.4F)) lot.Crate({plot.east + 2.8F, plot.south - 0.5F});
}

void OpenHouse(LevelBuilder& lot, Random& random) {
  const float width = WholeMeters(random, 9, 13);
  const float depth = WholeMeters(random, 8, 11);
  lot.House(Plot::Around({0, 0}, {width, depth}),
            {.north = {Door(-2)}, .east = {Window(0, 2.4F)}, .south = {Door(2)}});
}

void WalledYard(LevelBuilder& lot, Random& random) {
  lot.LowWall({-6, WholeMeters(random, -1, 3), -6, -5.5F});
  lot.LowWall({5.5F, 6, WholeMeters(random, -3, 1), 6});
  lot.Crate({WholeMeters(random, -5, -1), 3});
}

void BuiltUpBlock(LevelBuilder& town, Vec2 center, Random& random) {
  for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
    LevelBuilder lot;
    const float kind = random.Unit();
    if (kind < 0.55F) {
      SolidHouse(lot, random);
    } else if (kind < 0.68F) {
      OpenHouse(lot, random);
    } else {
      WalledYard(lot, random);
    }
    town.Add(lot.mesh(), 90 * WholeMeters(random, 0, 3), Lift(center + corner * kLotOffsetMeters));
  }
}

void TownSquare(LevelBuilder& town, Vec2 center, Random& random) {
  town.Block(Plot::Around(center, {3, 3}), WholeMeters(random, 3, 6));
  for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
    LevelBuilder side;
    const float start = WholeMeters(random, -12, -4);
    side.LowWall({start, start + 7, -13, -12.5F});
    side.Crate({WholeMeters(random, 2, 8), -7});
    town.Add(side.mesh(), turn, Lift(center));
  }
}

// One across part of the street to the block's north, and one across that to its west.
void Barricades(LevelBuilder& town, Vec2 center, Random& random) {
  town.LowWall(Plot::Around(center + Vec2(WholeMeters(random, -15, 15), -22), {0.5F, 4}));
  town.LowWall(Plot::Around(center + Vec2(-22, WholeMeters(random, -15, 15)), {4, 0.5F}));
}

}  // namespace

Mesh TownLevel() {
  LevelBuilder town;
  town.Floor(Plot::Around({0, 0}, Vec2(kTownBlocks * kBlockPitchMeters)));
  for (int block = 0; block < kTownBlocks * kTownBlocks; ++block) {
    const Vec2 place(block % kTownBlocks, block / kTownBlocks);
    const Vec2 center = (place - (kTownBlocks - 1) / 2.0F) * kBlockPitchMeters;
    Random random(1, block, 0, "town block");
    if (random.Chance(0.2F)) {
      TownSquare(town, center, random);
    } else {
      BuiltUpBlock(town, center, random);
    }
    Barricades(town, center, random);
  }
  return town.Take();
}

}  // namespace enfilade
