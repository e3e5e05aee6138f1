// suppress: keeps a hidden enemy down, by firing at the places where he could show himself.

#include "core/mind/combat/firing_places.h"
#include "core/mind/skills/skill.h"

namespace enfilade::suppress_skill {

struct Memory {
  FiringPlaces places;  // Empty unless it is running.
  Vec3 threat{0};

  ENFILADE_FIELDS(Memory, (1, places), (2, threat));
};

constexpr float kSuppressLookSeconds = 0.5F;

// Whether a friend has announced that it is moving against the same enemy.
bool IsCoveringAFriend(const Soldier& soldier) {
  if (soldier.mind.assignment.role == Role::kCover) return true;
  constexpr float kOnTheMoveMeters = 4;
  bool moving = false;
  soldier.blackboard.ForEachTargeting(soldier.target->track, [&](const Teammate& teammate) {
    moving = moving || (teammate.slot != soldier.self.slot &&
                        Distance(teammate.at.position, teammate.announcement.destination.position) >
                            kOnTheMoveMeters);
  });
  return moving;
}

class Suppress : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
    const Contact& target = *soldier.target;
    if (soldier.self.pinned) return Pass("it is pinned");
    if (soldier.self.reloading || IsLow(soldier)) return Pass("its magazine is low");
    if (soldier.mind.navigator.under_way() && soldier.mind.arbiter.band == Band::kCombat)
      return Pass("it is moving to a new position");
    if (target.visible) return Fade("its target is in sight");
    if (target.error_meters > spread_meters_) return Pass("it is too unsure where its target is");

    const float age_seconds = soldier.SecondsSince(target.tick);
    const bool fresh = age_seconds < fire_seconds_;
    if (!fresh && (age_seconds > covering_seconds_ || !IsCoveringAFriend(soldier)))
      return Pass("its target has been hidden for too long");
    if (memory.places.empty()) {
      const bool reachable =
          soldier.IsDue(kSuppressLookSeconds) && !soldier.activity.fire_control.lane_blocked &&
          Distance(soldier.position(), target.position) < soldier.weapon().range_meters &&
          !FindFiringPlaces(soldier, target.position, spread_meters_).empty();
      if (!reachable) return Pass("it has found no place to fire at");
    }
    return Want(fresh ? "its target has gone to ground" : "it is covering a friend's move");
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    memory.threat = soldier.target->position;
    memory.places = FindFiringPlaces(soldier, memory.threat, spread_meters_);
  }

  void Resume(const Soldier& soldier, Actions& act, Memory& memory) const {
    Enter(soldier, act, memory);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.KeepPosition();
    if (soldier.target->visible) {
      act.Engage(*soldier.target);
      return;
    }
    if (Distance(memory.threat, soldier.target->position) > 1) Enter(soldier, act, memory);
    if (memory.places.empty()) return;
    if (soldier.why != nullptr)
      soldier.why->suppressing.assign(memory.places.begin(), memory.places.end());

    // Every other turn goes to the likeliest place.
    const Tick turn =
        (soldier.now() - soldier.mind.arbiter.since) / soldier.rate().Period(place_seconds_);
    const size_t others = memory.places.size() - 1;
    const Vec3 place = memory.places[turn % 2 == 0 || others == 0 ? 0 : 1 + turn / 2 % others];
    if (act.FireAt(place, "suppressing")) return;
    memory.places.clear();
    act.ThinkAgainNextTick();
  }

  // The target is down, so this is the time to reload.
  void Exit(const Soldier& soldier, Actions& act, Memory& /*memory*/) const {
    if (soldier.armed() && IsLow(soldier) && !soldier.SeesTarget()) act.Reload();
  }

 private:
  // It keeps enough rounds for when the target shows, and its last magazine for that alone.
  bool IsLow(const Soldier& soldier) const {
    return soldier.IsMagazineBelow(reserve_share_) || soldier.magazine().reserve == 0;
  }

  float fire_seconds_ = Number("fire_time");
  float covering_seconds_ = Number("covering_time");
  float spread_meters_ = Number("spread");
  float reserve_share_ = Number("reserve");
  float place_seconds_ = Number("dwell_time");
};

SkillMaker Maker() { return MakeSkill<Suppress, Memory>; }

}  // namespace enfilade::suppress_skill
