#include "core/mind/skills/combat/turret.h"

#include "core/mind/positions/hiding.h"
#include "core/mind/soldier/ai_model.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kFlankedMeters = 12;
constexpr float kFreshThreatSeconds = 1;

bool IsFlankedAt(const Soldier& soldier, const TurretRules& turret) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  return std::ranges::any_of(beliefs.contacts, [&](const Contact& contact) {
    if (soldier.SecondsSince(contact.tick) > kFreshThreatSeconds || turret.Bears(contact.position))
      return false;
    if (contact.track == kNoTrack) return contact.source == Source::kShotAt;
    return &contact == soldier.target ||
           Distance(contact.position, turret.at.position) < kFlankedMeters;
  });
}

}  // namespace

ManTurret::ManTurret(const SkillSettings& settings)
    : range_meters_(settings.Number("range")), wait_seconds_(settings.Number("wait_time")) {}

// The nearest that is free, and from which it could fire on its target.
int ManTurret::FindGun(const Soldier& soldier) const {
  const std::vector<TurretRules>& turrets = soldier.context.rules.mission.turrets;
  int best = kNoTurret;
  float least = range_meters_;
  for (int i = 0; i < std::ssize(turrets); ++i) {
    const Vec3 place = soldier.context.ai.markup.turrets[i].position;
    const float meters = Distance(place, soldier.position());
    if (meters > least || !turrets[i].Bears(soldier.target->position)) continue;
    if (soldier.zone && !soldier.zone->Contains(place, kZoneMarginMeters)) continue;
    if (IsFlankedAt(soldier, turrets[i]) || IsClaimedByFriend(soldier, place) ||
        !soldier.IsClear(Raised(place, kBakedEyeMeters), soldier.target->head()))
      continue;
    best = i;
    least = meters;
  }
  return best;
}

Bid ManTurret::Wants(const Soldier& soldier, const Memory& memory) const {
  constexpr float kUrge = 0.92F;
  if (memory.turret != kNoTurret) {
    if (memory.lost) return Pass("it could not get the gun");
    if (IsFlankedAt(soldier, soldier.context.rules.mission.turrets[memory.turret]))
      return Pass("it is flanked");
    if (soldier.SecondsSince(memory.had_target_tick) > wait_seconds_)
      return Pass("nobody has come into its arc");
    return {kUrge, "it has a mounted gun"};
  }
  if (soldier.target == nullptr || soldier.SecondsSince(soldier.target->tick) > kFreshThreatSeconds)
    return Pass("it has no fresh target");
  if (FindGun(soldier) == kNoTurret) return Pass("no free gun bears on its target");
  return {kUrge, "a mounted gun bears on its target"};
}

void ManTurret::Enter(Soldier& soldier, Memory& memory) const {
  memory = {FindGun(soldier), soldier.now()};
  ClaimPosition(soldier, soldier.context.ai.markup.turrets[memory.turret]);
}

void ManTurret::Update(Soldier& soldier, Memory& memory) const {
  constexpr float kAtGunMeters = 0.5F;
  KeepPosition(soldier);
  soldier.intent.awareness = Awareness::kCombat;
  if (soldier.SeesTarget()) memory.had_target_tick = soldier.now();
  const bool mounted = soldier.self.turret == memory.turret;
  if (mounted || ReachPosition(soldier, Gait::kRun, kAtGunMeters)) {
    soldier.intent.turret = memory.turret;
    LookTowards(soldier, soldier.context.rules.mission.turrets[memory.turret].facing_degrees);
  } else {
    memory.lost = !soldier.mind.navigator.under_way();
  }
  if (soldier.armed() && soldier.target != nullptr)
    Engage(soldier, *soldier.target, mounted ? soldier.Ticks(2) : 0);
}

}  // namespace enfilade
