#include "core/world/weapons/impacts.h"

#include <algorithm>

#include "core/base/trig.h"

namespace enfilade {
namespace {

bool IsShielded(const WorldContext& context, const Body& victim, Vec3 shooter) {
  const float degrees = context.ArchetypeOf(victim).shield_degrees;
  if (degrees == 0) return false;
  const float bearing = FacingOf(Flat(shooter - victim.position()));
  return std::abs(TurnDegrees(victim.facing_degrees, bearing)) <= degrees / 2;
}

int FullDamage(const WorldContext& context, const Round& round, const Body& victim) {
  const Rules& rules = context.rules;
  if (round.rolled_skill >= 0 && victim.counts_as_player() &&
      !context.world.bodies[round.shooter].counts_as_player())
    return rules.weapon_skills[round.rolled_skill].damage_to_players;
  return rules.damage.cells[context.ArchetypeOf(victim).receiver_class][round.weapon];
}

int FullDamage(const Rules& rules, const Round& round, const BlockerRules& prop) {
  return round.rolled_skill >= 0 ? rules.weapon_skills[round.rolled_skill].damage_to_props
                                 : rules.damage.cells[prop.receiver_class][round.weapon];
}

// To the nearest whole number, but what does any harm does at least 1.
int Scaled(int damage, float factor) {
  constexpr double kMostDamage = 1e9;
  if (damage <= 0 || factor == 0) return 0;
  return static_cast<int>(std::clamp(damage * static_cast<double>(factor) + 0.5, 1.0, kMostDamage));
}

}  // namespace

void AddHit(const WorldContext& context, const Round& round, const Impact& impact,
            std::vector<Hit>& hits) {
  if (impact.victim == kNoSlot && impact.blocker == kNoBlocker) return;
  const WeaponRules& weapon = context.rules.weapons[round.weapon];
  const float factor = weapon.zone_factors.at(static_cast<int>(impact.zone)) *
                       weapon.falloff.ShareAt(Distance(round.from, impact.position));
  if (impact.victim != kNoSlot) {
    const Body& victim = context.world.bodies[impact.victim];
    const int amount = IsShielded(context, victim, round.from)
                           ? 0
                           : Scaled(FullDamage(context, round, victim), factor);
    hits.push_back(
        {.shooter = round.shooter, .victim = impact.victim, .amount = amount, .zone = impact.zone});
  } else if (const BlockerRules& prop = context.rules.blockers[impact.blocker]; prop.breakable()) {
    const int amount = Scaled(FullDamage(context.rules, round, prop), factor);
    hits.push_back({.shooter = round.shooter, .amount = amount, .prop = impact.blocker});
  }
}

Sound SoundOfShot(const WorldContext& context, Slot slot, WeaponId weapon) {
  const Body& body = context.world.bodies[slot];
  return {.tick = context.now,
          .maker = {slot, body.generation},
          .faction = body.faction,
          .position = body.position(),
          .radius_meters = context.rules.weapons[weapon].sound_meters};
}

}  // namespace enfilade
