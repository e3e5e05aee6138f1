// flee: hides from enemies that it cannot fight, and moves on when they come near.

#include "core/mind/positions/refuge.h"
#include "core/mind/skills/skill.h"

namespace enfilade::flee_skill {

struct Memory {
  Tick next_check = 0;
  bool hidden = false;  // Its position is a refuge, and not just a way to run
  ENFILADE_FIELDS(Memory, (1, next_check), (2, hidden));
};

constexpr float kRefugeCheckSeconds = 0.5F;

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

class Flee : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Mind& mind = soldier.mind;
    if (mind.orders.fleeing) return Want("it has been told to flee");
    if (IsTargetOutOfReach(soldier)) return Want("it cannot reach its attacker");
    const bool helpless = !soldier.armed() && !soldier.HasSkillIn(soldier.context.ai.strike_skills);
    const bool wounded = static_cast<float>(soldier.self.health) <
                         below_health_ * static_cast<float>(soldier.archetype.health);
    if (!helpless && !wounded) return Pass("it can fight");
    if (!IsInDanger(soldier)) return Fade("it knows of no danger");
    // It would rather fetch rounds, if it knows of any.
    constexpr float kUrgeWithNoRounds = 0.9F;
    if (helpless && !soldier.self.magazines.empty())
      return Want("it has no rounds left", kUrgeWithNoRounds);
    return Want(helpless ? "it has nothing to fight with" : "it is badly hurt");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.KeepPosition();

    act.SeeWith(Awareness::kCombat);
    const RefugeSearch search(soldier, radius_meters_, keep_away_meters_);
    const std::optional<Vec3> threat = search.NearestThreat(soldier.position());
    const bool due = soldier.now() >= memory.next_check || !soldier.mind.position.chosen;
    if (due) memory.next_check = soldier.now() + soldier.Ticks(kRefugeCheckSeconds);
    if (due && !(memory.hidden && IsRefugeGood(soldier, search))) {
      // The search would only offer the place that it has just failed to get to.
      const bool failed = soldier.mind.navigator.progress == Progress::kFailed;
      const std::optional<NavPoint> refuge = failed ? std::nullopt : search.Find();
      if (!soldier.mind.navigator.under_way()) act.Halt();
      memory.hidden = refuge.has_value();
      if (refuge) {
        act.ClaimPosition(*refuge);
      } else {
        act.TakePosition(threat ? AwayFrom(soldier, *threat) : soldier.here(), kNoCover);
      }
    } else if (soldier.why != nullptr) {
      search.Find();  // Only for the explanation.
    }

    if (!act.ReachPosition(Gait::kRun, 0.6F)) {
      act.IgnoreGlances();
      return;
    }
    act.Crouch();
    if (threat) act.LookAt(Raised(*threat, kBakedEyeMeters));
  }

 private:
  // Of the ways that it could run straight, the one that ends farthest from the threat.
  NavPoint AwayFrom(const Soldier& soldier, Vec3 threat) const {
    const float away = FacingOf(Flat(soldier.position() - threat));
    NavPoint best = soldier.here();
    for (const float degrees : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F}) {
      const Vec2 run = FacingDirection(away + degrees) * bolt_meters_;
      const NavPoint end = IntoZone(soldier, soldier.Walk(soldier.here(), run).end);
      if (Distance(end.position, threat) > Distance(best.position, threat)) best = end;
    }
    return best;
  }

  bool IsInDanger(const Soldier& soldier) const {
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

  float radius_meters_ = Number("radius");
  float keep_away_meters_ = Number("keep_away");
  float calm_seconds_ = Number("calm_time");
  float below_health_ = Number("below_health");
  float bolt_meters_ = Number("bolt_distance");
};

SkillMaker Maker() { return MakeSkill<Flee, Memory>; }

}  // namespace enfilade::flee_skill
