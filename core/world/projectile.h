// The truth about grenades: those carried, those thrown, and the smoke that they leave.
#pragma once

#include <vector>

#include "core/agent/projectile_percept.h"
#include "core/base/fixed_vector.h"
#include "core/base/ids.h"
#include "core/level/flight.h"

namespace enfilade {

struct Pouch {
  FixedVector<int, kMaxGrenadeSlots> counts;  // In the order of the archetype's grenades.
  Tick thrown_tick = kLongAgo;
  Tick ready_tick = 0;
  bool button_spent = false;  // A player's: one press is one throw.
  ENFILADE_FIELDS(Pouch, (1, counts), (2, thrown_tick), (3, ready_tick), (4, button_spent));
};

// Someone who knows of a grenade, and what he was given to know.
struct Witness {
  BodyId body;
  GrenadePercept percept;
  ENFILADE_FIELDS(Witness, (1, body), (2, percept));
};

struct Grenade {
  int kind = 0;  // An index into Rules::grenades.
  Slot thrower = kNoSlot;
  Tick burst_tick = 0;
  Flight flight;
  std::vector<Witness> witnesses;  // The thrower is the first.
  FactionSet known_to = 0;
  ENFILADE_FIELDS(Grenade, (1, kind), (2, thrower), (3, burst_tick), (4, flight), (5, witnesses),
                  (6, known_to));
};

struct Smoke {
  int kind = 0;
  Vec3 center{0};
  Tick burst_tick = 0;
  FactionSet known_to = 0;  // Those who knew of its grenade.
  ENFILADE_FIELDS(Smoke, (1, kind), (2, center), (3, burst_tick), (4, known_to));
};

}  // namespace enfilade
