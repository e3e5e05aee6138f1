#include "core/sim/entities/lifecycle.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/trig.h"
#include "core/mind/arbiter/decide.h"
#include "core/sim/entities/bases.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/bystanders.h"
#include "core/sim/entities/items.h"
#include "core/sim/entities/objective_setup.h"
#include "core/sim/entities/outcome.h"
#include "core/sim/entities/squads.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"
#include "core/world/bodies/damage.h"
#include "core/world/bodies/movement.h"
#include "core/world/projectiles/throwing.h"
#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

void FitToRoster(State& state) {
  const size_t slots = state.roster.characters.size();
  state.world.bodies.resize(slots);
  state.world.guns.resize(slots);
  state.eyes.resize(slots);
  state.minds.resize(slots);
  state.activities.resize(slots);
  state.intents.resize(slots);
  state.announcements.resize(slots);
}

Body NewBody(const Model& model, const Character& character, const Body& old, Tick now) {
  const ArchetypeRules& archetype = model.rules.archetypes[character.archetype];
  return {.life = Life::kAlive,
          .faction = character.faction,
          .is_player = character.is_player,
          .stands_in = character.stands_in,
          .is_puppet = character.is_puppet,
          .archetype = character.archetype,
          .generation = old.generation + 1,
          .difficulty = DifficultyOf(model.ai, character.archetype, character.orders),
          .height_meters = archetype.body.height_meters,
          .radius_meters = archetype.body.radius_meters,
          .action_tick = now,
          .life_tick = now,
          .health = archetype.health};
}

void BeginBody(const Model& model, Slot slot, const Base& place, Placer& placer, State& state) {
  Character& character = state.roster.characters[slot];
  const Body& old = state.world.bodies[slot];
  if (character.archetype != old.archetype && old.generation > 0)
    character.orders.behavior = model.rules.archetypes[character.archetype].behavior;
  Body body = NewBody(model, character, old, state.tick);
  Face(place.facing_degrees, body);
  Random dice(state.seed, slot, state.tick, "spawn");
  body.at = placer.Place(slot, body.radius_meters, place.at, place.radius_meters, dice);

  Commander& commander = state.commanders[body.faction];
  if (slot < commander.orders.size()) commander.orders[slot] = {};
  commander.next_thought =
      std::min(commander.next_thought, state.tick + model.rules.rate.think_period());
  state.world.bodies[slot] = body;
  ++state.scores[body.faction].alive;
  state.events.push_back({slot, SpawnedEvent{body.position()}});
}

// The rest of a new life, which touches no other slot.
void BeginGunAndMind(const Model& model, Slot slot, State& state) {
  const Character& character = state.roster.characters[slot];
  const Body& body = state.world.bodies[slot];
  state.world.guns[slot] =
      NewGun(model.rules, model.rules.archetypes[body.archetype], body.is_player);
  state.world.guns[slot].pouch = NewPouch(model.rules, model.rules.archetypes[body.archetype]);
  state.eyes[slot].ClearTimers();
  if (slot < state.world.views.size()) state.world.views[slot] = {};
  state.activities[slot] = {};
  StandingOrders orders = character.orders;
  orders.broken_skills = state.minds[slot].orders.broken_skills;
  state.minds[slot] = NewMind(model.ai, body.archetype, orders, {body.at, body.facing_degrees});
  state.intents[slot] = {.facing_degrees = body.facing_degrees,
                         .sequence = state.intents[slot].sequence};
  state.announcements[slot] = {.destination = body.at};
}

// All that the members of a spawn have in common.
Character MemberOf(const SpawnRules& spawn, const SpawnSite& site) {
  Character member{.name = spawn.name,
                   .group = spawn.name,
                   .faction = spawn.faction,
                   .archetype = spawn.archetype,
                   .home = {site.at, spawn.facing_degrees.value_or(0)},
                   .home_radius_meters = spawn.radius_meters,
                   .respawn_ticks = spawn.respawn_ticks.value_or(kNever),
                   .orders = {.patrol = spawn.patrol.value_or(-1),
                              .zone = spawn.zone.value_or(kNoZone),
                              .pack = spawn.pack.value_or(Acting::kNoPack),
                              .group_size = spawn.count},
                   .lives = spawn.lives.value_or(kEndlessLives)};
  if (site.goal) {
    const OrderKind kind = spawn.pulls_back ? OrderKind::kPullBack : OrderKind::kAdvance;
    member.orders.order = {kind, 1, site.goal->position, site.goal->poly};
    const Vec2 way = Flat(site.goal->position - site.at.position);
    member.home.facing_degrees =
        spawn.facing_degrees.value_or(FacingOf(spawn.pulls_back ? -way : way));
  }
  return member;
}

void EnrollSpawn(const Model& model, size_t index, const Placer& placer, State& state) {
  const SpawnRules& spawn = model.rules.spawns[index];
  const SpawnSite& site = model.spawn_sites[index];
  Character member = MemberOf(spawn, site);
  member.orders.behavior = model.rules.archetypes[spawn.archetype].behavior;
  std::vector<Slot> squad;
  for (int number = 0; number < spawn.count; ++number) {
    const auto slot = static_cast<Slot>(state.roster.characters.size());
    if (number % spawn.squad_size == 0 && spawn.squad_size > 1) {
      // A squad has a small home of its own, somewhere within the spawn.
      const float squad_meters = 1.5F + std::sqrt(static_cast<float>(spawn.squad_size));
      Random dice(state.seed, slot, 0, "squad");
      member.home_radius_meters = std::min(spawn.radius_meters, squad_meters);
      member.home.at = placer.Around(site.at, spawn.radius_meters - squad_meters, dice);
    }
    if (spawn.numbered) member.name = spawn.name + "." + std::to_string(number + 1);
    member.orders.group_index = number;
    Character& enrolled = state.roster.characters[state.roster.Append(member)];
    enrolled.parts = PickParts(model.rules, enrolled, state.seed);
    ++state.scores[spawn.faction].standing;
    squad.push_back(slot);
    if (std::ssize(squad) == spawn.squad_size || number + 1 == spawn.count)
      AddSquad(std::exchange(squad, {}), state);
  }
}

void BeginLivesFrom(Slot first, const Model& model, Placer& placer, State& state) {
  state.roster.SortNames();
  FitToRoster(state);
  for (Slot slot = first; slot < state.slots(); ++slot)
    BeginLifeAt(model, slot, HomeOf(model, state, slot), placer, state);
}

void ShareOutTurns(const std::string& group, State& state) {
  const std::vector<Slot> members = state.roster.Resolve(group);
  for (int index = 0; index < std::ssize(members); ++index) {
    for (StandingOrders* orders :
         {&state.roster.characters[members[index]].orders, &state.minds[members[index]].orders}) {
      orders->group_index = index;
      orders->group_size = static_cast<int>(members.size());
    }
  }
}

// Takes back the fresh life that a newcomer has just been given.
void TakeLifeBack(Slot slot, Tick died_tick, State& state) {
  Body& body = state.world.bodies[slot];
  if (!body.alive()) return;
  state.events.pop_back();  // Removes the event of its spawning.
  body.life = Life::kAbsent;
  body.life_tick = std::min(died_tick, state.tick);
  body.health = 0;
  Score& score = state.scores[body.faction];
  --score.alive;
  if (!IsStanding(state, slot)) --score.standing;
}

void CarryOnFrom(const Departure& earlier, Slot slot, State& state) {
  Character& character = state.roster.characters[slot];
  Body& body = state.world.bodies[slot];
  if (character.lives != kEndlessLives && earlier.lives != kEndlessLives) {
    character.lives = std::min(character.lives, earlier.lives);
    if (earlier.health > 0) body.health = std::min(body.health, earlier.health);
  }
  const bool died_this_round =
      earlier.died_tick != kNever && earlier.died_tick >= state.mode.round_tick;
  const bool waits = died_this_round && (!state.mode.respawning ||
                                         state.tick - earlier.died_tick < character.respawn_ticks);
  if (character.lives == 0 || waits) TakeLifeBack(slot, earlier.died_tick, state);
}

void CarryOnFrom(const Handover& handover, Slot slot, State& state) {
  Body& body = state.world.bodies[slot];
  if (handover.health_share == 0) TakeLifeBack(slot, handover.died_tick, state);
  const auto health =
      static_cast<int>(std::ceil(static_cast<float>(body.health) * handover.health_share));
  body.health = std::min(body.health, health);
}

// In a mode, the figures of one who leaves are kept.
void PutScorecardAside(const Character& character, ModeState& mode) {
  constexpr size_t kMostAbsent = 4096;
  if (mode.absent.size() == kMostAbsent) mode.absent.erase(mode.absent.begin());
  mode.absent.push_back({character.name, character.faction, character.is_player, character.card});
}

void TakeScorecardBack(Character& character, ModeState& mode) {
  const auto own = std::ranges::find_if(mode.absent, [&](const AbsentScorecard& absent) {
    return absent.name == character.name && absent.faction == character.faction;
  });
  if (own == mode.absent.end()) return;
  character.card = own->card;
  mode.absent.erase(own);
}

// A grenade can still kill in the tick in which its thrower leaves.
Scorecard& CardOf(Slot slot, State& state) {
  Character& character = state.roster.characters[slot];
  for (AbsentScorecard& absent : state.mode.absent) {
    if (character.removed() && absent.name == character.name && absent.faction == character.faction)
      return absent.card;
  }
  return character.card;
}

void SetUpMode(const Model& model, State& state) {
  state.commanders.resize(model.rules.factions.size());
  if (model.rules.mode) state.mode.briefings.resize(model.rules.factions.size());
  state.mode.script_state = model.mode_script.first_state;
  for (const ObjectiveSetup& setup : model.objectives) {
    state.mode.objectives.push_back({setup});
    PutObjectiveInPlace(static_cast<int>(state.mode.objectives.size()) - 1, state);
  }
}

// The faction learns what the victim believed: where its target was, or else which way it faced.
void NoteDeathAtDoorway(const Model& model, Slot victim, State& state) {
  constexpr float kAheadMeters = 5;
  const Body& body = state.world.bodies[victim];
  if (body.is_puppet) return;
  const Contact& target = state.activities[victim].target;
  const Vec3 threat = target.track != kNoTrack
                          ? target.position
                          : body.position() + Lift(body.heading * kAheadMeters);
  state.factions[body.faction].rooms.NoteDeath(model.level->regions(), body.at, threat,
                                               target.track, state.tick);
}

}  // namespace

State NewState(const Model& model, uint32_t seed) {
  const Rules& rules = model.rules;
  State state{.seed = seed};
  state.tracks.resize(rules.factions.size());
  state.scores.resize(rules.factions.size());
  const std::vector<Tick> never_searched(model.level->landmarks().size(), kLongAgo);
  state.factions.resize(rules.factions.size(), {.searched_ticks = never_searched});
  SetUpBlockers(model, state);
  SetUpItems(model, state);
  SetUpMode(model, state);

  BodyIndex nobody;
  nobody.Build(rules, {}, 0);
  const WorldContext context{rules, *model.level, model.covers, state.world, nobody, seed, 0};
  Placer placer(context);
  for (size_t i = 0; i < rules.spawns.size(); ++i) {
    if (rules.spawns[i].active) EnrollSpawn(model, i, placer, state);
  }
  for (const ZoneRules& zone : rules.zones)
    state.zones.push_back({zone.name, zone.shape, zone.follow});
  BeginLivesFrom(0, model, placer, state);
  state.events.clear();
  if (rules.mission.script || rules.mode || rules.mission.start_when_players > 0)
    state.mission.stage = MissionStage::kWaiting;
  state.mission.script_state = model.script.first_state;
  state.mission.triggers.resize(rules.mission.triggers.size());
  state.outcome.contested = IsContested(rules, state);
  return state;
}

void BeginLifeAt(const Model& model, Slot slot, const Base& place, Placer& placer, State& state) {
  BeginBody(model, slot, place, placer, state);
  BeginGunAndMind(model, slot, state);
}

void RecountSurvivors(State& state) {
  for (Score& score : state.scores) score.alive = score.standing = 0;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    Score& score = state.scores[state.roster.characters[slot].faction];
    score.alive += state.world.bodies[slot].in_play() ? 1 : 0;
    score.standing += IsStanding(state, slot) ? 1 : 0;
  }
}

Slot AddCharacter(const Model& model, Character character, Placer& placer, State& state,
                  const Departure* earlier, const std::optional<Handover>& handover) {
  TakeScorecardBack(character, state.mode);
  ++state.scores[character.faction].standing;
  character.orders.behavior = model.rules.archetypes[character.archetype].behavior;
  const Slot slot = state.roster.Insert(std::move(character), state.tick);
  FitToRoster(state);
  Character& added = state.roster.characters[slot];

  added.parts = PickParts(model.rules, added, state.seed);
  state.eyes[slot] = {};
  state.minds[slot] = {};
  state.activities[slot] = {};
  state.intents[slot] = {};
  // One who is spawned for a single life begins it where it was put.
  Base place = added.respawn_ticks == kNever ? HomeOf(model, state, slot)
                                             : RespawnPlaceOf(model, state, slot, placer);
  if (handover) place = {handover->post.at, 0, handover->post.facing_degrees};
  BeginLifeAt(model, slot, place, placer, state);
  if (earlier != nullptr) CarryOnFrom(*earlier, slot, state);
  if (handover) CarryOnFrom(*handover, slot, state);
  if (model.rules.archetypes[added.archetype].think_ticks > 0) ShareOutTurns(added.group, state);
  if (!added.counts_as_player()) return slot;
  v1::Event joined;
  joined.mutable_player_joined();
  AddEvent(slot, joined, state);
  return slot;
}

void Activate(const Model& model, size_t spawn, Placer& placer, State& state) {
  const SpawnRules& rules = model.rules.spawns[spawn];
  const std::vector<Slot> members = state.roster.Resolve(rules.name);
  if (members.empty()) {
    const auto first = static_cast<Slot>(state.slots());
    EnrollSpawn(model, spawn, placer, state);
    BeginLivesFrom(first, model, placer, state);
  }
  for (const Slot slot : members) {
    if (IsStanding(state, slot)) continue;
    state.roster.characters[slot].lives = rules.lives.value_or(kEndlessLives);
    Resurrect(model, slot, placer, state);
  }
}

void Resurrect(const Model& model, Slot slot, Placer& placer, State& state) {
  ++state.scores[state.roster.characters[slot].faction].standing;
  BeginLifeAt(model, slot, HomeOf(model, state, slot), placer, state);
}

void RemoveCharacter(const Model& model, Slot slot, State& state) {
  Body& body = state.world.bodies[slot];
  const Character& character = state.roster.characters[slot];
  if (body.counts_as_player() || model.rules.mode) {
    // A player who leaves while downed loses that life.
    if (body.life == Life::kDowned && (character.lives != kEndlessLives || model.rules.mode)) {
      Kill(slot, LastToWound(body, state.world.bodies), state.tick, body, state.events);
      CountDeath(model, state.events.back(), state);
    }
    state.roster.AddDeparture({.name = character.name,
                               .faction = character.faction,
                               .stood_in = character.stands_in,
                               .tick = state.tick,
                               .position = body.position(),
                               .health = body.health,
                               .lives = character.lives,
                               .died_tick = body.alive() ? kNever : body.life_tick,
                               .was_bot = !body.counts_as_player()});
  }
  if (model.rules.mode) PutScorecardAside(character, state.mode);
  Score& score = state.scores[body.faction];
  if (IsStanding(state, slot)) --score.standing;
  if (body.in_play()) --score.alive;
  body.life = Life::kAbsent;
  LeaveSquad(slot, state);
  std::erase_if(state.world.remains, [&](const Remains& one) { return one.body.slot == slot; });
  state.roster.Remove(slot, state.tick);
  for (Eyes& eyes : state.eyes) {
    if (eyes.preferred_target == slot) eyes.preferred_target = kNoSlot;
  }
  state.events.push_back({slot, RemovedEvent{}});
  if (!body.counts_as_player()) return;
  v1::Event left;
  left.mutable_player_left();
  AddEvent(slot, left, state);
}

void TakeNameFromPlayer(const Rules& rules, const std::string& name, State& state) {
  constexpr size_t kLongestStemBytes = 56;
  const std::optional<Slot> slot = state.roster.Find(name);
  if (!slot || !state.world.bodies[*slot].is_player || state.world.bodies[*slot].is_puppet) return;
  const std::string stem = name.size() <= kLongestStemBytes ? name : "player";
  std::string other = name;
  for (int number = 2; !state.roster.Resolve(other).empty() || SpawnOwning(rules, other) != nullptr;
       ++number)
    other = stem + "~" + std::to_string(number);
  state.roster.Rename(*slot, other);
  for (Zone& zone : state.zones) {
    if (zone.follow == name) zone.follow = other;
  }
  v1::Event renamed;
  renamed.mutable_renamed()->set_from(name);
  AddEvent(*slot, renamed, state);
}

void CountDeath(const Model& model, const Event& killed, State& state) {
  const FactionId faction = state.world.bodies[killed.actor].faction;
  Score& score = state.scores[faction];
  --score.alive;
  ++score.deaths;
  ++state.roster.characters[killed.actor].card.deaths;
  if (int& lives = state.roster.characters[killed.actor].lives; lives > 0) --lives;
  state.factions[faction].losses.push_back(
      {state.tick, state.world.bodies[killed.actor].position()});
  NoteDeathAtDoorway(model, killed.actor, state);
  LeaveRemains(model, killed.actor, state);
  DropWeapon(model, killed.actor, state);
  if (!RespawnTick(state, killed.actor)) --score.standing;
  if (killed.other() == kNoSlot) return;
  const FactionId by = state.world.bodies[killed.other()].faction;
  if (!Contains(model.rules.factions[by].enemies, faction)) return;
  ++state.scores[by].kills;
  ++CardOf(killed.other(), state).kills;
}

std::optional<Tick> RespawnTick(const State& state, Slot slot) {
  const Character& character = state.roster.characters[slot];
  const Body& body = state.world.bodies[slot];
  if (body.in_play() || character.removed() || character.lives == 0 ||
      character.respawn_ticks == kNever || !state.mode.respawning)
    return std::nullopt;
  return body.life_tick + character.respawn_ticks;
}

bool IsStanding(const State& state, Slot slot) {
  return state.world.bodies[slot].in_play() || RespawnTick(state, slot);
}

bool IsDueToChange(const Model& model, const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const Tick vanishes = body.life_tick + model.rules.archetypes[body.archetype].stunned_ticks;
  return (body.life == Life::kStunned && state.tick >= vanishes) ||
         state.tick >= RespawnTick(state, slot).value_or(kNever);
}

void ClearAndRespawn(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  Placer placer(world);
  std::vector<Slot> reborn;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (const Slot slot : output.fallen) {
      state.world.bodies[slot].life = Life::kAbsent;
      if (state.tick >= RespawnTick(state, slot).value_or(kNever)) {
        BeginBody(frame.model, slot, RespawnPlaceOf(frame.model, state, slot, placer), placer,
                  state);
        reborn.push_back(slot);
      }
    }
    output.fallen.clear();
  }
  frame.executor.Run(static_cast<int>(reborn.size()), [&](int job, int /*worker*/) {
    BeginGunAndMind(frame.model, reborn[job], state);
  });
}

}  // namespace enfilade
