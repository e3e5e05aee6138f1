#include "core/world/weapons/loadout.h"

#include <algorithm>
#include <utility>

namespace enfilade {
namespace {

Magazine FullMagazine(const Rules& rules, WeaponId weapon, int skill, bool finite) {
  return {.weapon = weapon,
          .skill = static_cast<int16_t>(skill),
          .loaded = rules.weapons[weapon].magazine,
          .reserve = finite ? rules.weapons[weapon].reserve_rounds : Magazine::kEndless};
}

Magazine* MagazineFor(WeaponId weapon, Gun& gun) {
  Magazine* found = std::ranges::find(gun.magazines, weapon, &Magazine::weapon);
  return found != gun.magazines.end() ? found : nullptr;
}

void Replace(Magazine& old, const Magazine& fresh, Gun& gun) {
  old = fresh;
  if (&old != &gun.magazine()) return;
  gun.reloading = false;
  gun.ticks_to_shot = std::max(gun.ticks_to_cycled, gun.ticks_to_drawn);
  gun.shots_left = gun.bursts_left = 0;
}

// These three return whether anything was of use.

bool AddRounds(const Rules& rules, int rounds, Magazine& magazine) {
  if (magazine.endless()) return false;
  const int room = rules.weapons[magazine.weapon].capacity() - magazine.loaded - magazine.reserve;
  const int added = std::max(std::min(rounds, room), 0);
  magazine.reserve += added;
  return added > 0;
}

bool AddWeapon(const Rules& rules, const Body& body, WeaponId weapon, int rounds, Gun& gun) {
  if (Magazine* same = MagazineFor(weapon, gun)) return AddRounds(rules, rounds, *same);
  const int skill = body.is_player ? kNoWeaponSkillIndex
                                   : rules.SkillFor(rules.archetypes[body.archetype], weapon);
  if (!body.is_player && skill < 0) return false;
  Magazine found = FullMagazine(rules, weapon, skill, /*finite=*/true);
  found.loaded = std::min(found.loaded, rounds);
  found.reserve = rounds - found.loaded;
  if (!gun.magazines.full()) {
    gun.magazines.push_back(found);
    return true;
  }
  Magazine* spent = std::ranges::find_if(gun.magazines, &Magazine::spent);
  if (spent == gun.magazines.end()) return false;
  Replace(*spent, found, gun);
  return true;
}

bool AddGrenades(const Rules& rules, const ArchetypeRules& archetype, int count, Pouch& pouch) {
  bool any = false;
  for (size_t slot = 0; slot < pouch.counts.size(); ++slot) {
    const int room = rules.grenades[archetype.grenades[slot]].carried - pouch.counts[slot];
    if (std::min(count, room) <= 0) continue;
    pouch.counts[slot] += std::min(count, room);
    any = true;
  }
  return any;
}

}  // namespace

Gun NewGun(const Rules& rules, const ArchetypeRules& archetype, bool is_player) {
  Gun gun;
  if (is_player) {
    for (const WeaponId weapon : archetype.player_weapons)
      gun.magazines.push_back(FullMagazine(rules, weapon, kNoWeaponSkillIndex, /*finite=*/true));
    return gun;
  }
  for (const int skill : archetype.weapon_skills) {
    gun.magazines.push_back(
        FullMagazine(rules, rules.weapon_skills[skill].weapon, skill, archetype.finite_rounds));
  }
  return gun;
}

void GiveWeapon(const Rules& rules, WeaponId weapon, Gun& gun) {
  Magazine fresh = FullMagazine(rules, weapon, kNoWeaponSkillIndex, /*finite=*/true);
  if (Magazine* same = MagazineFor(weapon, gun)) {
    fresh.reserve = std::max(same->reserve, fresh.reserve);
    Replace(*same, fresh, gun);
  } else if (gun.magazines.full()) {
    Replace(gun.magazines[gun.held], fresh, gun);
  } else {
    gun.magazines.push_back(fresh);
  }
}

void GiveWeaponSkill(const Rules& rules, const ArchetypeRules& archetype, int skill, Gun& gun) {
  const Magazine fresh =
      FullMagazine(rules, rules.weapon_skills[skill].weapon, skill, archetype.finite_rounds);
  if (!gun.armed()) return gun.magazines.push_back(fresh);
  if (const Magazine* same = MagazineFor(fresh.weapon, gun))
    SwitchWeapon(rules, same - gun.magazines.begin(), gun);
  Replace(gun.magazines[gun.held], fresh, gun);
}

void SetTurret(const Rules& rules, int turret, Body& body, Gun& gun) {
  const int old = std::exchange(body.turret, turret);
  if (old == turret) return;
  const std::vector<Magazine> own =
      old == kNoTurret ? std::vector(gun.magazines.begin(), gun.magazines.end()) : gun.stowed;
  gun = {.ticks_to_shot = gun.ticks_to_cycled,
         .ticks_to_cycled = gun.ticks_to_cycled,
         .fired_tick = gun.fired_tick,
         .sounded_tick = gun.sounded_tick,
         .pouch = gun.pouch};
  if (turret == kNoTurret) {
    for (const Magazine& magazine : own) gun.magazines.push_back(magazine);
    return;
  }
  const int skill = rules.mission.turrets[turret].weapon_skill;
  gun.magazines.push_back(FullMagazine(rules, rules.weapon_skills[skill].weapon,
                                       body.is_player ? kNoWeaponSkillIndex : skill,
                                       /*finite=*/body.is_player));
  gun.stowed = own;
}

bool GiveSupplies(const Rules& rules, const Supplies& supplies, int weapon_rounds, Tick now,
                  Body& body, Gun& gun) {
  const ArchetypeRules& archetype = rules.archetypes[body.archetype];
  bool of_use = supplies.health > 0 && body.health < archetype.health && !body.HostKeepsHealth(now);
  if (of_use) body.health += std::min(supplies.health, archetype.health - body.health);
  // A puppet's host keeps its weapons, and a gunner's are laid aside.
  if (body.is_puppet || body.turret != kNoTurret) return of_use;

  if (supplies.weapon) of_use |= AddWeapon(rules, body, *supplies.weapon, weapon_rounds, gun);
  for (Magazine& magazine : gun.magazines) of_use |= AddRounds(rules, supplies.rounds, magazine);
  return AddGrenades(rules, archetype, supplies.grenades, gun.pouch) || of_use;
}

}  // namespace enfilade
