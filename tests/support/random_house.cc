#include "tests/support/random_house.h"

#include "content/levels/builder.h"
#include "core/base/random.h"
#include "core/base/trig.h"

namespace enfilade {
namespace {

constexpr float kFloorToFloorMeters = 3.2F;
constexpr float kCeilingMeters = 3;
constexpr float kHalfHallMeters = 2.3F;
constexpr float kHalfFlightMeters = 2.75F;

// Builds along the axes, with the front door to the south.
class HouseBuilder {
 public:
  HouseBuilder(Random& dice, RandomHouse& house)
      : dice_(dice),
        house_(house),
        half_depth_(dice.Between(6, 7.5F)),
        half_wall_(dice.Between(0.05F, 0.2F)),
        plot_{-dice.Between(6, 9), dice.Between(6, 9), -half_depth_, half_depth_} {}

  Mesh Build(int storeys) {
    for (int storey = 0; storey < storeys; ++storey) {
      base_ = static_cast<float>(storey) * kFloorToFloorMeters;
      house_.rooms.emplace_back(0, base_, half_depth_ - 1.5F);
      AddWing(plot_.west, -kHalfHallMeters);
      AddWing(plot_.east, kHalfHallMeters);
      const Plot hall{-kHalfHallMeters, kHalfHallMeters, plot_.north, plot_.south};
      AddWallAlongX(plot_.north, hall.west, hall.east, {SomeWindow(0)});
      AddWallAlongX(plot_.south, hall.west, hall.east, {storey == 0 ? SomeDoor(0) : SomeWindow(0)});
      if (storey + 1 < storeys) {
        AddStairs(storey % 2 == 0);
      } else {
        level_.Block(plot_.Grown(half_wall_), base_ + kCeilingMeters, base_ + kFloorToFloorMeters);
      }
    }
    house_.approach = {0, 0, half_depth_ + 20};
    return level_.Take();
  }

 private:
  WallGap SomeDoor(float at) { return {at, dice_.Between(0.9F, 1.6F), 0, 2.2F}; }
  WallGap SomeWindow(float at) { return Window(at, dice_.Between(1, 1.8F)); }

  void AddWallAlongX(float z, float west, float east, const std::vector<WallGap>& gaps) {
    level_.Wall({west, east, z - half_wall_, z + half_wall_}, base_, kCeilingMeters, gaps);
    for (const WallGap& gap : gaps)
      house_.openings.push_back({{gap.at, base_ + gap.sill, z}, 0, gap.width, gap.sill == 0});
  }

  void AddWallAlongZ(float x, const std::vector<WallGap>& gaps) {
    level_.Wall({x - half_wall_, x + half_wall_, plot_.north, plot_.south}, base_, kCeilingMeters,
                gaps);
    for (const WallGap& gap : gaps)
      house_.openings.push_back({{x, base_ + gap.sill, gap.at}, 90, gap.width, gap.sill == 0});
  }

  // The two rooms between an outer wall and the hall. Some have a door between them, or a table.
  void AddWing(float outer, float inner) {
    const float west = std::min(outer, inner);
    const float east = std::max(outer, inner);
    const float middle = (west + east) / 2;
    const float partition = dice_.Between(-1.5F, 1.5F);
    const float door = half_depth_ - dice_.Between(1.4F, 2);
    AddWallAlongZ(inner, {SomeDoor(-door), SomeDoor(door)});
    AddWallAlongZ(outer, {SomeWindow(-4), SomeWindow(4)});
    AddWallAlongX(partition, west, east,
                  dice_.Chance(0.5F) ? std::vector{SomeDoor(middle)} : std::vector<WallGap>());
    for (const float end : {plot_.north, plot_.south}) {
      AddWallAlongX(end, west, east, {SomeWindow(middle)});
      house_.rooms.emplace_back(middle, base_, (end + partition) / 2);
      const Vec2 corner{outer * 0.9F, end * 0.9F};
      if (dice_.Chance(0.5F)) level_.Block(Plot::Around(corner, {1, 1}), base_, base_ + 0.8F);
    }
  }

  // With the floor above, which has a well for them.
  void AddStairs(bool on_the_west) {
    const float wall = kHalfHallMeters - half_wall_;
    const Plot well{on_the_west ? -wall : wall - 1.4F, on_the_west ? 1.4F - wall : wall,
                    -kHalfFlightMeters, kHalfFlightMeters};
    const float top = base_ + kFloorToFloorMeters;
    level_.Stairs(well, on_the_west ? Compass::kNorth : Compass::kSouth, base_, top);
    const Plot all = plot_.Grown(half_wall_);
    for (const Plot part : {Plot{all.west, well.west, all.north, all.south},
                            Plot{well.east, all.east, all.north, all.south},
                            Plot{well.west, well.east, all.north, well.north},
                            Plot{well.west, well.east, well.south, all.south}})
      level_.Block(part, base_ + kCeilingMeters, top);
  }

  Random& dice_;
  RandomHouse& house_;
  const float half_depth_;
  const float half_wall_;
  const Plot plot_;
  LevelBuilder level_;
  float base_ = 0;
};

}  // namespace

RandomHouse::RandomHouse(uint32_t seed, int storeys) {
  Random dice(seed, 0, 0, "house");
  const float turn = dice.Between(0, 360);
  LevelBuilder level;
  level.Floor(Plot::Around({0, 0}, {64, 64}));
  level.Add(HouseBuilder(dice, *this).Build(storeys), turn);
  mesh = level.Take();

  const auto turned = [&](Vec3 point) {
    return Lift(FacingDirection(turn + 90) * point.x + FacingDirection(turn) * point.z) +
           Vec3(0, point.y, 0);
  };
  for (Vec3& room : rooms) room = turned(room);
  for (PlannedOpening& opening : openings) {
    opening.at = turned(opening.at);
    opening.facing_degrees = std::fmod(opening.facing_degrees + turn, 360.0F);
  }
  approach = turned(approach);
}

}  // namespace enfilade
