// Everything that a mind may see or touch while it decides. The truth about others is not here.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/agent/self.h"
#include "core/base/random.h"
#include "core/defs/rules/rules.h"
#include "core/level/flight.h"
#include "core/level/level.h"
#include "core/level/links.h"
#include "core/mind/beliefs/blackboard.h"
#include "core/mind/soldier/ai_model.h"
#include "core/mind/soldier/explanation.h"
#include "core/mind/soldier/requests.h"
#include "core/mind/state/activity.h"
#include "core/mind/state/commander.h"
#include "core/mind/state/mind.h"
#include "core/mind/state/squad.h"

namespace enfilade {

struct Workspace;

// Goals keep this far inside the edge, so that a jostle does not put the soldier outside.
inline constexpr float kZoneMarginMeters = 0.4F;

// What all minds share.
struct MindContext {
  const Rules& rules;
  const Level& level;
  const CoverMap& covers;
  const std::vector<Link>& links;
  const AiModel& ai;
  std::span<const Zone> zones;
  std::span<const Squad> squads;
  uint32_t seed;
  Tick now;
};

// One soldier as it knows itself. Nothing that is saved can be changed through this.
struct Soldier {
  const MindContext& context;
  const ArchetypeRules& archetype;
  const BehaviorRules& behavior;
  const Self& self;
  const Blackboard& blackboard;
  const FactionMind& faction;
  const Mind& mind;
  const Activity& activity;
  const Intent& intent;  // As far as it has been decided in this tick.
  Workspace& workspace;
  Explanation* why = nullptr;  // Set only while the soldier is being explained.

  const Contact* target = nullptr;
  std::optional<Cylinder> zone;
  bool was_wary = false;   // It saw with the combat cones in the last tick.
  Tick last_turn = 0;      // When it last thought; or while it only acts, the last tick.
  bool reviewing = false;  // It thinks out of turn, only to be explained, and makes no new choice.
  // The feet of the neutrals in its view, while it has a target or aims.
  std::span<const Vec3> neutrals;
  const CommanderOrder* order = nullptr;  // Null unless it has one from its commander.

  Tick now() const { return context.now; }
  TickRate rate() const { return context.rules.rate; }
  Tick Ticks(float seconds) const { return rate().Ticks(seconds); }
  // True once a period, at the first chance.
  bool IsDue(float period_seconds) const { return IsDueEvery(rate().Period(period_seconds)); }
  bool IsDueEvery(Tick period) const { return last_turn < now() - (now() + self.slot) % period; }
  // Whether something happened since it last thought.
  bool IsNews(Tick tick) const { return tick > last_turn; }
  Random Dice(Purpose purpose) const { return {context.seed, self.slot, now(), purpose}; }

  const Navmesh& navmesh() const { return context.level.navmesh(); }
  const Terrain& terrain() const { return context.level.terrain(); }
  const RegionMap& regions() const { return context.level.regions(); }
  RegionId region() const { return regions().RegionOf(here()); }
  const CoverMap& covers() const { return context.covers; }
  // With the blockers that it believes in.
  Airspace airspace() const { return {context.rules, context.level, faction.overlay}; }

  // Tests a line of sight against the level and the believed blockers, and ignores bodies.
  bool IsClear(Vec3 from, Vec3 to) const {
    return !context.level.bvh().Occluded(from, to) && !faction.overlay.Hides(from, to);
  }
  // From 0 to 1: how fast the soldier is moving away from `place`. 0 if that is within 2 m.
  float TurningBack(Vec3 place) const {
    const Vec2 way = Flat(place - position());
    const float speed = std::max(archetype.body.run_speed, 0.1F);
    return LengthSquared(way) < 4 ? 0 : Clamp01(-Dot(self.velocity, Normalized(way)) / speed);
  }
  bool CanWalk(NavPoint from, Vec3 to) const {
    return CanWalkStraight(navmesh(), from, to, faction.overlay);
  }

  WalkResult Walk(NavPoint from, Vec2 way) const {
    return navmesh().Walk(from, way, faction.overlay);
  }
  NavPoint Slide(NavPoint from, Vec2 way) const {
    return navmesh().Slide(from, way, faction.overlay);
  }
  PointId PointNear(NavPoint at) const {
    return terrain().PointNear(navmesh(), at, faction.overlay);
  }
  // Whether it can get to that island by links, and would not be trapped there.
  bool MayGoToIsland(int island) const {
    return context.ai.islands.IsOpenTo(navmesh().IslandOf(self.polygon), island);
  }
  bool MayTake(LinkId id) const {
    const Link& link = context.links[id];
    const bool failed = now() < mind.navigator.failed_links_until &&
                        std::ranges::count(mind.navigator.failed_links, id) > 0;
    return !failed && link.Allows(archetype) && link.IsOpen(context.rules, faction.overlay);
  }
  bool MayStandAt(Vec3 place) const { return !zone || zone->Contains(place, kZoneMarginMeters); }
  float RunSeconds(float meters) const { return meters / std::max(archetype.body.run_speed, 0.1F); }

  const Vec3& position() const { return self.position; }
  NavPoint here() const { return {self.position, self.polygon}; }
  // It has a weapon, and rounds for one.
  bool armed() const { return self.weapon_skill != nullptr; }
  const Magazine& magazine() const { return self.magazines[self.held]; }
  const WeaponRules& weapon() const { return context.rules.weapons[magazine().weapon]; }
  // Whether less than this share of the magazine is loaded.
  bool IsMagazineBelow(float share) const {
    return static_cast<float>(self.rounds) < share * static_cast<float>(weapon().magazine);
  }
  bool tracks_aim() const {
    return armed() && context.rules.TrackingOf(archetype, *self.weapon_skill) != nullptr;
  }
  const SquadTactics& tactics() const { return context.ai.archetypes[mind.archetype].tactics; }
  const TargetingRules& targeting() const {
    return mind.orders.targeting < 0 ? archetype.targeting
                                     : context.rules.targetings[mind.orders.targeting];
  }
  // The members of the soldier's squad, itself included. Empty if it has no squad.
  std::span<const Slot> squadmates() const {
    return mind.orders.squad == kNoSquad ? std::span<const Slot>()
                                         : context.squads[mind.orders.squad].members;
  }
  bool HasSkillIn(SkillSet skills) const { return (mind.arbiter.allowed & skills) != 0; }
  bool HoldsCover() const { return mind.position.chosen && mind.position.cover != kNoCover; }
  bool IsInFirefight() const {
    return mind.orders.squad != kNoSquad && mind.fire_orders.in_firefight &&
           context.squads[mind.orders.squad].firefight.is_on;
  }
  // Without the upper hand, its squad lets the enemy come, and moves only by plan.
  bool HoldsItsGround() const { return IsInFirefight() && !mind.fire_orders.upper_hand; }
  bool SeesTarget() const { return target != nullptr && target->visible; }
  float SecondsSince(Tick tick) const { return rate().Seconds(now() - tick); }
};

// A Soldier that can be written to. Services and the arbiter get this, and skills never do.
struct MutableSoldier : Soldier {
  Mind& mind;
  Activity& activity;
  Intent& intent;
  Announcement& announcement;
  Requests& requests;
  std::vector<Event>& events;

  bool looking = false;          // The skill has said where to look.
  bool ignores_glances = false;  // While set, sounds and glimpses do not turn the head.
  bool gives_up_target = false;  // The target is forgotten once the skill has had its turn.

  // Its next thought comes no later than `tick`, if that is yet to come.
  void ThinkAgainBy(Tick tick) {
    if (tick > now()) activity.next_thought = std::min(activity.next_thought, tick);
  }
  void Report(Happening what) { events.push_back({self.slot, std::move(what)}); }
};

}  // namespace enfilade
