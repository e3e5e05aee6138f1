// Pickups as the tick reads them. pickup_definitions.proto says what each field means.
#pragma once

#include <optional>
#include <string>

#include "core/base/ids.h"
#include "core/defs/rules/mission_rules.h"

namespace enfilade {

// What taking an item gives.
struct Supplies {
  int health = 0;
  int rounds = 0;
  int grenades = 0;
  std::optional<WeaponId> weapon;
};

struct PickupRules {
  std::string name;
  AuthoredPoint at;
  Supplies supplies;
  Tick respawn_ticks = kNever;
};

}  // namespace enfilade
