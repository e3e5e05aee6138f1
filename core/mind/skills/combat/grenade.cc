// grenade: throws a grenade at an enemy who hides or is held in place, or smoke when it is
// outgunned in the open.
#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/combat/arcs.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::grenade_skill {

struct Memory {
  Tick release_tick = kNever;  // kNever unless it is winding up.
  ThrowOrder order;
  Vec3 velocity{0};
  bool crouching = false;
  ENFILADE_FIELDS(Memory, (1, release_tick), (2, order), (3, velocity), (4, crouching));
};

// A chance to throw. If `order` is unset, `reason` says why there is none.
struct Occasion {
  std::string_view reason;
  std::optional<ThrowOrder> order;
};

// Friends this near share its fight, and would be blinded by its smoke.
constexpr float kSameFightMeters = 25;

int FightersNearby(const Soldier& soldier) {
  int fighters = 1;
  soldier.blackboard.ForEachNear(
      soldier.position(), kSameFightMeters, [&](const Teammate& teammate) {
        if (teammate.slot != soldier.self.slot && teammate.announcement.target != kNoTrack)
          ++fighters;
      });
  return fighters;
}

bool IsShotAtUnseen(const Soldier& soldier) {
  return !soldier.SeesTarget() && soldier.SecondsSince(soldier.mind.beliefs.ambushed_tick) < 2;
}

class UseGrenade : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (memory.release_tick != kNever) return Want("it is winding up");
    if (soldier.target == nullptr && !IsShotAtUnseen(soldier)) return Pass("it has no target");
    const bool due = soldier.IsDue(search_seconds_);
    constexpr std::string_view kNotDue = "its next search for an arc is not due";
    if (!due && soldier.why == nullptr) return Pass(kNotDue);
    const Occasion occasion = FindOccasion(soldier);
    if (!occasion.order) return Pass(occasion.reason);
    if (!FindArc(soldier, *occasion.order, arcs_per_search_)) return Pass("it has found no arc");
    // When no search is due, this line is reached only during an explanation.
    return due ? Want(occasion.reason) : Pass(kNotDue);
  }

  // Repeats the search of Wants, which has the same random numbers and so the same result.
  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    const std::optional<ThrowOrder> order = FindOccasion(soldier).order;
    const std::optional<Vec3> velocity =
        order ? FindArc(soldier, *order, arcs_per_search_) : std::nullopt;
    if (!velocity) return;
    const float eye_meters = soldier.self.eye.y - soldier.position().y;
    memory = {.release_tick = soldier.now() + soldier.rate().Period(windup_seconds_),
              .order = *order,
              .velocity = *velocity,
              .crouching = eye_meters < 0.99F * soldier.archetype.body.height_meters * kEyeShare};
    act.ClaimTurnToThrow(soldier.now());
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (memory.release_tick == kNever) Enter(soldier, act, memory);
    if (memory.release_tick == kNever) return;
    act.KeepPosition();
    act.SeeWith(Awareness::kCombat);
    act.Crouch(memory.crouching);
    act.LookTowards(FacingOf(Flat(memory.velocity)));

    const bool releasing = soldier.now() >= memory.release_tick;
    act.ThinkAgainBy(releasing ? soldier.now() + 1 : memory.release_tick);
    if (!releasing && soldier.why == nullptr) return;
    // It may have been jostled, and friends have moved.
    const bool sound = ConfirmArc(soldier, memory.order, memory.velocity);
    if (!releasing) return;
    if (!sound || HasSquadmateTheTurn(soldier, soldier.mind.throw_turn_tick)) {
      Exit(soldier, act, memory);
      return;
    }
    act.Throw(memory.order.grenade_slot, memory.velocity);
    memory = {};
  }

  // A throw that was broken off gives the turn back.
  void Exit(const Soldier& /*soldier*/, Actions& act, Memory& memory) const {
    if (memory.release_tick != kNever) act.ClaimTurnToThrow(kLongAgo);
    memory = {};
  }

 private:
  Occasion FindOccasion(const Soldier& soldier) const {
    Occasion occasion{"it has no target"};
    if (soldier.IsInFirefight()) {
      occasion = OccasionInFirefight(soldier);
    } else if (soldier.target != nullptr) {
      occasion = soldier.target->visible ? OccasionToScreen(soldier) : OccasionToFlush(soldier);
    }
    if (!occasion.order && soldier.IsInFirefight() && soldier.SeesTarget()) {
      if (const Occasion screen = OccasionToScreen(soldier); screen.order) occasion = screen;
    }
    if (!occasion.order && soldier.target == nullptr) occasion = OccasionToCross(soldier);
    if (!occasion.order) return occasion;
    const Tick since_turn = soldier.now() - soldier.mind.throw_turn_tick;
    if (!soldier.self.may_throw || since_turn < IntervalTicks(soldier))
      return {"it has just thrown one"};
    if (HasSquadmateTheTurn(soldier, soldier.now())) return {"its squad has just thrown one"};
    return occasion;
  }

  Tick IntervalTicks(const Soldier& soldier) const {
    const bool is_urgent =
        soldier.HoldsItsGround() || soldier.target == nullptr ||
        (soldier.IsInFirefight() && soldier.target->appearance.cover != CoverUse::kNone);
    return soldier.Ticks(is_urgent ? urgent_seconds_ : squad_seconds_);
  }

  // Its squad holds the enemy in place, so any of them will do: the freshest, with the most about
  // him.
  Occasion OccasionInFirefight(const Soldier& soldier) const {
    constexpr float kPlacedMeters = 3;
    constexpr float kBunchedMeters = 4;
    const std::optional<int> slot =
        StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, true);
    if (!slot) return {"it has no grenade with a blast"};
    const std::vector<Contact>& contacts = soldier.mind.beliefs.contacts;
    Occasion best{"no enemy whom it can place is within a safe throw"};
    float most = 0;
    for (const Contact& enemy : contacts) {
      const float age = soldier.SecondsSince(enemy.tick);
      if (enemy.track == kNoTrack ||
          age > (soldier.HoldsItsGround() ? stale_seconds_ / 2 : stale_seconds_) ||
          enemy.error_meters > kPlacedMeters ||
          FlatDistance(soldier.position(), enemy.position) > LongestThrowMeters(soldier, *slot))
        continue;
      const auto bunch = std::ranges::count_if(contacts, [&](const Contact& other) {
        return other.track != kNoTrack && Distance(other.position, enemy.position) < kBunchedMeters;
      });
      const float worth = static_cast<float>(bunch) + 1 / (1 + age);
      const ThrowOrder order{*slot, enemy.position, miss_meters_, margin_meters_};
      if (worth <= most ||
          NearnessToBursts(soldier.mind.projectiles, enemy.position, soldier.now()) > 0 ||
          EndangersFriend(soldier, order, enemy.position))
        continue;
      most = worth;
      best = {"its squad has an enemy held within a throw", order};
    }
    return best;
  }

  // Under fire from beyond its own range, and with nowhere to hide.
  Occasion OccasionToCross(const Soldier& soldier) const {
    constexpr float kAheadRadii = 2.5F;
    const Contact* shooter = soldier.mind.beliefs.Disturbance(soldier.mind.beliefs.ambushed_tick);
    const std::optional<int> slot =
        StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, false);
    if (shooter == nullptr || !slot || !soldier.armed()) return {"it has no target, and no smoke"};
    const Vec2 to_shooter = Flat(shooter->position - soldier.position());
    if (Length(to_shooter) < soldier.weapon().range_meters)
      return {"the shooter is too near for smoke"};
    if (FindHidingPlace(soldier, shooter->position, 2 * cover_at_hand_meters_))
      return {"it can hide, and needs no smoke"};
    const float radius =
        soldier.context.rules.ProjectileInSlot(soldier.archetype, *slot).smoke_meters;
    const NavPoint mark =
        soldier.Walk(soldier.here(), Normalized(to_shooter) * (kAheadRadii * radius)).end;
    return {"it has open ground to cross under fire, and wants smoke",
            ThrowOrder{*slot, mark.position, miss_meters_, margin_meters_}};
  }

  Occasion OccasionToFlush(const Soldier& soldier) const {
    const Contact& target = *soldier.target;
    const std::optional<int> slot =
        StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, true);
    if (!slot) return {"it has no grenade with a blast"};
    const Tick hidden = soldier.now() - target.tick;
    if (hidden < soldier.Ticks(hidden_seconds_)) return {"its target was in sight a moment ago"};
    if (hidden > soldier.Ticks(stale_seconds_)) return {"its target has been hidden for too long"};
    if (target.appearance.motion == Motion::kRunning && target.appearance.cover == CoverUse::kNone)
      return {"its target ran out of sight"};
    if (FlatDistance(soldier.position(), target.position) > LongestThrowMeters(soldier, *slot))
      return {"its target is beyond a throw"};
    if (std::ranges::any_of(soldier.mind.beliefs.contacts, &Contact::visible))
      return {"another enemy is in sight"};
    if (NearnessToBursts(soldier.mind.projectiles, target.position, soldier.now()) > 0)
      return {"a grenade is there already"};
    const ThrowOrder order{*slot, target.position, miss_meters_, margin_meters_};
    if (EndangersFriend(soldier, order, target.position))
      return {"it or a friend is too near its target"};
    return {"its target is hiding within a throw", order};
  }

  Occasion OccasionToScreen(const Soldier& soldier) const {
    if (soldier.now() - soldier.mind.beliefs.hurt_tick > soldier.Ticks(fresh_wound_seconds_))
      return {"its target is in sight"};
    const std::optional<int> slot =
        StockedSlot(soldier.context.rules, soldier.archetype, soldier.self, false);
    if (!slot) return {"its target is in sight, and it has no smoke"};
    const Position& position = soldier.mind.position;
    if (soldier.HoldsCover() &&
        Distance(soldier.position(), position.at.position) < cover_at_hand_meters_)
      return {"it has cover, and needs no smoke"};
    const Vec3 to_target = soldier.target->position - soldier.position();
    if (Length(to_target) < smoke_meters_) return {"its target is too near for smoke"};
    const auto enemies = std::ranges::count_if(soldier.mind.beliefs.contacts, &Contact::visible);
    if (static_cast<float>(enemies) < smoke_odds_ * static_cast<float>(FightersNearby(soldier)))
      return {"it is not outnumbered enough for smoke"};

    // Just ahead, where the cloud hides it from the widest angle.
    const float radius =
        soldier.context.rules.ProjectileInSlot(soldier.archetype, *slot).smoke_meters;
    const Vec2 ahead = Normalized(Flat(to_target)) * (radius + miss_meters_);
    const NavPoint mark = soldier.Walk(soldier.here(), ahead).end;
    return {"it is outgunned in the open, and wants smoke",
            ThrowOrder{*slot, mark.position, miss_meters_, margin_meters_}};
  }

  // If two take the squad's turn to throw in one tick, the first in the squad keeps it.
  bool HasSquadmateTheTurn(const Soldier& soldier, Tick own_turn) const {
    for (const Slot slot : soldier.squadmates()) {
      const Teammate* member = soldier.blackboard.Find(slot);
      if (member == nullptr || slot == soldier.self.slot) continue;
      const Tick turn = member->announcement.grenade_tick;
      const bool earlier = std::pair(turn, slot) < std::pair(own_turn, soldier.self.slot);
      if (earlier && own_turn - turn < IntervalTicks(soldier)) return true;
    }
    return false;
  }

  float hidden_seconds_ = Number("hidden_time");
  float stale_seconds_ = Number("stale_time");
  float search_seconds_ = Number("search_interval");
  float miss_meters_ = Number("max_miss");
  float margin_meters_ = Number("safety_margin");
  float windup_seconds_ = Number("windup_time");
  float squad_seconds_ = Number("squad_interval");
  float urgent_seconds_ = Number("urgent_interval");
  float smoke_meters_ = Number("smoke_min_range");
  float smoke_odds_ = Number("smoke_odds");
  int arcs_per_search_ = Count("arcs_per_search");
  float fresh_wound_seconds_ = Number("smoke_wound_time");
  float cover_at_hand_meters_ = Number("smoke_cover_range");
};

SkillMaker Maker() { return MakeSkill<UseGrenade, Memory>; }

}  // namespace enfilade::grenade_skill
