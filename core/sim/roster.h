// Who is in the match: what a character keeps from one life to the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/defs/rules/rules.h"
#include "core/mind/state/mind.h"

namespace enfilade {

inline constexpr int kEndlessLives = -1;

// The group of all players and stand-ins.
inline constexpr std::string_view kPlayersGroup = "players";

struct Scorecard {
  int kills = 0;  // Of enemies.
  int deaths = 0;
  int points = 0;

  ENFILADE_FIELDS(Scorecard, (1, kills), (2, deaths), (3, points));
};

struct Character {
  uint32_t id = 0;
  std::string name;
  std::string group;
  FactionId faction = 0;
  ArchetypeId archetype = 0;  // For its next life. Its body has that of this one.
  bool is_player = false;
  Post home;  // It spawns within `home_radius_meters` of this.
  float home_radius_meters = 0;
  Tick respawn_ticks = kNever;
  StandingOrders orders;
  Tick removed_tick = kNever;
  bool stands_in = false;
  bool is_puppet = false;
  int lives = kEndlessLives;  // Counting the present one.
  int remap = -1;             // An index into the animation remaps, in place of its class's.
  std::vector<uint32_t> parts;
  Scorecard card;

  bool counts_as_player() const { return is_player || stands_in; }
  bool removed() const { return removed_tick != kNever; }

  ENFILADE_FIELDS(Character, (1, id), (2, name), (3, group), (4, faction), (5, archetype),
                  (6, is_player), (7, home), (8, home_radius_meters), (9, respawn_ticks),
                  (10, orders), (11, removed_tick), (12, stands_in), (13, lives), (14, remap),
                  (15, parts), (16, is_puppet), (17, card));
};

// What is remembered of a player who has left, and in a mode of a bot too: so that a script can
// still ask about it, and so that joining again restores no lives or health.
struct Departure {
  std::string name;
  FactionId faction = 0;
  bool stood_in = false;
  Tick tick = 0;
  Vec3 position{0};
  int health = 0;
  int lives = kEndlessLives;
  Tick died_tick = kNever;  // If it was dead when it left.
  bool was_bot = false;     // Such as one that gave up its seat.

  ENFILADE_FIELDS(Departure, (1, name), (2, faction), (3, stood_in), (4, tick), (5, position),
                  (6, health), (7, lives), (8, died_tick), (9, was_bot));
};

struct Roster {
  std::vector<Character> characters;  // By slot.
  std::vector<Slot> by_name;          // The slots of those not removed, in order of name.
  std::vector<Slot> by_group;         // The same, in order of group and then of slot.
  uint32_t last_id = 0;
  int players = 0;
  std::vector<Departure> departures;  // Oldest first, and at most one for a name.
  ENFILADE_FIELDS(Roster, (1, characters), (2, by_name), (3, last_id), (4, players),
                  (5, departures), (6, by_group));

  std::optional<Slot> Find(std::string_view name) const;

  // The character of that name, or else the members of that group.
  std::vector<Slot> Resolve(std::string_view who) const;

  // Add several and then sort once, or Insert one.
  Slot Append(Character character);
  void SortNames();

  // Takes a slot that was vacated before this tick, since this tick's events still name the rest.
  Slot Insert(Character character, Tick now);
  void Remove(Slot slot, Tick now);
  // The character also gets a new id, since clients learn a name only once for each id.
  void Rename(Slot slot, std::string name);

  // Null if nobody of that name is among the departures.
  const Departure* FindDeparture(std::string_view name) const;
  void AddDeparture(Departure departure);
};

}  // namespace enfilade
