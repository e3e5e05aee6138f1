#include "core/sim/views/explain.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include <absl/strings/str_cat.h>

#include "core/base/status.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/navmap.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/sequences.h"
#include "core/sim/tick/step.h"
#include "core/sim/tuning.h"
#include "core/sim/views/explain_commander.h"
#include "core/world/weapons/tracked_aim.h"

namespace enfilade {
namespace {

// The truth behind a track, which only an explanation may look up.
std::optional<Slot> SlotBehind(const State& state, FactionId faction, Track track) {
  const std::optional<BodyId> id = state.tracks[faction].BodyOf(track);
  if (!id || state.world.bodies[id->slot].generation != id->generation) return std::nullopt;
  return id->slot;
}

template <typename Score>
void SetScore(float score, const std::vector<Term>& terms, std::string_view rejection, Score& out) {
  out.set_score(score);
  out.set_rejection(std::string(rejection));
  for (const Term& term : terms) {
    v1::ScoreTerm& message = *out.add_terms();
    message.set_name(std::string(term.name));
    message.set_value(term.value);
  }
}

void SetCone(const ConeRules& cone, v1::SightCone& out) {
  out.set_horizontal_angle(cone.horizontal_degrees);
  out.set_vertical_angle(cone.vertical_degrees);
  out.set_range(cone.range_meters);
}

void ExplainSight(const Model& model, const State& state, Slot slot, v1::Sight& out) {
  const Body& body = state.world.bodies[slot];
  const Awareness awareness = state.intents[slot].awareness;
  const ConePair& cones = ConesFor(model.rules.archetypes[body.archetype].vision, awareness);
  out.set_awareness(std::string(NameOf(awareness)));
  SetPoint(body.eye(), *out.mutable_eye());
  SetCone(cones.direct, *out.mutable_direct());
  SetCone(cones.peripheral, *out.mutable_peripheral());
  for (const SightTimer& timer : state.eyes[slot].AllTimers()) {
    v1::VisionTimer& message = *out.add_timers();
    message.set_character(state.roster.characters[timer.body.slot].name);
    message.set_direct(timer.direct);
    message.set_peripheral(timer.peripheral);
  }
}

void ExplainBeliefs(const Model& model, const State& state, Slot slot, v1::Explanation& out) {
  const Body& body = state.world.bodies[slot];
  const TickRate rate = model.rules.rate;
  const VisionRules& vision = model.rules.archetypes[body.archetype].vision;
  for (const Contact& contact : state.minds[slot].beliefs.contacts) {
    v1::Belief& belief = *out.add_beliefs();
    belief.set_track(contact.track);
    belief.set_source(std::string(NameOf(contact.source)));
    belief.set_visible(contact.visible);
    SetPoint(contact.position, *belief.mutable_position());
    belief.set_uncertainty(UncertaintyMeters(contact, vision, rate, state.tick));
    belief.set_age(rate.Seconds(state.tick - contact.tick));

    const std::optional<Slot> truth = SlotBehind(state, body.faction, contact.track);
    if (!truth) continue;
    belief.set_character(state.roster.characters[*truth].name);
    const Body& other = state.world.bodies[*truth];
    if (other.alive()) SetPoint(other.position(), *belief.mutable_true_position());
  }
}

void ExplainChoices(const Model& model, const State& state, Slot slot, Explanation why,
                    v1::Explanation& out) {
  for (const BidRecord& record : why.bids) {
    v1::SkillBid& bid = *out.add_bids();
    bid.set_skill(model.ai.names[record.skill]);
    bid.set_band(std::string(NameOf(record.band)));
    bid.set_urge(record.urge);
    bid.set_reason(std::string(record.reason));
  }

  const auto rank = [](const auto& record) {
    return std::pair(record.rejection.empty(), record.score);
  };
  std::ranges::stable_sort(why.targets, std::greater(), rank);
  for (const TargetRecord& record : why.targets) {
    v1::TargetScore& target = *out.add_targets();
    target.set_track(record.track);
    if (const auto truth = SlotBehind(state, state.world.bodies[slot].faction, record.track)) {
      target.set_character(state.roster.characters[*truth].name);
    }
    SetScore(record.score, record.terms, record.rejection, target);
  }

  std::ranges::stable_sort(why.positions, std::greater(), rank);
  for (const PositionRecord& record : why.positions) {
    v1::PositionScore& position = *out.add_positions();
    SetPoint(record.position, *position.mutable_position());
    position.set_chosen(record.chosen);
    SetScore(record.score, record.terms, record.rejection, position);
  }
  out.set_trigger(std::string(why.trigger));
  for (const Vec3 point : why.prediction) SetPoint(point, *out.add_prediction());
  for (const Vec3 point : why.suppressing) SetPoint(point, *out.add_suppressing());
}

void ExplainRoute(const Model& model, const State& state, Slot slot, v1::RoutePlan& out) {
  const Navigator& navigator = state.minds[slot].navigator;
  out.set_tactical(!navigator.waypoints.empty());
  out.set_progress(std::string(ProgressName(navigator)));
  for (const Vec3 point :
       RouteAhead(*model.level, model.links, state.world.bodies[slot].at, navigator)) {
    SetPoint(point, *out.add_points());
  }
}

void ExplainNavmap(const NavmapRecord& record, v1::Navmap& out) {
  constexpr std::string_view kLetters = "#.o";  // In the order of NavmapCell.
  SetPoint(record.center, *out.mutable_center());
  out.set_cell_size(Navmap::kCellMeters);
  for (size_t i = 0; i < record.cells.size(); ++i) {
    if (i % Navmap::kSide == 0) out.add_rows();
    out.mutable_rows()->rbegin()->push_back(kLetters[static_cast<int>(record.cells[i])]);
  }
  for (const Vec3 point : std::views::reverse(record.way)) SetPoint(point, *out.add_way());
}

void ExplainGrenades(const Model& model, const State& state, Slot slot, const Explanation& why,
                     v1::Explanation& out) {
  for (const KnownProjectile& known : state.minds[slot].projectiles.known) {
    if (!known.IsLive(state.tick)) continue;
    v1::GrenadeBelief& belief = *out.add_grenades();
    belief.set_grenade(model.rules.projectiles[known.percept.kind].name);
    belief.set_source(std::string(NameOf(known.percept.source)));
    SetPoint(known.burst, *belief.mutable_position());
    belief.set_blast_radius(known.blast_meters);
  }
  for (const ArcRecord& record : why.arcs) {
    v1::GrenadeArc& arc = *out.add_arcs();
    for (const Vec3 point : record.points) SetPoint(point, *arc.add_points());
    arc.set_rejection(std::string(record.rejection));
  }
}

void ExplainGun(const Rules& rules, const State& state, Slot slot, const Explanation& why,
                v1::Explanation& out) {
  const Gun& gun = state.world.guns[slot];
  for (size_t i = 0; i < gun.magazines.size(); ++i) {
    const Magazine& magazine = gun.magazines[i];
    v1::WeaponScore& weapon = *out.add_weapons();
    weapon.set_weapon(rules.weapons[magazine.weapon].name);
    weapon.set_held(i == gun.held);
    weapon.set_loaded(magazine.loaded);
    if (!magazine.endless()) weapon.set_reserve(magazine.reserve);
    if (i >= why.weapons.size()) continue;
    weapon.set_score(why.weapons[i].score);
    weapon.set_rejection(std::string(why.weapons[i].rejection));
  }

  const Body& body = state.world.bodies[slot];
  const Intent& intent = state.intents[slot];
  if (!intent.aim) return;
  SetPoint(intent.aim_point, *out.mutable_aim_point());
  if (TrackingOf(rules, body, gun) == nullptr) return;
  const Vec3 view = ViewDirection(body.facing_degrees, body.pitch_degrees);
  SetPoint(body.eye() + view * Distance(body.eye(), intent.aim_point), *out.mutable_view_point());
}

void ExplainItems(const Rules& rules, std::vector<ItemRecord> records, v1::Explanation& out) {
  std::ranges::stable_sort(records, std::greater(), [](const ItemRecord& record) {
    return std::pair(record.rejection.empty(), record.score);
  });
  for (const ItemRecord& record : records) {
    const Item& item = record.item;
    v1::ItemScore& score = *out.add_items();
    score.set_item(item.dropped() ? rules.weapons[item.weapon].name
                                  : rules.pickups[item.pickup].name);
    SetPoint(item.position, *score.mutable_position());
    SetScore(record.score, record.terms, record.rejection, score);
  }
}

void ExplainZone(const State& state, const Mind& mind, v1::ZoneShape& out) {
  const Zone& zone = state.zones[mind.orders.zone];
  const bool riding = !zone.follow.empty() && mind.zone_belief.zone == mind.orders.zone;
  out.set_name(zone.name);
  SetPoint(riding ? mind.zone_belief.base : zone.shape.base, *out.mutable_at());
  out.set_radius(zone.shape.radius_meters);
  out.set_height(zone.shape.height_meters);
}

void ExplainOrders(const State& state, Slot slot, v1::Explanation& out) {
  if (const Task& task = state.minds[slot].task; task.running())
    out.set_task(std::string(NameOf(task.kind)) + (task.watchful ? " (watchful)" : ""));
  const Sequence* sequence = SequenceOf(state, slot);
  if (sequence == nullptr) return;
  const bool on_condition = sequence->awaits == Sequence::Awaits::kCondition;
  out.set_sequence(absl::StrCat(sequence->name, sequence->name.empty() ? "" : ": ", "step ",
                                sequence->steps_begun, " of ", sequence->steps.size(),
                                on_condition ? ", waiting until " + sequence->condition : ""));
}

void ExplainSquad(const State& state, const Squad& squad, v1::SquadPlan& out) {
  out.set_maneuver(std::string(NameOf(squad.plan.maneuver)));
  out.set_reason(squad.plan.reason);
  if (squad.leader != kNoSlot) out.set_leader(state.roster.characters[squad.leader].name);
  for (const Vec3 point : squad.plan.route) SetPoint(point, *out.add_route());
  for (const Slot slot : squad.members) {
    const Mind& mind = state.minds[slot];
    if (!state.world.bodies[slot].alive()) continue;
    const Assignment& assignment = mind.assignment;
    v1::SquadMember& member = *out.add_members();
    member.set_name(state.roster.characters[slot].name);
    member.set_role(std::string(NameOf(assignment.role)));
    SetPoint(state.world.bodies[slot].position(), *member.mutable_position());
    if (assignment.place.exists()) SetPoint(assignment.place.at.position, *member.mutable_place());
    if (assignment.has_watch()) SetPoint(assignment.watch, *member.mutable_watch());
    if (!squad.firefight.is_on || !mind.fire_orders.in_firefight || assignment.role != Role::kNone)
      continue;
    member.set_role(std::string(NameOf(mind.fire_orders)));
    if (mind.position.chosen) SetPoint(mind.position.at.position, *member.mutable_place());
    if (mind.fire_orders.pins) SetPoint(mind.fire_orders.mark, *member.mutable_watch());
  }
}

}  // namespace

absl::StatusOr<v1::Explanation> Explain(const Model& model, State state, const std::string& name,
                                        Executor& executor) {
  Scratch scratch;
  const Model& live = LiveModel(model, state, scratch);
  if (const absl::StatusOr<FactionId> faction = FactionNamed(live.rules, name);
      faction.ok() && !state.roster.Find(name))
    return ExplainCommander(live, *faction, state);
  ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state, name));
  const Body& body = state.world.bodies[slot];
  if (body.is_player) return BadInput("'%s' is a player, and has no mind to explain", name);
  if (!body.alive())
    return absl::FailedPreconditionError("'" + name +
                                         (body.in_play() ? "' is downed" : "' is dead"));

  v1::Explanation out;
  out.set_tick(state.tick);
  out.set_name(name);

  Explanation why;
  ThinkAhead({live, state, scratch, executor, {slot, &why}});

  Mind& mind = state.minds[slot];
  mind.beliefs.Refresh(state.activities[slot].target);
  out.set_skill(live.ai.names[mind.arbiter.running]);
  if (const SkillId waiting = mind.arbiter.suspended.skill; waiting != kNoSkill)
    out.set_suspended(live.ai.names[waiting]);
  out.set_reason(mind.arbiter.reason);
  out.set_target(mind.target.track);
  out.set_combat_behavior(live.rules.behaviors[mind.orders.behavior].name);
  out.set_difficulty(live.rules.difficulties[body.difficulty].name);
  if (mind.orders.zone != kNoZone) ExplainZone(state, mind, *out.mutable_zone());
  if (mind.orders.squad != kNoSquad)
    ExplainSquad(state, state.squads[mind.orders.squad], *out.mutable_squad());
  ExplainOrders(state, slot, out);
  if (state.commanders[body.faction].OrderFor(slot) != nullptr)
    *out.mutable_order() = ExplainOrder(state, slot);
  out.set_suppression(body.under_fire.suppression);
  out.set_pinned(body.under_fire.pinned);
  ExplainSight(live, state, slot, *out.mutable_sight());
  ExplainBeliefs(live, state, slot, out);
  if (!why.navmap.cells.empty()) ExplainNavmap(why.navmap, *out.mutable_navmap());
  ExplainGrenades(live, state, slot, why, out);
  ExplainGun(live.rules, state, slot, why, out);
  ExplainItems(live.rules, why.items, out);
  ExplainChoices(live, state, slot, std::move(why), out);
  ExplainRoute(live, state, slot, *out.mutable_route());
  return out;
}

}  // namespace enfilade
