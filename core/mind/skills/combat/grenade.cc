#include "core/mind/skills/combat/grenade.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kThrowUrge = 0.95F;
constexpr float kFreshWoundSeconds = 1.5F;
// Friends this near share its fight, and would be blinded by its smoke.
constexpr float kSameFightMeters = 25;
// Cover this near is reached before smoke would spread.
constexpr float kCoverAtHandMeters = 8;

// The first kind that it still has, of those with a blast or of those with only smoke.
std::optional<int> StockedSlot(const Soldier& soldier, bool with_blast) {
  for (int slot = 0; slot < std::ssize(soldier.self.grenades); ++slot) {
    const GrenadeRules& kind = soldier.context.rules.grenades[soldier.archetype.grenades[slot]];
    if (soldier.self.grenades[slot] > 0 && (kind.blast_meters > 0) == with_blast) return slot;
  }
  return std::nullopt;
}

int FightersNearby(const Soldier& soldier) {
  int fighters = 1;
  soldier.blackboard.ForEachNear(
      soldier.position(), kSameFightMeters, [&](const Teammate& teammate) {
        if (teammate.slot != soldier.self.slot && teammate.announcement.target != kNoTrack)
          ++fighters;
      });
  return fighters;
}

}  // namespace

UseGrenade::UseGrenade(const SkillSettings& settings)
    : hidden_seconds_(settings.Number("hidden_time")),
      stale_seconds_(settings.Number("stale_time")),
      search_seconds_(settings.Number("search_interval")),
      arcs_per_search_(static_cast<int>(settings.Number("arcs_per_search"))),
      miss_meters_(settings.Number("max_miss")),
      margin_meters_(settings.Number("safety_margin")),
      windup_seconds_(settings.Number("windup_time")),
      squad_seconds_(settings.Number("squad_interval")),
      smoke_meters_(settings.Number("smoke_min_range")),
      smoke_odds_(settings.Number("smoke_odds")) {}

Bid UseGrenade::Wants(const Soldier& soldier, const Memory& memory) const {
  if (memory.release_tick != kNever) return {kThrowUrge, "it is winding up"};
  if (soldier.target == nullptr) return Pass("it has no target");
  const bool due = soldier.IsDue(search_seconds_);
  constexpr std::string_view kNotDue = "its next search for an arc is not due";
  if (!due && soldier.why == nullptr) return Pass(kNotDue);
  const Occasion occasion = FindOccasion(soldier);
  if (!occasion.order) return Pass(occasion.reason);
  if (!FindArc(soldier, *occasion.order, arcs_per_search_)) return Pass("it has found no arc");
  // Between searches, it has come this far only to be explained.
  return due ? Bid{kThrowUrge, occasion.reason} : Pass(kNotDue);
}

UseGrenade::Occasion UseGrenade::FindOccasion(const Soldier& soldier) const {
  const Occasion occasion =
      soldier.target->visible ? OccasionToScreen(soldier) : OccasionToFlush(soldier);
  if (!occasion.order) return occasion;
  const Tick since_turn = soldier.now() - soldier.mind.grenades.turn_tick;
  if (!soldier.self.may_throw || since_turn < soldier.Ticks(squad_seconds_))
    return {"it has just thrown one"};
  if (HasSquadmateTheTurn(soldier, soldier.now())) return {"its squad has just thrown one"};
  return occasion;
}

UseGrenade::Occasion UseGrenade::OccasionToFlush(const Soldier& soldier) const {
  const Contact& target = *soldier.target;
  const std::optional<int> slot = StockedSlot(soldier, true);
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
  if (NearnessToGrenades(soldier.mind.grenades, target.position, soldier.now()) > 0)
    return {"a grenade is there already"};
  const ThrowOrder order{*slot, target.position, miss_meters_, margin_meters_};
  if (EndangersFriend(soldier, order, target.position))
    return {"it or a friend is too near its target"};
  return {"its target is hiding within a throw", order};
}

UseGrenade::Occasion UseGrenade::OccasionToScreen(const Soldier& soldier) const {
  if (soldier.now() - soldier.mind.beliefs.hurt_tick > soldier.Ticks(kFreshWoundSeconds))
    return {"its target is in sight"};
  const std::optional<int> slot = StockedSlot(soldier, false);
  if (!slot) return {"its target is in sight, and it has no smoke"};
  const Position& position = soldier.mind.position;
  if (position.IsHeld(soldier.now()) && position.cover != kNoCover &&
      Distance(soldier.position(), position.at.position) < kCoverAtHandMeters)
    return {"it has cover, and needs no smoke"};
  const Vec3 to_target = soldier.target->position - soldier.position();
  if (Length(to_target) < smoke_meters_) return {"its target is too near for smoke"};
  const auto enemies = std::ranges::count_if(soldier.mind.beliefs.contacts, &Contact::visible);
  if (static_cast<float>(enemies) < smoke_odds_ * static_cast<float>(FightersNearby(soldier)))
    return {"it is not outnumbered enough for smoke"};

  // Just ahead, where the cloud hides it from the widest angle.
  const float radius =
      soldier.context.rules.grenades[soldier.archetype.grenades[*slot]].smoke_meters;
  const Vec2 ahead = Normalized(Flat(to_target)) * (radius + miss_meters_);
  const NavPoint mark = soldier.navmesh().Walk(soldier.here(), ahead, soldier.faction.overlay).end;
  return {"it is outgunned in the open, and wants smoke",
          ThrowOrder{*slot, mark.position, miss_meters_, margin_meters_}};
}

// Of two who take the turn in one tick, the first in the squad keeps it.
bool UseGrenade::HasSquadmateTheTurn(const Soldier& soldier, Tick own_turn) const {
  const StandingOrders& orders = soldier.mind.orders;
  for (Slot slot = orders.squad_begin; slot < orders.squad_begin + orders.squad_size; ++slot) {
    const Teammate* member = soldier.blackboard.Find(slot);
    if (member == nullptr || slot == soldier.self.slot) continue;
    const Tick turn = member->announcement.grenade_tick;
    const bool earlier = std::pair(turn, slot) < std::pair(own_turn, soldier.self.slot);
    if (earlier && own_turn - turn < soldier.Ticks(squad_seconds_)) return true;
  }
  return false;
}

// The search of Wants again, which has the same dice and so the same result.
void UseGrenade::Enter(Soldier& soldier, Memory& memory) const {
  const std::optional<ThrowOrder> order = FindOccasion(soldier).order;
  const std::optional<Vec3> velocity =
      order ? FindArc(soldier, *order, arcs_per_search_) : std::nullopt;
  if (!velocity) return;
  const float eye_meters = soldier.self.eye.y - soldier.position().y;
  memory = {.release_tick = soldier.now() + soldier.rate().Period(windup_seconds_),
            .order = *order,
            .velocity = *velocity,
            .crouching = eye_meters < 0.99F * soldier.archetype.body.height_meters * kEyeShare};
  soldier.mind.grenades.turn_tick = soldier.now();
}

void UseGrenade::Update(Soldier& soldier, Memory& memory) const {
  if (memory.release_tick == kNever) Enter(soldier, memory);
  if (memory.release_tick == kNever) return;
  KeepPosition(soldier);
  Intent& intent = soldier.intent;
  intent.awareness = Awareness::kCombat;
  intent.crouch = memory.crouching;
  LookTowards(soldier, FacingOf(Flat(memory.velocity)));

  const bool releasing = soldier.now() >= memory.release_tick;
  if (!releasing && soldier.why == nullptr) return;
  // It may have been jostled, and friends have moved.
  const bool sound = ConfirmArc(soldier, memory.order, memory.velocity);
  if (!releasing) return;
  if (!sound || HasSquadmateTheTurn(soldier, soldier.mind.grenades.turn_tick)) {
    Exit(soldier, memory);
    return;
  }
  intent.throw_grenade = true;
  intent.grenade_slot = memory.order.grenade_slot;
  intent.throw_velocity = memory.velocity;
  memory = {};
}

// A throw that was broken off gives the turn back.
void UseGrenade::Exit(Soldier& soldier, Memory& memory) const {
  if (memory.release_tick != kNever) soldier.mind.grenades.turn_tick = kLongAgo;
  memory = {};
}

}  // namespace enfilade
