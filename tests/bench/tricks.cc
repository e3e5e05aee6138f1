#include "tests/bench/tricks.h"

#include "content/levels/builder.h"
#include "content/levels/built_in_levels.h"

namespace enfilade {
namespace {

constexpr float kLedgeMeters = 5;
constexpr Vec3 kYardEntry{0, 0, 42};

// The player's place is at the origin, and the squad comes from the south, past some cover.
LevelBuilder TrickYard() {
  LevelBuilder level;
  level.Floor({-40, 40, -30, 50});
  level.Block({-6, 6, 34, 35}, 3);
  for (const float side : {-1.0F, 1.0F}) {
    level.LowWall(Plot::Around({7 * side, 26}, {4, 0.5F}));
    level.LowWall(Plot::Around({11 * side, 15}, {4, 0.5F}));
    level.Block(Plot::Around({21 * side, 14}, {6, 14}), 4);
    level.Crate({16 * side, -1});
  }
  level.Crate({0, 19});
  return level;
}

Mesh YardWithLowWall() {
  LevelBuilder level = TrickYard();
  level.LowWall({-2, 2, 0.7F, 1.2F});
  return level.Take();
}

// The room has one door and no window, and the player stands at the back of it, to one side.
Mesh YardWithRoom() {
  LevelBuilder level = TrickYard();
  level.House({-1.5F, 6.5F, -1.5F, 5.5F}, {.south = {Door(4.5F, 1.4F)}});
  return level.Take();
}

Mesh YardWithLedge() {
  LevelBuilder level = TrickYard();
  constexpr Plot kDeck{-3, 3, -4, 1};
  level.Block(kDeck, kLedgeMeters);
  level.Walls(kDeck, {.base = kLedgeMeters, .height = kLowCoverMeters});
  return level.Take();
}

// A building whose north-east corner is just west of the origin.
Mesh YardWithCorner() {
  LevelBuilder level = TrickYard();
  level.Block({-14, -1.5F, 1, 7}, 4);
  return level.Take();
}

Mesh BareGround() { return BuiltInLevel("range").value(); }
Mesh DemoWithInn() { return BuiltInLevel("demo").value(); }

Posture Stand(const PlayerMoment& /*now*/) { return {}; }

Posture TapCrouch(const PlayerMoment& now) { return {.crouches = now.tick % 10 == 0}; }

// Up for a second and down for a second, and down to reload.
Posture Peek(const PlayerMoment& now) {
  return {.crouches = static_cast<int>(now.seconds) % 2 == 1 || now.gun.reloading};
}

// It ducks behind the parapet to reload, and when it is hurt, until it has healed.
TrickHabit HoldLedge() {
  return [heals = false](const PlayerMoment& now) mutable {
    heals = now.body.health < (heals ? 100 : 70);
    return Posture{.crouches = heals || now.gun.reloading};
  };
}

// It shows itself for a moment, runs round the corner, and waits there for whoever follows. If
// nobody does, it shows itself again.
TrickHabit Lure() {
  return [left_at = std::optional<float>()](const PlayerMoment& now) mutable {
    constexpr float kPatienceSeconds = 15;
    if (!left_at && now.seconds_seeing > 1) left_at = now.seconds;
    if (left_at && std::min(now.seconds - *left_at, now.seconds_alone) > kPatienceSeconds)
      left_at.reset();
    return Posture{.goes_to = Vec3(left_at ? -7 : 0, 0, 0)};
  };
}

}  // namespace

std::vector<Trick> AllTricks() {
  const Vec3 origin(0);
  const Vec3 stairhead(-19, 3.2F, -22.5F);
  return {
      {"low_wall", YardWithLowWall, origin, kYardEntry, origin, Stand},
      {"crouch_tapping", YardWithLowWall, origin, kYardEntry, origin, TapCrouch},
      {"peeking", YardWithLowWall, origin, kYardEntry, origin, Peek},
      {"rifle_at_100_m", BareGround, {0, 0, -50}, {0, 0, 50}, std::nullopt, Stand},
      {"sniper_at_150_m",
       BareGround,
       {0, 0, -75},
       {0, 0, 75},
       std::nullopt,
       Stand,
       "sniper-rifle-a"},
      {"top_of_stairs", DemoWithInn, stairhead, {-50, 0, 0}, stairhead, Stand},
      {"doorway", YardWithRoom, origin, kYardEntry, origin, Stand},
      {"ledge", YardWithLedge, {0, kLedgeMeters, 0}, kYardEntry, Vec3(0, 0, 4), HoldLedge()},
      {"lure", YardWithCorner, origin, kYardEntry, origin, Lure()},
  };
}

}  // namespace enfilade
