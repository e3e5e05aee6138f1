#include "core/io/stored/checkpoint.h"

#include <algorithm>
#include <ranges>

#include "core/base/status.h"
#include "core/mind/arbiter/decide.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/scratch.h"
#include "core/sim/tuning.h"

namespace enfilade {
namespace {

NavPoint OnNewGround(const Model& model, Vec3 position) {
  const Navmesh& navmesh = model.level->navmesh();
  for (const float meters : {2.0F, 50.0F}) {
    if (const std::optional<NavPoint> ground = navmesh.Nearest(position, meters)) return *ground;
  }
  return model.level->landmarks().front().point;
}

void ReplantOrder(const Model& model, Order& order) {
  if (order.kind == OrderKind::kNone) return;
  const NavPoint goal = OnNewGround(model, order.goal);
  order.goal = goal.position;
  order.polygon = goal.poly;
}

void ReplantMind(const Model& model, const Body& body, Mind& mind) {
  Mind old = std::move(mind);
  ReplantOrder(model, old.duty.order);
  old.post.at = OnNewGround(model, old.post.at.position);
  if (old.task.kind == TaskKind::kMoveTo)
    old.task.goal = OnNewGround(model, old.task.goal.position);
  mind = NewMind(model.playbook, body.archetype, old.duty, old.post);
  mind.order_done = old.order_done;
  mind.beliefs = old.beliefs;
  mind.grenades = old.grenades;
  mind.task = old.task;
  RefreshSkills(model.playbook, mind);
}

void ReplantCharacter(const Model& model, Slot slot, State& state) {
  Character& character = state.roster.characters[slot];
  character.home.at = OnNewGround(model, character.home.at.position);
  ReplantOrder(model, character.duty.order);

  Body& body = state.world.bodies[slot];
  const Vec3 position = body.traversal.active() ? body.traversal.landing.position : body.position();
  body.at = OnNewGround(model, position);
  if (body.is_puppet) body.at.position = position;
  body.traversal = {};
  body.shelter = {};
  ReplantMind(model, body, state.minds[slot]);
  if (!body.is_player) state.intents[slot] = {.facing_degrees = body.facing_degrees};
  state.notices[slot] = {.destination = body.at};
}

void ReplantFactions(const Model& model, State& state) {
  const size_t factions = model.rules.factions.size();
  state.tracks.resize(factions);
  state.scores.resize(factions);
  state.factions.resize(factions);
  for (FactionMind& faction : state.factions) {
    faction.searched_ticks.assign(model.level->landmarks().size(), kLongAgo);
    faction.overlay = OverlayOf(model.blocker_sites, faction.overlay.standing);
  }
  state.world.overlay = OverlayOf(model.blocker_sites, state.world.overlay.standing);
  if (state.world.blockers.size() == model.rules.blockers.size()) return;
  state.world.blockers.clear();
  SetUpBlockers(model, state);
}

bool HasItsCharacters(const Rules& rules, const State& state) {
  const auto is_known = [&](const auto& one) {
    return one.archetype < rules.archetypes.size() && one.faction < rules.factions.size();
  };
  return state.roster.characters.size() == state.slots() &&
         state.world.guns.size() == state.slots() &&
         std::ranges::all_of(state.world.bodies, is_known) &&
         std::ranges::all_of(state.roster.characters, is_known);
}

}  // namespace

absl::Status PatchMoment(std::span<const std::string> sets, Moment& moment) {
  if (sets.empty()) return absl::OkStatus();
  const Model& base = *moment.model;
  State& state = moment.state;
  Scratch before;
  Scratch after;
  const Model& untouched = LiveModel(base, state, before);
  ASSIGN_OR_RETURN(state.mission.tuning, WithSettings(base, state.mission.tuning, sets));
  Refit(untouched, LiveModel(base, state, after), state);
  return absl::OkStatus();
}

bool FitsItsModel(const Moment& moment) {
  const State& state = moment.state;
  const Model& model = *moment.model;
  const auto all_are = [](size_t size, const auto&... lists) {
    return ((lists.size() == size) && ...);
  };
  const auto knows_level = [&](const FactionMind& faction) {
    return faction.searched_ticks.size() == model.level->landmarks().size();
  };
  return HasItsCharacters(model.rules, state) &&
         all_are(state.slots(), state.eyes, state.minds, state.intents, state.notices) &&
         all_are(model.rules.factions.size(), state.tracks, state.factions, state.scores) &&
         all_are(model.rules.blockers.size(), state.world.blockers) &&
         all_are(model.rules.mission.triggers.size(), state.mission.triggers) &&
         state.zones.size() >= model.rules.zones.size() &&
         std::ranges::all_of(state.factions, knows_level);
}

absl::Status Replant(Moment& moment) {
  State& state = moment.state;
  Scratch scratch;
  const Model& model = LiveModel(*moment.model, state, scratch);
  if (!HasItsCharacters(model.rules, state))
    return BadInput("its characters do not fit its definitions");

  for (Slot slot = state.minds.size(); slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    state.minds.push_back({.duty = character.duty, .post = character.home});
  }
  state.eyes.resize(state.slots());
  state.intents.resize(state.slots());
  state.notices.resize(state.slots());
  state.mission.triggers.resize(model.rules.mission.triggers.size());
  for (const ZoneRules& zone : model.rules.zones | std::views::drop(state.zones.size()))
    state.zones.push_back({zone.name, zone.shape, zone.follow});
  // Such an event names a link by its place among those that the old bake found.
  std::erase_if(state.events,
                [](const Event& event) { return event.kind == EventKind::kLinkTaken; });

  ReplantFactions(model, state);
  for (Slot slot = 0; slot < state.slots(); ++slot) ReplantCharacter(model, slot, state);
  for (Squad& squad : state.squads)
    squad = {.begin = squad.begin, .size = squad.size, .leader = squad.leader};
  return absl::OkStatus();
}

}  // namespace enfilade
