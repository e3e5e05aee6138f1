// hold_room: defends the room that it is in, by aiming at a way in from a place off its line.

#include "core/mind/rooms/thresholds.h"
#include "core/mind/skills/skill.h"

namespace enfilade::hold_room_skill {

struct Memory {
  OpeningId placed_for = kNoOpening;  // The opening that its place was chosen for.
  ENFILADE_FIELDS(Memory, (1, placed_for));
};

constexpr float kNewsSeconds = 10;

const Contact* LatestThreat(const Soldier& soldier) {
  const Contact* noise =
      soldier.mind.beliefs.Disturbance(soldier.now() - soldier.Ticks(kNewsSeconds));
  const Contact* target = soldier.target;
  return target != nullptr && (noise == nullptr || noise->tick <= target->tick) ? target : noise;
}

std::vector<OpeningId> WaysInto(const Soldier& soldier, RegionId room) {
  std::vector<OpeningId> ways = soldier.regions()[room].openings;
  std::erase_if(ways, [&](OpeningId id) { return !soldier.regions().opening(id).walkable; });
  return ways;
}

class HoldRoom : public SkillBase {
 public:
  HoldRoom(const SkillNumbers& numbers, std::string_view name)
      : SkillBase(numbers, name),
        preoccupied_(SkillSettings(numbers, "idle").Flag("preoccupied")) {}

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Mind& mind = soldier.mind;
    if (mind.orders.order.kind == OrderKind::kAdvance || mind.IsPullingBack() ||
        mind.orders.patrol >= 0 || mind.task.running())
      return Pass("it has other orders");
    const RegionMap& regions = soldier.regions();
    const Region& room = regions[soldier.region()];
    if (!room.is_room() || room.area > soldier.tactics().largest_room_area ||
        !regions[regions.RegionOf(mind.post.at)].indoors)
      return Pass("it is not defending a room");
    if (!soldier.armed() || WaysInto(soldier, soldier.region()).empty())
      return Pass("it has no way in to cover");
    if (soldier.SeesTarget()) return Fade("its target is in sight");
    if (soldier.target != nullptr && soldier.SecondsSince(soldier.target->tick) < patience_seconds_)
      return Want("it is waiting for its target to come in");
    if (!soldier.zone || !soldier.zone->Contains(soldier.position()))
      return Pass("it has no zone here, and no target to wait for");
    if (preoccupied_ && LatestThreat(soldier) == nullptr) return Pass("it is preoccupied");
    return Want("it has a zone to hold indoors");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const RegionId room = soldier.region();
    const std::vector<OpeningId> ways = WaysInto(soldier, room);
    if (ways.empty()) return;
    const Contact* threat = LatestThreat(soldier);
    const OpeningId watched = threat != nullptr ? Nearest(soldier, ways, threat->position)
                                                : ways[TurnOf(soldier) % ways.size()];
    const bool moves =
        threat != nullptr ? memory.placed_for != watched : memory.placed_for == kNoOpening;
    if (moves || !soldier.mind.position.chosen) {
      memory.placed_for = watched;
      act.ClaimPosition(
          FindGuardPlace(soldier, room, watched, range_meters_).value_or(soldier.here()));
    }
    act.KeepPosition();
    act.ReachPosition(Gait::kWalk, 0.4F);
    if (threat != nullptr) act.SeeWith(Awareness::kCombat);
    if (soldier.IsMagazineBelow(0.5F)) act.Reload();
    act.AimAt(Threshold(soldier, watched, room).aim_point());
  }

 private:
  static OpeningId Nearest(const Soldier& soldier, const std::vector<OpeningId>& ways, Vec3 point) {
    return std::ranges::min(
        ways, {}, [&](OpeningId id) { return Distance(soldier.regions().opening(id).at, point); });
  }

  // Neighbours watch different openings.
  size_t TurnOf(const Soldier& soldier) const {
    return soldier.now() / soldier.rate().Period(watch_seconds_) + soldier.self.slot;
  }

  bool preoccupied_;
  float patience_seconds_ = Number("patience");
  float range_meters_ = Number("range");
  float watch_seconds_ = Number("watch_time");
};

SkillMaker Maker() { return MakeSkill<HoldRoom, Memory>; }

}  // namespace enfilade::hold_room_skill
