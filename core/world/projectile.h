// The truth about projectiles: those in the air, the smoke that they leave, and grenades in hand.
#pragma once

#include <string>
#include <vector>

#include "core/agent/magazine.h"
#include "core/agent/projectile_percept.h"
#include "core/base/fixed_vector.h"
#include "core/base/ids.h"
#include "core/level/flight.h"

namespace enfilade {

struct Pouch {
  FixedVector<int, kMaxGrenadeSlots> counts;  // In the order of the archetype's grenades.
  Tick thrown_tick = kLongAgo;
  Tick ready_tick = 0;
  bool button_spent = false;  // A player must release the button to throw again.
  ENFILADE_FIELDS(Pouch, (1, counts), (2, thrown_tick), (3, ready_tick), (4, button_spent));
};

// Someone who knows of a projectile, and what he perceived of it.
struct Witness {
  BodyId body;
  ProjectilePercept percept;
  bool outdated = false;  // A host game has moved the projectile off the course that he expects.
  ENFILADE_FIELDS(Witness, (1, body), (2, percept), (3, outdated));
};

struct Projectile {
  int kind = 0;          // An index into Rules::projectiles.
  Slot owner = kNoSlot;  // It may be nobody's.
  Tick burst_tick = 0;
  Flight flight;
  std::vector<Witness> witnesses;  // Whoever launched it is the first.
  FactionSet known_to = 0;
  int rolled_skill = kNoWeaponSkillIndex;  // The weapon skill, if it was fired with rolled aim.
  bool harmless = false;
  std::string shown_name;  // Of one that a host game flies. Only a command makes that burst.
  ENFILADE_FIELDS(Projectile, (1, kind), (2, owner), (3, burst_tick), (4, flight), (5, witnesses),
                  (6, known_to), (7, rolled_skill), (8, harmless), (9, shown_name));
};

struct Smoke {
  int kind = 0;
  Vec3 center{0};
  Tick burst_tick = 0;
  FactionSet known_to = 0;  // Those who knew of its projectile.
  ENFILADE_FIELDS(Smoke, (1, kind), (2, center), (3, burst_tick), (4, known_to));
};

}  // namespace enfilade
