// Read-only views of a match, for servers and tools. Taking one never changes State.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/agent/pose.h"
#include "core/base/ids.h"
#include "core/base/ticks.h"
#include "core/base/vec.h"
#include "core/defs/rules/rules.h"
#include "core/sim/mission.h"

namespace enfilade {

struct Model;
struct State;

// The string views in these structs last until State next changes.

struct CharacterView {
  uint32_t id = 0;  // From 1. It lasts through respawns and is never reused within a match.
  Slot slot = kNoSlot;
  std::string_view name;
  FactionId faction = 0;
  ArchetypeId archetype = 0;
  bool is_player = false;
  bool alive = false;
  // Alive, or lying downed or stunned. Others are waiting to respawn, or gone.
  bool present = false;
  Vec3 position{0};
  Vec3 velocity{0};
  float facing_degrees = 0;
  float pitch_degrees = 0;
  Stance stance = Stance::kStanding;
  int health = 0;
  std::optional<WeaponId> weapon;
  Action action = Action::kIdle;
  Tick action_tick = 0;
  std::string_view skill;  // "none" for players and for an AI with nothing to do.
  int skill_place = 0;     // The skill's place in Rules::skills, from 1. 0 for "none".
  uint32_t animation = 0;  // An index into the model's animations.
  std::span<const uint32_t> parts;
};

struct AmmunitionView {
  WeaponId weapon = 0;
  int loaded = 0;
  int reserve = 0;
};

// What only the player itself is told.
struct PlayerView {
  uint32_t polygon = 0;
  uint32_t last_input = 0;  // The sequence number of the input last applied.
  int weapon_slot = 0;
  std::vector<AmmunitionView> ammunition;  // By weapon slot.
  std::vector<int> grenades;               // By grenade slot.
  Vec2 roll_direction{0};
  // Counts down each tick from twice the roll's length: the body rolls during the first half.
  int roll_timer = 0;
  std::optional<Tick> respawn_tick;
  std::optional<int> lives;
  std::optional<Tick> bleed_out_tick;
  float bloom_degrees = 0;
  float ticks_to_drawn = 0;
};

// The freshest belief that any member of a faction holds about one track.
struct BeliefView {
  uint32_t track = 0;
  FactionId faction = 0;
  Vec3 position{0};
  float facing_degrees = 0;
  Stance stance = Stance::kStanding;
  float uncertainty_meters = 0;
  float age_seconds = 0;
  bool visible = false;
};

struct ItemView {
  std::optional<int> pickup;  // Otherwise it is a dropped weapon.
  std::optional<WeaponId> weapon;
  Vec3 position{0};
};

struct ScoreView {
  int alive = 0;
  int deaths = 0;
  int kills = 0;  // Of enemies.
  int64_t shots = 0;
  int64_t hits = 0;
  int points = 0;
};

struct MatchView {
  Tick tick = 0;  // How many ticks have run.
  uint32_t seed = 0;
  bool ended = false;
  std::string_view winner;
  std::vector<ScoreView> scores;  // By faction.
  std::vector<Caption> captions;
  int players_awaited = 0;
  std::optional<Tick> start_tick;  // Unset while it waits.
};

// Every character that has not been removed, present or not, in slot order.
void ViewCharacters(const Model& model, const State& state, std::vector<CharacterView>& out);
CharacterView ViewCharacter(const Model& model, const State& state, Slot slot);
PlayerView ViewPlayer(const Model& model, const State& state, Slot slot);
std::vector<BeliefView> ViewBeliefs(const Model& model, const State& state, FactionId faction);
// Those that are there, or that a faction believes to be.
std::vector<ItemView> ViewItems(const Model& model, const State& state);
std::vector<ItemView> ViewBelievedItems(const Model& model, const State& state, FactionId faction);
MatchView ViewMatch(const Model& model, const State& state);
std::optional<Slot> FindCharacter(const State& state, std::string_view name);

}  // namespace enfilade
