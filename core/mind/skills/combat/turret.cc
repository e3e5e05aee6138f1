// turret: mans a mounted gun that bears on its target, and leaves it when flanked.

#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::turret_skill {

struct Memory {
  int turret = kNoTurret;
  Tick had_target_tick = 0;
  bool lost = false;  // It could not get there, or someone else did first
  ENFILADE_FIELDS(Memory, (1, turret), (2, had_target_tick), (3, lost));
};

constexpr float kFreshThreatSeconds = 1;

class ManTurret : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (memory.turret != kNoTurret) {
      if (memory.lost) return Pass("it could not get the gun");
      if (IsFlankedAt(soldier, soldier.context.rules.mission.turrets[memory.turret]))
        return Pass("it is flanked");
      if (soldier.SecondsSince(memory.had_target_tick) > wait_seconds_)
        return Pass("nobody has come into its arc");
      return Want("it has a mounted gun");
    }
    if (soldier.target == nullptr ||
        soldier.SecondsSince(soldier.target->tick) > kFreshThreatSeconds)
      return Pass("it has no fresh target");
    if (FindGun(soldier) == kNoTurret) return Pass("no free gun bears on its target");
    return Want("a mounted gun bears on its target");
  }

  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    memory = {FindGun(soldier), soldier.now()};
    act.ClaimPosition(soldier.context.ai.markup.turrets[memory.turret]);
  }

  // A reflex may have claimed another place.
  void Resume(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.ClaimPosition(soldier.context.ai.markup.turrets[memory.turret]);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    constexpr float kAtGunMeters = 0.5F;
    act.KeepPosition();
    act.SeeWith(Awareness::kCombat);
    if (soldier.SeesTarget()) memory.had_target_tick = soldier.now();
    const bool mounted = soldier.self.turret == memory.turret;
    if (mounted || act.ReachPosition(Gait::kRun, kAtGunMeters)) {
      act.Mount(memory.turret);
      act.LookTowards(soldier.context.rules.mission.turrets[memory.turret].facing_degrees);
    } else {
      memory.lost = !soldier.mind.navigator.under_way();
    }
    if (soldier.armed() && soldier.target != nullptr)
      act.Engage(*soldier.target, mounted ? soldier.Ticks(2) : 0);
  }

 private:
  bool IsFlankedAt(const Soldier& soldier, const TurretRules& turret) const {
    const Beliefs& beliefs = soldier.mind.beliefs;
    return std::ranges::any_of(beliefs.contacts, [&](const Contact& contact) {
      if (soldier.SecondsSince(contact.tick) > kFreshThreatSeconds ||
          turret.Bears(contact.position))
        return false;
      if (contact.track == kNoTrack) return contact.source == Source::kShotAt;
      return &contact == soldier.target ||
             Distance(contact.position, turret.at.position) < flanked_meters_;
    });
  }

  // The nearest free turret from which the soldier could fire on its target.
  int FindGun(const Soldier& soldier) const {
    const std::vector<TurretRules>& turrets = soldier.context.rules.mission.turrets;
    int best = kNoTurret;
    float least = range_meters_;
    for (int i = 0; i < std::ssize(turrets); ++i) {
      const Vec3 place = soldier.context.ai.markup.turrets[i].position;
      const float meters = Distance(place, soldier.position());
      if (meters > least || !turrets[i].Bears(soldier.target->position)) continue;
      if (!soldier.MayStandAt(place)) continue;
      if (IsFlankedAt(soldier, turrets[i]) || IsClaimedByFriend(soldier, place) ||
          !soldier.IsClear(Raised(place, kBakedEyeMeters), soldier.target->head()))
        continue;
      best = i;
      least = meters;
    }
    return best;
  }

  float range_meters_ = Number("range");
  float wait_seconds_ = Number("wait_time");
  float flanked_meters_ = Number("flanked_range");
};

SkillMaker Maker() { return MakeSkill<ManTurret, Memory>; }

}  // namespace enfilade::turret_skill
