// What a mind knows of its own body.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/agent/magazine.h"
#include "core/agent/pose.h"
#include "core/base/ids.h"
#include "core/base/vec.h"

namespace enfilade {

struct DifficultyRules;
struct WeaponSkillRules;

struct Self {
  Slot slot = kNoSlot;
  FactionId faction = 0;
  Vec3 position{0};
  uint32_t polygon = 0;
  Vec3 eye{0};
  Vec2 velocity{0};
  float facing_degrees = 0;
  std::span<const Magazine> magazines;  // By weapon slot.
  uint8_t held = 0;
  int rounds = 0;  // Loaded in the weapon that it holds.
  bool reloading = false;
  bool switching = false;  // The weapon that it has changed to is not yet ready.
  float reload_ticks_left = 0;
  bool may_fire = false;  // A pull of the trigger could fire within this tick.
  float suppression = 0;  // From 0 to 1.
  bool pinned = false;
  bool on_link = false;
  bool queued = false;            // Someone else is on the link that it asked for.
  bool held_up = false;           // Other bodies blocked most of its last step.
  std::span<const int> grenades;  // How many are left, by grenade slot.
  bool may_throw = false;
  const WeaponSkillRules* weapon_skill =
      nullptr;  // Null if it is unarmed, or has no rounds at all.
  const DifficultyRules* difficulty = nullptr;
  int health = 0;
  int turret = kNoTurret;
  bool swinging = false;  // From the start of a swing to the end of its recovery.
  const std::string* name = nullptr;
};

}  // namespace enfilade
