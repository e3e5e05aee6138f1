// A pickup or a dropped weapon, as anyone who looks at it can tell.
#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/ids.h"

namespace enfilade {

struct Item {
  Vec3 position{0};
  uint32_t polygon = 0;
  int pickup = kDroppedWeapon;  // An index into Rules::pickups.
  WeaponId weapon = 0;          // Of a dropped one.

  bool dropped() const { return pickup == kDroppedWeapon; }
  bool operator==(const Item&) const = default;

  ENFILADE_FIELDS(Item, (1, position), (2, polygon), (3, pickup), (4, weapon));
};

}  // namespace enfilade
