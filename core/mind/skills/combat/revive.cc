#include "core/mind/skills/combat/revive.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

ReviveFriend::ReviveFriend(const SkillSettings& settings)
    : range_meters_(settings.Number("range")), danger_meters_(settings.Number("danger_range")) {}

// The nearest to whom no friend is going.
std::optional<NavPoint> ReviveFriend::FindPatient(const Soldier& soldier) const {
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
    if (taken) continue;
    nearest = at;
    least = meters;
  }
  return nearest;
}

Bid ReviveFriend::Wants(const Soldier& soldier, const Memory& memory) const {
  const std::vector<NavPoint>& downed = soldier.blackboard.downed();
  if (downed.empty()) return Pass("no friend is down");
  if (soldier.SeesTarget() &&
      Distance(soldier.position(), soldier.target->position) < danger_meters_)
    return Pass("an enemy is too close to ignore");
  if (memory.lost) return Pass("it cannot get there first");
  const bool has_patient = memory.patient.poly != kNoPoly;
  const bool needed =
      has_patient ? std::ranges::count(downed, memory.patient.position, &NavPoint::position) > 0
                  : FindPatient(soldier).has_value();
  return needed ? Bid{0.96F, "a friend is down"} : Pass("no friend in range needs it");
}

void ReviveFriend::Enter(Soldier& soldier, Memory& memory) const {
  memory = {FindPatient(soldier).value_or(soldier.here())};
  ClaimPosition(soldier, memory.patient);
}

void ReviveFriend::Update(Soldier& soldier, Memory& memory) const {
  constexpr float kBesideMeters = 1.2F;
  KeepPosition(soldier);
  soldier.intent.awareness = Awareness::kCombat;
  if (Distance(soldier.position(), memory.patient.position) < kBesideMeters &&
      soldier.CanWalk(soldier.here(), memory.patient.position)) {
    Halt(soldier.mind.navigator);
    soldier.intent.crouch = true;
    soldier.intent.revive = true;
    return;
  }
  ReachPosition(soldier, Gait::kRun, 0);
  memory.lost = !soldier.mind.navigator.under_way();
  if (soldier.armed() && soldier.SeesTarget()) Engage(soldier, *soldier.target, 0);
}

}  // namespace enfilade
