// clear_room: plays the part that its squad gives it in clearing a room.

#include "core/mind/combat/arcs.h"
#include "core/mind/rooms/thresholds.h"
#include "core/mind/rooms/tossing.h"
#include "core/mind/skills/skill.h"

namespace enfilade::clear_room_skill {

struct Memory {
  Tick assigned_tick = kLongAgo;  // The tick of the assignment that it is carrying out.
  NavPoint shelter;               // Where it last stood in the stack.
  bool withdrawing = false;
  ENFILADE_FIELDS(Memory, (1, assigned_tick), (2, shelter), (3, withdrawing));
};

constexpr float kInPlaceMeters = 0.35F;
// Nearer to its place than this it walks, so that its feet are not heard.
constexpr float kQuietMeters = 8;
constexpr float kInDoorwayMeters = 1.2F;
constexpr float kGatheredMeters = 5;

std::string_view ReasonFor(Role role) {
  switch (role) {
    case Role::kOpen:
      return "it is to open the door";
    case Role::kSlice:
      return "it is looking into the room";
    case Role::kThrow:
      return "it is to throw a grenade in";
    case Role::kEnter:
      return "it is going in";
    case Role::kCheck:
      return "it is checking the room";
    default:
      return "its squad is gathering at the way in";
  }
}

const Drill& DrillOf(const Soldier& soldier) {
  return soldier.context.squads[soldier.mind.orders.squad].plan.drill;
}

bool IsNearWayIn(const Soldier& soldier, float meters) {
  return std::ranges::any_of(DrillOf(soldier).ways, [&](OpeningId way) {
    return Distance(soldier.position(), soldier.regions().opening(way).at) <= meters;
  });
}

// Returns whether it has gone as far as it will.
bool MoveTo(const Soldier& soldier, Actions& act, NavPoint place, Gait gait) {
  const Navigator& navigator = soldier.mind.navigator;
  if (navigator.progress == Progress::kArrived || navigator.progress == Progress::kFailed ||
      Distance(soldier.position(), place.position) <= kInPlaceMeters)
    return true;
  const bool gathers = soldier.mind.assignment.role == Role::kStack;
  act.GoTo({.goal = place,
            .gait = gait,
            .arrive_meters = 0.15F,
            .urgent = true,
            .avoided_room = gathers ? DrillOf(soldier).room : kNoRegion});
  return false;
}

class ClearRoom : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.clears_rooms = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Assignment& assignment = soldier.mind.assignment;
    if (!assignment.is_in_drill() || soldier.squadmates().empty() || DrillOf(soldier).ways.empty())
      return Pass("its squad is clearing no room");
    if (!soldier.armed() && !soldier.self.magazines.empty()) return Pass("it has no rounds left");
    return Want(ReasonFor(assignment.role));
  }

  void Resume(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.assigned_tick = kLongAgo;
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Assignment& assignment = soldier.mind.assignment;
    if (std::exchange(memory.assigned_tick, assignment.tick) != assignment.tick) {
      act.Halt();
      memory.withdrawing = false;
    }
    if (!memory.withdrawing && (assignment.role == Role::kStack || memory.shelter.poly == kNoPoly))
      memory.shelter = assignment.role == Role::kStack ? assignment.place.at : soldier.here();
    act.SeeWith(Awareness::kCombat);

    const bool fights = soldier.armed() && soldier.SeesTarget();
    const bool has_shot = fights && act.Engage(*soldier.target);
    if (!fights) Watch(soldier, act);
    if (!memory.withdrawing && IsBadlyHit(soldier)) Withdraw(soldier, act, memory);
    if (memory.withdrawing) {
      if (MoveTo(soldier, act, memory.shelter, Gait::kRun)) Finish(soldier, act);
    } else if (has_shot && StopsToFire(soldier)) {
      act.Halt();
    } else {
      PlayPart(soldier, act, memory);
    }
  }

 private:
  static void Finish(const Soldier& soldier, Actions& act) {
    if (!soldier.mind.assignment.done) act.SayMoveIsOver();
  }

  bool IsBadlyHit(const Soldier& soldier) const {
    return soldier.IsNews(soldier.mind.beliefs.hurt_tick) &&
           static_cast<float>(soldier.self.health) <=
               withdraw_share_ * static_cast<float>(soldier.archetype.health);
  }

  // It steps out of the enemy's sight if that takes a stride or two, and otherwise fights it out.
  static void Withdraw(const Soldier& soldier, Actions& act, Memory& memory) {
    const Contact* threat =
        soldier.SeesTarget() ? soldier.target : soldier.mind.beliefs.Disturbance(soldier.now());
    if (threat == nullptr) return;
    const std::optional<NavPoint> best = StepOutOfSight(soldier, threat->position);
    if (!best) return;
    memory.shelter = *best;
    memory.withdrawing = true;
    act.Halt();
  }

  // Nobody stops in a doorway with friends behind him, or in its line on his way to the stack. One
  // who is still crossing open ground stops at any range, since on the run he would lose the duel.
  bool StopsToFire(const Soldier& soldier) const {
    const Role role = soldier.mind.assignment.role;
    const Drill& drill = DrillOf(soldier);
    const bool is_inside = soldier.region() == drill.room;
    if (role == Role::kEnter) return is_inside && !IsNearWayIn(soldier, kInDoorwayMeters);
    if (role == Role::kStack && !IsNearWayIn(soldier, kGatheredMeters)) return true;
    const bool passes_by =
        role == Role::kStack && !is_inside &&
        soldier.context.level.IndoorRegionAt(soldier.target->position) == drill.room;
    return !passes_by && Distance(soldier.position(), soldier.target->position) < stop_meters_;
  }

  // It aims at what it was told to watch, unless it has far to go. A noise from the room is no
  // news.
  void Watch(const Soldier& soldier, Actions& act) const {
    const Assignment& assignment = soldier.mind.assignment;
    if (Distance(soldier.position(), assignment.place.at.position) > kQuietMeters) return;
    const Contact* noise = soldier.mind.beliefs.Disturbance(soldier.now() - soldier.Ticks(1));
    if (noise != nullptr && noise->source == Source::kHeard &&
        soldier.context.level.IndoorRegionAt(noise->position) == DrillOf(soldier).room)
      act.IgnoreGlances();
    const bool reloads = soldier.armed() && assignment.role == Role::kStack &&
                         soldier.IsMagazineBelow(reload_share_);
    if (reloads) act.Reload();
    if (soldier.armed() && assignment.role != Role::kThrow) return act.AimAt(assignment.watch);
    act.LookAt(Raised(assignment.watch, assignment.role == Role::kThrow ? 1 : 0));
  }

  static void PlayPart(const Soldier& soldier, Actions& act, Memory& memory) {
    const Assignment& assignment = soldier.mind.assignment;
    const NavPoint& place = assignment.place.at;
    if (assignment.role == Role::kOpen) return OpenDoor(soldier, act);
    const bool hurries = assignment.role == Role::kEnter || assignment.role == Role::kThrow ||
                         Distance(soldier.position(), place.position) > kQuietMeters ||
                         soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < 2;
    if (!MoveTo(soldier, act, place, hurries ? Gait::kRun : Gait::kWalk)) return;
    if (assignment.role == Role::kThrow) {
      ThrowIn(soldier, act, memory);
    } else if (!soldier.self.reloading) {
      Finish(soldier, act);
    }
  }

  static void OpenDoor(const Soldier& soldier, Actions& act) {
    const NavPoint& place = soldier.mind.assignment.place.at;
    const DoorPoly* door = soldier.faction.overlay.DoorOver(place.poly);
    if (door == nullptr || door->toll_meters == kInfinity) {
      act.Halt();
      return Finish(soldier, act);
    }
    if (act.WorkDoor(door->door)) {
      act.Halt();
      act.ThinkAgainNextTick();
    } else if (MoveTo(soldier, act, place, Gait::kWalk)) {
      Finish(soldier, act);
    }
  }

  // It made the grenade ready behind the wall, and steps straight back there.
  static void ThrowIn(const Soldier& soldier, Actions& act, Memory& memory) {
    const Drill& drill = DrillOf(soldier);
    const std::optional<int> slot =
        StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, !drill.smokes);
    const Vec3 opening = soldier.regions().opening(drill.ways[0]).at;
    const std::optional<Vec3> velocity =
        slot ? FindToss(soldier,
                        {*slot, opening, soldier.mind.assignment.watch, memory.shelter.position})
             : std::nullopt;
    if (velocity) {
      act.Throw(*slot, *velocity);
      act.ClaimTurnToThrow(soldier.now());
    }
    memory.withdrawing = true;
    act.Halt();
    act.ThinkAgainNextTick();
  }

  float stop_meters_ = Number("stop_range");
  float withdraw_share_ = Number("withdraw_below");
  float reload_share_ = Number("reload_below");
};

SkillMaker Maker() { return MakeSkill<ClearRoom, Memory>; }

}  // namespace enfilade::clear_room_skill
