// Projectiles, the grenades that become them, and foliage, as the tick reads them.
// grenade_definitions.proto says what each field means.
#pragma once

#include <optional>
#include <string>

#include "core/base/ids.h"
#include "core/base/shapes/upright_box.h"
#include "core/base/ticks.h"

namespace enfilade {

inline constexpr int kMaxGrenadeSlots = 4;
inline constexpr float kGravity = 9.81F;

// Anything that flies for a time and then bursts, however it was launched.
struct ProjectileRules {
  std::string name;
  // The weapon that fires it. Such a one ends at the first thing that it strikes.
  std::optional<WeaponId> weapon;
  float speed = 0;  // From that weapon.
  float gravity = kGravity;
  Tick fuse_ticks = 1;
  float bounce = 0;
  float friction = 0;
  float blast_meters = 0;
  int damage = 0;
  int damage_to_players = 0;
  int damage_to_props = 0;
  float sound_meters = 0;
  float smoke_meters = 0;
  float smoke_density = 0;
  Tick smoke_ticks = 1;
  Tick smoke_spread_ticks = 1;
  Tick smoke_fade_ticks = 1;

  bool fired() const { return weapon.has_value(); }
};

// A projectile that is carried, and thrown by hand.
struct GrenadeRules {
  std::string name;
  int projectile = 0;  // An index into Rules::projectiles.
  int carried = 0;
  float throw_speed = 0;
  Tick throw_interval_ticks = 0;
};

struct FoliageRules {
  std::string name;
  UprightBox box;
  float density = 0;
};

}  // namespace enfilade
