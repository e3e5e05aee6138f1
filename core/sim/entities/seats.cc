#include "core/sim/entities/seats.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/sim/entities/lifecycle.h"

namespace enfilade {
namespace {

bool HasSeats(const Rules& rules, FactionId faction) {
  return rules.mode && rules.mode->team_size > 0 && Contains(rules.sides, faction);
}

bool IsEscorted(const State& state, const Character& character) {
  return std::ranges::any_of(state.mode.objectives, [&](const Objective& objective) {
    return objective.setup.kind == ObjectiveKind::kEscort &&
           objective.setup.subject == character.name;
  });
}

// The bot that will be missed least, among the dead or the living as asked. One that a script
// spawned for a single life has no seat to give.
std::optional<Slot> BotToBench(const State& state, FactionId faction, bool prefers_dead) {
  const auto rank = [&](Slot slot) {
    const bool carries = std::ranges::any_of(
        state.mode.objectives,
        [&](const Objective& objective) { return objective.status.carrier.slot == slot; });
    const Body& body = state.world.bodies[slot];
    return std::tuple(body.alive() == prefers_dead, carries,
                      body.alive() && state.activities[slot].target.track != kNoTrack, ~slot);
  };
  std::optional<Slot> best;
  for (const Slot slot : state.roster.by_name) {
    const Character& character = state.roster.characters[slot];
    if (character.faction != faction || character.counts_as_player() ||
        character.respawn_ticks == kNever || IsEscorted(state, character))
      continue;
    if (!best || rank(slot) < rank(*best)) best = slot;
  }
  return best;
}

Handover HandoverOf(const Rules& rules, const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const auto full = static_cast<float>(rules.archetypes[body.archetype].health);
  return {.post = {body.traversal.active() ? body.traversal.landing : body.at, body.facing_degrees},
          .health_share = body.alive() ? static_cast<float>(body.health) / full : 0,
          .died_tick = body.life_tick};
}

}  // namespace

bool HasSeatFor(const Rules& rules, const State& state, FactionId faction) {
  if (!HasSeats(rules, faction)) return true;
  const auto players = std::ranges::count_if(state.roster.by_name, [&](Slot slot) {
    const Character& character = state.roster.characters[slot];
    return character.faction == faction && character.counts_as_player() && !character.is_puppet;
  });
  return players < rules.mode->team_size;
}

void SeatPlayer(const Model& model, Character player, const Departure* earlier, Placer& placer,
                State& state) {
  // Benching a bot adds to the departures, which would move this one.
  const std::optional<Departure> before =
      earlier != nullptr ? std::optional(*earlier) : std::nullopt;
  const bool has_died_this_round =
      before && before->died_tick != kNever && before->died_tick >= state.mode.round_tick;
  const std::optional<Slot> bot =
      HasSeats(model.rules, player.faction)
          ? BotToBench(state, player.faction, state.mode.respawning || has_died_this_round)
          : std::nullopt;
  // Where the dead stay dead, a seat must not bring a new life with it.
  std::optional<Handover> handover;
  if (bot && !state.mode.respawning) handover = HandoverOf(model.rules, state, *bot);
  if (bot) RemoveCharacter(model, *bot, state);
  const Slot slot =
      AddCharacter(model, std::move(player), placer, state, before ? &*before : nullptr, handover);
  if (bot) state.mode.bench.push_back({slot, state.roster.characters[*bot]});
}

void Unseat(const Model& model, Slot slot, Placer& placer, State& state) {
  const Handover handover = HandoverOf(model.rules, state, slot);
  RemoveCharacter(model, slot, state);
  std::vector<BenchedBot>& bench = state.mode.bench;
  const auto waiting = std::ranges::find(bench, slot, &BenchedBot::player);
  if (waiting == bench.end()) return;
  Character bot = std::move(waiting->bot);
  bench.erase(waiting);
  TakeNameFromPlayer(model.rules, bot.name, state);
  if (state.roster.Find(bot.name)) return;  // A script has spawned another in its place.

  // The seat went with the player, if that changed sides.
  if (const Character& player = state.roster.characters[slot]; bot.faction != player.faction) {
    bot.faction = player.faction;
    bot.home = player.home;
  }
  bot.removed_tick = kNever;
  bot.card = {};
  AddCharacter(model, std::move(bot), placer, state, /*earlier=*/nullptr, handover);
}

}  // namespace enfilade
