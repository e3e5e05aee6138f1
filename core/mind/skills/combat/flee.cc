#include "core/mind/skills/combat/flee.h"

#include "core/mind/positions/refuge.h"
#include "core/mind/soldier/ai_model.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kRefugeCheckSeconds = 0.5F;
constexpr float kShakenSeconds = 3;

// Of the ways that it could run straight, the one that ends farthest from the threat.
NavPoint AwayFrom(const Soldier& soldier, Vec3 threat) {
  constexpr float kBoltMeters = 10;
  const float away = FacingOf(Flat(soldier.position() - threat));
  NavPoint best = soldier.here();
  for (const float degrees : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F}) {
    const Vec2 run = FacingDirection(away + degrees) * kBoltMeters;
    const NavPoint end =
        IntoZone(soldier, soldier.navmesh().Walk(soldier.here(), run, soldier.faction.overlay).end);
    if (Distance(end.position, threat) > Distance(best.position, threat)) best = end;
  }
  return best;
}

bool IsRefugeGood(const Soldier& soldier, const RefugeSearch& search) {
  const Position& position = soldier.mind.position;
  const Navigator& navigator = soldier.mind.navigator;
  const auto is_too_near = [&](const NavPoint& point) {
    return search.IsTooNearOnTheWay(point.position);
  };
  constexpr float kDisplacedMeters = 3;
  const bool displaced = navigator.progress == Progress::kArrived &&
                         Distance(soldier.position(), position.at.position) > kDisplacedMeters;
  return position.chosen && navigator.progress != Progress::kFailed && !displaced &&
         search.FaultOf(position.at.position).empty() &&
         std::ranges::none_of(navigator.waypoints, is_too_near);
}

}  // namespace

Flee::Flee(const SkillSettings& settings)
    : radius_meters_(settings.Number("radius")),
      keep_away_meters_(settings.Number("keep_away")),
      calm_seconds_(settings.Number("calm_time")),
      below_health_(settings.Number("below_health")) {}

bool Flee::IsInDanger(const Soldier& soldier) const {
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (soldier.SecondsSince(std::max(beliefs.hurt_tick, beliefs.shot_at_tick)) < calm_seconds_)
    return true;
  return std::ranges::any_of(beliefs.contacts, [&](const Contact& contact) {
    // Gunfire counts, if it is not far off. A glimpse or a footstep does not.
    const bool gunfire = contact.source == Source::kHeard &&
                         soldier.SecondsSince(beliefs.gunfire_tick) < calm_seconds_ &&
                         Distance(contact.position, soldier.position()) < 2 * radius_meters_;
    return (contact.track != kNoTrack || gunfire) &&
           soldier.SecondsSince(contact.tick) < calm_seconds_;
  });
}

Bid Flee::Wants(const Soldier& soldier, const Memory& memory) const {
  const Mind& mind = soldier.mind;
  if (mind.orders.fleeing) return {1, "it has been told to flee"};
  if (IsTargetOutOfReach(soldier)) return {1, "it cannot reach its attacker"};
  const bool helpless =
      !soldier.armed() && (mind.arbiter.allowed & soldier.context.ai.strike_skills) == 0;
  const bool wounded = static_cast<float>(soldier.self.health) <
                       below_health_ * static_cast<float>(soldier.archetype.health);
  if (!helpless && !wounded) return Pass("it can fight");
  // Or it would stop at the edge of the danger, and walk straight back in.
  const bool shaken =
      soldier.SecondsSince(memory.danger_tick) < std::min(kShakenSeconds, calm_seconds_);
  if (!shaken && !IsInDanger(soldier)) return Pass("it knows of no danger");
  return {1, helpless ? "it has nothing to fight with" : "it is badly hurt"};
}

void Flee::Update(Soldier& soldier, Memory& memory) const {
  KeepPosition(soldier);
  if (IsInDanger(soldier)) memory.danger_tick = soldier.now();
  soldier.intent.awareness = Awareness::kCombat;
  const RefugeSearch search(soldier, radius_meters_, keep_away_meters_);
  const std::optional<Vec3> threat = search.NearestThreat(soldier.position());
  const bool due = soldier.now() >= memory.next_check || !soldier.mind.position.chosen;
  if (due) memory.next_check = soldier.now() + soldier.Ticks(kRefugeCheckSeconds);
  if (due && !(memory.hidden && IsRefugeGood(soldier, search))) {
    // The search would only offer the place that it has just failed to get to.
    const bool failed = soldier.mind.navigator.progress == Progress::kFailed;
    const std::optional<NavPoint> refuge = failed ? std::nullopt : search.Find();
    if (!soldier.mind.navigator.under_way()) Halt(soldier.mind.navigator);
    memory.hidden = refuge.has_value();
    if (refuge) {
      ClaimPosition(soldier, *refuge);
    } else {
      TakePosition(soldier, threat ? AwayFrom(soldier, *threat) : soldier.here(), kNoCover);
    }
  } else if (soldier.why != nullptr) {
    search.Find();  // Only for the record.
  }

  if (!ReachPosition(soldier, Gait::kRun, 0.6F)) {
    soldier.ignores_glances = true;
    return;
  }
  soldier.intent.crouch = true;
  if (threat) LookAt(soldier, Raised(*threat, kBakedEyeMeters));
}

}  // namespace enfilade
