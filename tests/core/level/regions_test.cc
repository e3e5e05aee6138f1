#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "core/level/acoustics.h"
#include "tests/core/level/level_fixtures.h"
#include "tests/support/random_house.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

bool HasOpeningLike(const Level& level, const PlannedOpening& planned) {
  return std::ranges::any_of(level.regions().data().openings, [&](const Opening& found) {
    return Distance(found.at, planned.at) < 0.5F && found.walkable == planned.is_door &&
           std::abs(found.width_meters - planned.width_meters) < 0.3F &&
           found.kind == (planned.is_door ? OpeningKind::kDoorway : OpeningKind::kWindow);
  });
}

TEST(Regions, TheRoomsAndOpeningsOfRandomHousesAreFoundAndNoTwoRoomsMerge) {
  size_t planned_openings = 0;
  size_t found_openings = 0;
  for (uint32_t seed = 1; seed <= 2 * TestSeeds(); ++seed) {
    const RandomHouse house(seed, 1 + static_cast<int>(seed % 3));
    const auto level = BakeAfresh(house.mesh);
    const RegionMap& regions = level->regions();
    std::set<RegionId> rooms;
    for (const Vec3 place : house.rooms) {
      const RegionId room = regions.RegionOf(Standing(*level, place));
      EXPECT_TRUE(regions[room].is_room()) << "seed " << seed;
      EXPECT_TRUE(rooms.insert(room).second) << "seed " << seed;
      EXPECT_THAT(PathBetween(*level, house.approach, place), testing::Not(testing::IsEmpty()))
          << "seed " << seed;
    }
    EXPECT_FALSE(regions[regions.RegionOf(Standing(*level, house.approach))].indoors);
    planned_openings += house.openings.size();
    for (const PlannedOpening& opening : house.openings)
      found_openings += HasOpeningLike(*level, opening) ? 1 : 0;
  }
  EXPECT_GE(found_openings * 100, planned_openings * 95);
}

TEST(Regions, StairsAreARegionWithAStairwellAtEachEnd) {
  const auto level = BakeAfresh(RandomHouse(1, 2).mesh);
  const RegionMap& regions = level->regions();
  const auto stairs = std::ranges::find_if(regions.data().regions, &Region::stairs);
  ASSERT_NE(stairs, regions.data().regions.end());
  std::set<int> storeys;
  for (const OpeningId id : stairs->openings) {
    if (regions.opening(id).kind == OpeningKind::kStairwell)
      storeys.insert(static_cast<int>(std::round(regions.opening(id).at.y / 3.2F)));
  }
  EXPECT_THAT(storeys, testing::ElementsAre(0, 1));
}

// Two rooms on either side of x = 0, with a doorway between them at z = 3.
std::shared_ptr<const Level> TwoRoomsWithADoorway() {
  LevelBuilder level = FloorOf(60);
  level.House({-8, 8, -5, 5}, {.west = {Door(0)}});
  level.Wall({-0.1F, 0.1F, -4.7F, 4.7F}, 0, 3.2F, {Door(3, 1.2F)});
  return BakeAfresh(level.mesh());
}

constexpr AcousticRules kTestAcoustics{.door_meters = 10, .wall_factor = 3, .wall_meters = 20};

SoundPath SoundBetween(const Level& level, Vec3 source, Vec3 ear) {
  const NavOverlay no_blockers;
  return Listener(level, no_blockers, kTestAcoustics, ear, level.IndoorRegionAt(ear))
      .PathFrom(source);
}

TEST(Acoustics, ASoundInTheNextRoomComesRoundByTheDoorway) {
  const auto level = TwoRoomsWithADoorway();
  const SoundPath path = SoundBetween(*level, {4, 1.5, -3}, {-4, 1.5, -3});
  EXPECT_NEAR(path.meters, 2 * Length(Vec2(4, 6)), 0.7);
  EXPECT_LT(Distance(Flat(path.heard_from), Vec2(0, 3)), 0.7);
}

TEST(Acoustics, OutdoorsAndInPlainViewItGoesStraight) {
  const auto level = TwoRoomsWithADoorway();
  for (const auto& [source, ear] : {std::pair<Vec3, Vec3>{{0, 1.5, -15}, {0, 1.5, 15}},
                                    {{4, 1.5, 3}, {-4, 1.5, 3}},
                                    {{2, 1.5, -3}, {6, 1.5, 3}}}) {
    const SoundPath path = SoundBetween(*level, source, ear);
    EXPECT_FLOAT_EQ(path.meters, Distance(source, ear));
    EXPECT_EQ(path.heard_from, source);
  }
}

TEST(Acoustics, ItGoesThroughTheWallWhenTheWayRoundIsWorse) {
  const Vec3 source{7, 1.5, 0};
  const SoundPath path = SoundBetween(*TwoRoomsWithADoorway(), source, {9, 1.5, 0});
  EXPECT_FLOAT_EQ(path.meters, 2 * 3 + 20);
  EXPECT_EQ(path.heard_from, source);
}

}  // namespace
}  // namespace enfilade
