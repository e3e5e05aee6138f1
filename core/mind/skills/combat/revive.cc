// revive: goes to a downed friend, and helps him up.

#include "core/mind/skills/skill.h"

namespace enfilade::revive_skill {

struct Memory {
  NavPoint patient;
  bool lost = false;  // It could not get there, or someone else is going
  ENFILADE_FIELDS(Memory, (1, patient), (2, lost));
};

class ReviveFriend : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    const std::vector<NavPoint>& downed = soldier.blackboard.downed();
    if (downed.empty()) return Pass("no friend is down");
    if (soldier.SeesTarget() &&
        Distance(soldier.position(), soldier.target->position) < danger_meters_)
      return Pass("an enemy is too close to ignore");
    if (memory.lost) return Pass("it cannot get there first");
    const bool has_patient = memory.patient.poly != kNoPoly;
    if (has_patient && IsUnderAGun(soldier, memory.patient.position) &&
        soldier.IsNews(soldier.mind.beliefs.hurt_tick))
      return Pass("it was hit, and its friend lies under an enemy's gun");
    const bool needed =
        has_patient ? std::ranges::count(downed, memory.patient.position, &NavPoint::position) > 0
                    : FindPatient(soldier).has_value();
    return needed ? Want("a friend is down")
                  : Pass("no friend in range needs it, and can be reached in safety");
  }

  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    memory = {FindPatient(soldier).value_or(soldier.here())};
    act.ClaimPosition(memory.patient);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    constexpr float kBesideMeters = 1.2F;
    act.KeepPosition();
    act.SeeWith(Awareness::kCombat);
    if (Distance(soldier.position(), memory.patient.position) < kBesideMeters &&
        soldier.CanWalk(soldier.here(), memory.patient.position)) {
      act.Halt();
      act.Crouch();
      act.HelpUp();
      return;
    }
    act.ReachPosition(Gait::kRun, 0);
    memory.lost = !soldier.mind.navigator.under_way();
    if (soldier.armed() && soldier.SeesTarget()) act.Engage(*soldier.target);
  }

 private:
  // Whether one who knelt there would be in sight of an enemy who was about a moment ago.
  bool IsUnderAGun(const Soldier& soldier, Vec3 place) const {
    constexpr float kStillThereSeconds = 3;
    return std::ranges::any_of(soldier.mind.beliefs.contacts, [&](const Contact& enemy) {
      return (enemy.track != kNoTrack || enemy.source == Source::kShotAt ||
              enemy.source == Source::kHeard) &&
             soldier.SecondsSince(enemy.tick) < kStillThereSeconds &&
             Distance(enemy.position, place) < exposure_meters_ &&
             soldier.IsClear(Raised(enemy.position, kBakedEyeMeters),
                             Raised(place, kBakedCrouchedHeadMeters));
    });
  }

  // The nearest downed friend to whom nobody else is going, and whom no enemy can fire on.
  std::optional<NavPoint> FindPatient(const Soldier& soldier) const {
    std::optional<NavPoint> nearest;
    float least = range_meters_;
    for (const NavPoint& at : soldier.blackboard.downed()) {
      const float meters = Distance(at.position, soldier.position());
      if (meters > least || (soldier.zone && !soldier.zone->Contains(at.position))) continue;
      bool taken = false;
      soldier.blackboard.ForEachNear(at.position, range_meters_, [&](const Teammate& teammate) {
        taken = taken || (teammate.slot != soldier.self.slot &&
                          teammate.announcement.destination.position == at.position);
      });
      if (taken || IsUnderAGun(soldier, at.position)) continue;
      nearest = at;
      least = meters;
    }
    return nearest;
  }

  float range_meters_ = Number("range");
  float danger_meters_ = Number("danger_range");
  float exposure_meters_ = Number("exposure_range");
};

SkillMaker Maker() { return MakeSkill<ReviveFriend, Memory>; }

}  // namespace enfilade::revive_skill
