#include "core/sim/views/views.h"

#include <algorithm>
#include <tuple>

#include "core/base/trig.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/tick/scripting.h"

namespace enfilade {
namespace {

// `items` are PlacedItems or KnownItems.
std::vector<ItemView> ViewThoseThere(const Rules& rules, const auto& items, Tick now) {
  std::vector<ItemView> views;
  for (const auto& one : items) {
    if (!one.IsThere(now)) continue;
    const Item& item = one.item;
    views.push_back({item.dropped() ? std::nullopt : std::optional(item.pickup),
                     rules.SuppliesOf(item.pickup, item.weapon).weapon, item.position});
  }
  return views;
}

}  // namespace

void ViewCharacters(const Model& model, const State& state, std::vector<CharacterView>& out) {
  out.clear();
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (!state.roster.characters[slot].removed()) out.push_back(ViewCharacter(model, state, slot));
  }
}

CharacterView ViewCharacter(const Model& model, const State& state, Slot slot) {
  const Character& character = state.roster.characters[slot];
  const Body& body = state.world.bodies[slot];
  const Gun& gun = state.world.guns[slot];
  const SkillId skill = body.alive() ? state.minds[slot].arbiter.running : kNoSkill;
  return {.id = character.id,
          .slot = slot,
          .name = character.name,
          .faction = body.faction,
          .archetype = body.archetype,
          .is_player = body.is_player,
          .alive = body.alive(),
          .present = body.life != Life::kAbsent,
          .position = body.position(),
          .velocity = body.velocity,
          .facing_degrees = body.facing_degrees,
          .pitch_degrees = body.pitch_degrees,
          .stance = body.stance,
          .health = body.health,
          .weapon = gun.armed() ? std::optional(gun.magazine().weapon) : std::nullopt,
          .action = body.action,
          .action_tick = body.action_tick,
          .skill = model.ai.names[skill],
          .skill_place = model.ai.places[skill],
          .animation = AnimationOf(model.rules, model.animations, character, body),
          .parts = character.parts};
}

PlayerView ViewPlayer(const Model& model, const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const Gun& gun = state.world.guns[slot];
  PlayerView view{.polygon = body.at.poly,
                  .last_input = state.intents[slot].sequence,
                  .weapon_slot = gun.held,
                  .roll_direction = body.roll_direction,
                  .roll_timer = body.roll_timer,
                  .respawn_tick = RespawnTick(state, slot),
                  .bloom_degrees = gun.bloom_degrees,
                  .ticks_to_drawn = gun.ticks_to_drawn};
  if (const int lives = state.roster.characters[slot].lives; lives != kEndlessLives)
    view.lives = lives;
  if (body.life == Life::kDowned)
    view.bleed_out_tick = body.life_tick + model.rules.archetypes[body.archetype].downed_ticks;
  view.grenades.assign(gun.pouch.counts.begin(), gun.pouch.counts.end());
  for (const Magazine& magazine : gun.magazines) {
    view.ammunition.push_back({magazine.weapon, magazine.loaded, magazine.reserve});
  }
  return view;
}

std::vector<BeliefView> ViewBeliefs(const Model& model, const State& state, FactionId faction) {
  const TickRate rate = model.rules.rate;
  std::vector<BeliefView> beliefs;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive() || body.faction != faction) continue;
    const VisionRules& vision = model.rules.archetypes[body.archetype].vision;
    for (const Contact& contact : state.minds[slot].beliefs.contacts) {
      if (contact.track == kNoTrack) continue;
      beliefs.push_back({.track = contact.track,
                         .faction = contact.appearance.faction,
                         .position = contact.position,
                         .facing_degrees = FacingOf(contact.appearance.heading),
                         .stance = contact.appearance.stance,
                         .uncertainty_meters = UncertaintyMeters(contact, vision, rate, state.tick),
                         .age_seconds = rate.Seconds(state.tick - contact.tick),
                         .visible = contact.visible});
    }
  }
  std::ranges::stable_sort(beliefs, {}, [](const BeliefView& belief) {
    return std::tuple(belief.track, belief.age_seconds);
  });
  const auto stale = std::ranges::unique(beliefs, {}, &BeliefView::track);
  beliefs.erase(stale.begin(), stale.end());
  return beliefs;
}

std::vector<ItemView> ViewItems(const Model& model, const State& state) {
  return ViewThoseThere(model.rules, state.world.items, state.tick);
}

std::vector<ItemView> ViewBelievedItems(const Model& model, const State& state, FactionId faction) {
  return ViewThoseThere(model.rules, state.factions[faction].items, state.tick);
}

MatchView ViewMatch(const Model& model, const State& state) {
  MatchView view{.tick = state.tick,
                 .seed = state.seed,
                 .ended = state.outcome.ended,
                 .captions = state.mission.captions,
                 .players_awaited = PlayersAwaited(model.rules, state)};
  if (state.mission.stage == MissionStage::kRunning) view.start_tick = state.mission.start_tick;
  if (state.outcome.winner != Outcome::kNobody)
    view.winner = model.rules.factions[state.outcome.winner].name;
  for (const Score& score : state.scores) {
    view.scores.push_back(
        {score.alive, score.deaths, score.kills, score.shots, score.hits, score.points});
  }
  return view;
}

std::optional<Slot> FindCharacter(const State& state, std::string_view name) {
  return state.roster.Find(name);
}

}  // namespace enfilade
