// wary_entry: stops short of a doorway where friends have died. It goes round, or throws a grenade
// in, or waits for numbers. A squad that is clearing a room does the like by its drill.

#include "core/mind/combat/arcs.h"
#include "core/mind/rooms/room_route.h"
#include "core/mind/rooms/thresholds.h"
#include "core/mind/rooms/tossing.h"
#include "core/mind/skills/skill.h"

namespace enfilade::wary_entry_skill {

enum class Stage : uint8_t { kNone, kGoingRound, kGathering, kThrowing, kWaiting, kRushing };

struct Memory {
  Stage stage = Stage::kNone;
  OpeningId opening = kNoOpening;
  RegionId room = kNoRegion;
  Tick until = 0;  // When it has waited long enough; with no stage, until when it stays bold.
  bool blasted = false;
  ENFILADE_FIELDS(Memory, (1, stage), (2, opening), (3, room), (4, until), (5, blasted));
};

constexpr float kStopShortMeters = 6;
constexpr float kGatheredMeters = 5;
constexpr float kBoldSeconds = 6;
constexpr float kLeastDanger = 0.15F;

constexpr float kKillingGroundMeters = 4;

bool IsHeldByFriend(const Soldier& soldier, const Opening& opening, RegionId room) {
  bool held = false;
  soldier.blackboard.ForEachNear(opening.at, 3 * kGatheredMeters, [&](const Teammate& teammate) {
    held = held || (soldier.regions().RegionOf(teammate.at) == room &&
                    teammate.announcement.target == kNoTrack &&
                    Distance(teammate.at.position, opening.at) > 2);
  });
  return held;
}

bool IsHeadingThrough(const Soldier& soldier, const Opening& opening) {
  const Navigator& navigator = soldier.mind.navigator;
  const Vec3 corner =
      navigator.waypoints.empty() ? navigator.corner : navigator.waypoints.back().position;
  return navigator.under_way() &&
         soldier.regions().RegionOf(navigator.journey.goal) != soldier.region() &&
         Distance(opening.at, NearestOnSegment(soldier.position(), corner, opening.at)) <
             opening.width_meters / 2 + 0.5F;
}

// The nearest opening out of its region in which friends have died, within `meters`.
OpeningId NearestFatalOpening(const Soldier& soldier, float meters) {
  const RegionId here = soldier.region();
  OpeningId nearest = kNoOpening;
  for (const OpeningId id : soldier.regions()[here].openings) {
    const Opening& opening = soldier.regions().opening(id);
    if (DistanceSquared(opening.at, soldier.position()) >= Square(meters) ||
        DangerOf(soldier, id, opening.Beyond(here)).danger < kLeastDanger)
      continue;
    meters = Distance(opening.at, soldier.position());
    nearest = id;
  }
  return nearest;
}

const Contact* TargetIn(const Soldier& soldier, RegionId room) {
  const Contact* target = soldier.target;
  return target != nullptr && soldier.context.level.IndoorRegionAt(target->position) == room
             ? target
             : nullptr;
}

class WaryEntry : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    constexpr std::string_view kNoCause = "no doorway where friends have died is ahead";
    if (soldier.order != nullptr && soldier.order->urgent) return Pass("its order cannot wait");
    if (memory.stage != Stage::kNone) {
      const bool keeps_out =
          memory.stage != Stage::kRushing && TargetIn(soldier, memory.room) != nullptr;
      return soldier.SeesTarget() && !keeps_out ? Pass("its target is in sight")
                                                : Want(ReasonFor(memory.stage));
    }
    if (soldier.faction.rooms.losses.empty() || soldier.mind.IsPullingBack()) return Pass(kNoCause);
    // A target who has only just gone out of sight still has all its attention.
    const bool fights =
        soldier.target != nullptr && soldier.SecondsSince(soldier.target->seen_tick) < 1;
    const bool has_cause =
        fights ? soldier.context.level.IndoorRegionAt(soldier.target->position) != kNoRegion
               : soldier.mind.navigator.under_way();
    const OpeningId id = has_cause ? NearestFatalOpening(soldier, kStopShortMeters) : kNoOpening;
    if (id == kNoOpening) return Pass(kNoCause);
    const Opening& opening = soldier.regions().opening(id);
    const RegionId room = opening.Beyond(soldier.region());
    if (IsHeldByFriend(soldier, opening, room)) return Pass("a friend holds the room");
    if (fights) {
      const bool is_next =
          TargetIn(soldier, room) != nullptr &&
          Distance(opening.at, soldier.position()) < kKillingGroundMeters &&
          (soldier.now() >= memory.until || DangerOf(soldier, id, room).IsDeadly());
      return is_next ? Want("it stands where friends have just died")
                     : Pass("its target is in sight");
    }
    const bool is_bold = soldier.now() < memory.until && !DangerOf(soldier, id, room).IsDeadly();
    return !is_bold && IsHeadingThrough(soldier, opening)
               ? Want("friends have died in the doorway ahead")
               : Pass(kNoCause);
  }

  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    memory = {.opening = NearestFatalOpening(soldier, kStopShortMeters)};
    if (memory.opening == kNoOpening) return GoOn(soldier, memory);
    memory.room = soldier.regions().opening(memory.opening).Beyond(soldier.region());
    const auto is_room = [&](RegionId room) { return room == memory.room; };
    const auto no_toll = [](RegionId /*room*/) { return 0.0F; };
    const std::vector<RoomStep> round =
        FindRoomRoute(soldier, {soldier.here(), is_room, no_toll, detour_meters_, memory.opening});
    if (!round.empty() &&
        DangerOf(soldier, round.back().opening, memory.room).danger < kLeastDanger) {
      memory.stage = Stage::kGoingRound;
      return GoRound(soldier, act, memory);
    }
    memory.stage = Stage::kGathering;
    act.GoTo({StackPlace(soldier, memory)});
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (memory.stage == Stage::kNone) return;
    act.SeeWith(Awareness::kCombat);
    const Threshold threshold(soldier, memory.opening, memory.room);
    if (soldier.armed() && soldier.SeesTarget()) {
      act.Engage(*soldier.target);
    } else if (soldier.armed() && memory.stage != Stage::kGoingRound &&
               memory.stage != Stage::kRushing) {
      act.AimAt(threshold.aim_point());
    }
    if (soldier.mind.navigator.under_way()) return;
    switch (memory.stage) {
      case Stage::kGoingRound:
        return GoRound(soldier, act, memory);
      case Stage::kGathering:
        return PrepareThrow(soldier, act, threshold, memory);
      case Stage::kThrowing:
        return ThrowIn(soldier, act, threshold, memory);
      case Stage::kWaiting:
        if (soldier.SeesTarget()) return act.GoTo({StackPlace(soldier, memory)});
        if (!MayGoIn(soldier, threshold, memory)) return;
        memory.stage = Stage::kRushing;
        return act.GoTo(
            {threshold.EntryPlace(soldier.position(), {}).value_or(threshold.middle())});
      default:
        return GoOn(soldier, memory);
    }
  }

  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    if (memory.stage != Stage::kNone) memory = {};
  }

 private:
  static std::string_view ReasonFor(Stage stage) {
    if (stage == Stage::kGoingRound) return "it is going round a doorway where friends have died";
    return stage == Stage::kRushing ? "it is going in"
                                    : "it is waiting beside a doorway where friends have died";
  }

  static void GoOn(const Soldier& soldier, Memory& memory) {
    memory = {.until = soldier.now() + soldier.Ticks(kBoldSeconds)};
  }

  // From opening to opening, as one route to the far door might lead through the near one.
  void GoRound(const Soldier& soldier, Actions& act, Memory& memory) const {
    const auto is_room = [&](RegionId room) { return room == memory.room; };
    const auto no_toll = [](RegionId /*room*/) { return 0.0F; };
    const std::vector<RoomStep> round = FindRoomRoute(
        soldier, {soldier.here(), is_room, no_toll, 2 * detour_meters_, memory.opening});
    if (round.empty() || soldier.mind.navigator.progress == Progress::kFailed)
      return GoOn(soldier, memory);
    // Outdoors, it makes straight for the next way into a building.
    const auto next = std::ranges::find_if(round, [&](const RoomStep& step) {
      const Opening& opening = soldier.regions().opening(step.opening);
      return soldier.regions()[opening.regions[0]].indoors ||
             soldier.regions()[opening.regions[1]].indoors;
    });
    const Threshold threshold(soldier, next->opening, next->into);
    if (Distance(soldier.position(), threshold.front().position) > 1.5F)
      return act.GoTo({.goal = threshold.front(), .avoided_room = memory.room});
    act.GoTo({threshold.EntryPlace(soldier.position(), {})
                  .value_or(soldier.regions()[next->into].middle)});
  }

  // The best place that no friend has taken.
  static NavPoint StackPlace(const Soldier& soldier, const Memory& memory) {
    constexpr size_t kMostStacked = 8;
    for (const NavPoint& place :
         Threshold(soldier, memory.opening, memory.room)
             .StackPlaces(kMostStacked, soldier.position(), TargetIn(soldier, memory.room))) {
      bool taken = false;
      soldier.blackboard.ForEachNear(
          place.position, 3 * kGatheredMeters, [&](const Teammate& teammate) {
            taken = taken ||
                    (teammate.slot != soldier.self.slot &&
                     Distance(teammate.announcement.destination.position, place.position) < 0.6F);
          });
      if (!taken) return place;
    }
    return soldier.here();
  }

  static std::optional<int> GrenadeToThrow(const Soldier& soldier) {
    return soldier.self.may_throw
               ? StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, true)
               : std::nullopt;
  }

  void PrepareThrow(const Soldier& soldier, Actions& act, const Threshold& threshold,
                    Memory& memory) const {
    memory.stage = Stage::kWaiting;
    memory.until = soldier.now() + soldier.Ticks(wait_seconds_);
    const bool is_first = Distance(soldier.position(), threshold.front().position) < 2;
    const NavPoint place = threshold.ThrowPlace(soldier.position());
    if (!is_first || !GrenadeToThrow(soldier) || threshold.door() != nullptr ||
        IsExposedTo(soldier, TargetIn(soldier, memory.room), place))
      return;
    memory.stage = Stage::kThrowing;
    act.GoTo({place});
  }

  static void ThrowIn(const Soldier& soldier, Actions& act, const Threshold& threshold,
                      Memory& memory) {
    const NavPoint shelter = StackPlace(soldier, memory);
    const std::optional<int> slot = GrenadeToThrow(soldier);
    const Contact* target = TargetIn(soldier, memory.room);
    const Vec3 mark =
        target != nullptr ? target->position : soldier.regions()[memory.room].middle.position;
    const std::optional<Vec3> velocity =
        slot ? FindToss(soldier, {*slot, threshold.middle().position, mark, shelter.position})
             : std::nullopt;
    memory.stage = Stage::kWaiting;
    act.GoTo({shelter});
    if (!velocity) return;
    act.Throw(*slot, *velocity);
    act.ClaimTurnToThrow(soldier.now());
    memory.blasted = true;
    memory.until =
        soldier.now() + soldier.context.rules.ProjectileInSlot(soldier.archetype, *slot).fuse_ticks;
  }

  static bool MayGoIn(const Soldier& soldier, const Threshold& threshold, const Memory& memory) {
    if (NearnessToBursts(soldier.mind.projectiles, threshold.middle().position, soldier.now()) > 0)
      return false;
    int gathered = 0;
    soldier.blackboard.ForEachNear(threshold.front().position, kGatheredMeters,
                                   [&](const Teammate& /*teammate*/) { ++gathered; });
    const DoorwayDanger danger = DangerOf(soldier, memory.opening, memory.room);
    return !danger.IsDeadly() &&
           (soldier.now() >= memory.until || (!memory.blasted && gathered > 2 * danger.deaths));
  }

  float detour_meters_ = Number("detour_range");
  float wait_seconds_ = Number("wait_time");
};

SkillMaker Maker() { return MakeSkill<WaryEntry, Memory>; }

}  // namespace enfilade::wary_entry_skill
