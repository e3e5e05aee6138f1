#include "core/defs/compile/damage_rules.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/base/text.h"
#include "core/defs/compile/sections.h"
#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

// Characters whom the table treats alike.
struct Combatant {
  FactionId faction = 0;
  bool is_player = false;
  int receiver_class = 0;
  std::vector<WeaponId> weapons;
  // Its hits on players and props use the table too, as those of a player or with tracked aim do.
  bool always_uses_table = false;

  auto operator<=>(const Combatant&) const = default;
};

struct CombatantSpawns {
  std::string first_path;
  int count = 0;
};

// The weapons that anyone may come to hold: those of pickups, and those that are dropped.
std::set<WeaponId> LooseWeapons(const Rules& rules) {
  std::set<WeaponId> loose;
  for (const PickupRules& pickup : rules.pickups) {
    if (pickup.supplies.weapon) loose.insert(*pickup.supplies.weapon);
  }
  for (const ArchetypeRules& archetype : rules.archetypes) {
    if (archetype.dropped_weapon_ticks == 0) continue;
    loose.insert(archetype.player_weapons.begin(), archetype.player_weapons.end());
    for (const WeaponId weapon : rules.WeaponsOf(archetype)) loose.insert(weapon);
  }
  return loose;
}

Combatant SoldierOf(const Rules& rules, FactionId faction, const ArchetypeRules& archetype) {
  const auto is_tracked = [&](int skill) { return rules.weapon_skills[skill].tracked; };
  std::vector<int> skills = archetype.weapon_skills;
  if (std::ranges::count(archetype.skills, "turret") > 0) {
    for (const TurretRules& turret : rules.mission.turrets) skills.push_back(turret.weapon_skill);
  }
  Combatant soldier{faction, false, archetype.receiver_class};
  for (const int skill : skills) soldier.weapons.push_back(rules.weapon_skills[skill].weapon);
  soldier.always_uses_table = std::ranges::any_of(skills, is_tracked);
  return soldier;
}

std::map<Combatant, CombatantSpawns> FindCombatants(const Rules& rules) {
  const std::set<WeaponId> loose = LooseWeapons(rules);
  std::map<Combatant, CombatantSpawns> combatants;
  const auto add = [&](Combatant one, bool takes_weapons, const std::string& path, int count) {
    if (takes_weapons) one.weapons.insert(one.weapons.end(), loose.begin(), loose.end());
    combatants.try_emplace(std::move(one), CombatantSpawns{path}).first->second.count += count;
  };
  for (int i = 0; i < rules.spawns.size(); ++i) {
    const SpawnRules& spawn = rules.spawns[i];
    const ArchetypeRules& archetype = rules.archetypes[spawn.archetype];
    add(SoldierOf(rules, spawn.faction, archetype), archetype.takes_weapons, ItemPath("spawns", i),
        spawn.count);
  }
  for (int i = 0; i < rules.player_spawns.size(); ++i) {
    const SpawnRules& spawn = rules.player_spawns[i];
    const std::string path = ItemPath("player_spawns", i);
    const ArchetypeRules& archetype = rules.archetypes[spawn.archetype];
    add({spawn.faction, true, archetype.receiver_class, archetype.player_weapons, true}, true, path,
        /*count=*/2);
    if (!spawn.stand_in) continue;
    const ArchetypeRules& stand_in = rules.archetypes[*spawn.stand_in];
    add({spawn.faction, true, stand_in.receiver_class, rules.WeaponsOf(stand_in),
         stand_in.tracks_aim},
        stand_in.takes_weapons, path, 1);
  }
  return combatants;
}

// A stray bullet can hit anyone, so neutrals and friends count.
bool UsesTable(const Rules& rules, const Combatant& shooter, const Combatant& victim) {
  if (victim.is_player && !shooter.is_player && !shooter.always_uses_table) return false;
  const FactionRules& faction = rules.factions[shooter.faction];
  return faction.friendly_fire || !Contains(faction.friends, victim.faction);
}

void CheckCellsThatMeet(const Rules& rules, const DamageTable& table, Faults& faults) {
  const std::map<Combatant, CombatantSpawns> combatants = FindCombatants(rules);
  std::set<std::pair<int, WeaponId>> reported;
  for (const auto& [victim, victims] : combatants) {
    for (const auto& [shooter, shooters] : combatants) {
      if (faults.full()) return;
      if (!UsesTable(rules, shooter, victim) || (shooter == victim && victims.count == 1)) continue;
      for (const WeaponId weapon : shooter.weapons) {
        if (rules.damage.cells[victim.receiver_class][weapon] != DamageRules::kMissing) continue;
        if (!reported.emplace(victim.receiver_class, weapon).second) continue;
        const std::string& name = rules.damage.receiver_classes[victim.receiver_class];
        const std::string hint =
            table.contains(name) ? "" : "; it has no such row" + Suggestion(name, KeysOf(table));
        faults.Add(victims.first_path,
                   absl::StrFormat("the damage table has no cell for %s (fired by %s) against %s%s",
                                   Quoted(rules.weapons[weapon].name), shooters.first_path,
                                   Quoted(name), hint));
      }
    }
  }
}

void CheckCellsOfProps(const Rules& rules, Faults& faults) {
  std::set<WeaponId> weapons;
  for (const auto& [shooter, spawns] : FindCombatants(rules)) {
    if (shooter.always_uses_table) weapons.insert(shooter.weapons.begin(), shooter.weapons.end());
  }
  for (const BlockerRules& prop : rules.blockers) {
    if (!prop.breakable()) continue;
    for (const WeaponId weapon : weapons) {
      if (rules.damage.cells[prop.receiver_class][weapon] != DamageRules::kMissing) continue;
      faults.Add((prop.is_door ? "doors." : "props.") + prop.name,
                 absl::StrFormat("the damage table has no cell for %s (fired by players or with "
                                 "tracked aim) against %s",
                                 Quoted(rules.weapons[weapon].name),
                                 Quoted(rules.damage.receiver_classes[prop.receiver_class])));
    }
  }
}

std::vector<int> CellsOfRow(const Rules& rules, const DamageRow& row) {
  std::vector<int> cells(rules.weapons.size(), DamageRules::kMissing);
  for (const WeaponId id : ParentsFirst(rules.weapons)) {
    const WeaponRules& weapon = rules.weapons[id];
    if (const auto cell = row.cells.find(weapon.name); cell != row.cells.end()) {
      cells[id] = cell->second;
    } else if (weapon.parent) {
      cells[id] = cells[*weapon.parent];
    }
  }
  // A projectile that bursts needs no cell.
  for (const ProjectileRules& kind : rules.projectiles) {
    if (kind.weapon && kind.blast_meters + kind.smoke_meters > 0)
      cells[*kind.weapon] = std::max(cells[*kind.weapon], 0);
  }
  return cells;
}

// A misspelt row would otherwise leave the standard values in force without a word.
std::vector<std::string> WarnOfUnusedRows(const DamageRules& damage, const DamageTable& table) {
  constexpr size_t kMostWarnings = 20;
  std::vector<std::string> warnings;
  for (const auto& [name, row] : table) {
    if (warnings.size() == kMostWarnings) break;
    if (row.origin.starts_with("standard/damage.csv:")) continue;
    if (std::ranges::count(damage.receiver_classes, name) > 0) continue;
    warnings.push_back(row.origin + ": no archetype has the class " + Quoted(name) +
                       Suggestion(name, damage.receiver_classes));
  }
  return warnings;
}

}  // namespace

std::vector<std::string> AddDamageRules(Rules& rules, const DamageTable& table, Faults& faults) {
  for (const std::string& name : rules.damage.receiver_classes) {
    const auto row = table.find(name);
    rules.damage.cells.push_back(CellsOfRow(rules, row != table.end() ? row->second : DamageRow()));
  }
  CheckCellsThatMeet(rules, table, faults);
  CheckCellsOfProps(rules, faults);
  return WarnOfUnusedRows(rules.damage, table);
}

}  // namespace enfilade
