#include "core/defs/compile/damage_rules.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/base/text.h"
#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

// Characters whom the table treats alike.
struct Combatant {
  FactionId faction = 0;
  bool is_player = false;
  int receiver_class = 0;
  std::vector<WeaponId> weapons;

  auto operator<=>(const Combatant&) const = default;
};

struct CombatantSpawns {
  std::string first_path;
  int count = 0;
};

std::map<Combatant, CombatantSpawns> FindCombatants(const Rules& rules) {
  std::map<Combatant, CombatantSpawns> combatants;
  for (int i = 0; i < rules.spawns.size(); ++i) {
    const SpawnRules& spawn = rules.spawns[i];
    const ArchetypeRules& archetype = rules.archetypes[spawn.archetype];
    Combatant soldier{spawn.faction, false, archetype.receiver_class};
    if (archetype.weapon_skill) soldier.weapons = {archetype.weapon_skill->weapon};
    if (std::ranges::count(archetype.skills, "turret") > 0) {
      for (const TurretRules& turret : rules.mission.turrets)
        soldier.weapons.push_back(rules.weapon_skills[turret.weapon_skill].weapon);
    }
    combatants.try_emplace(soldier, CombatantSpawns{ItemPath("spawns", i)}).first->second.count +=
        spawn.count;
  }
  for (int i = 0; i < rules.player_spawns.size(); ++i) {
    const SpawnRules& spawn = rules.player_spawns[i];
    const ArchetypeRules& archetype = rules.archetypes[spawn.archetype];
    combatants.try_emplace(
        {spawn.faction, true, archetype.receiver_class, archetype.player_weapons},
        CombatantSpawns{ItemPath("player_spawns", i), kMaxCharacters});
    if (!spawn.stand_in) continue;
    const ArchetypeRules& stand_in = rules.archetypes[*spawn.stand_in];
    Combatant part{spawn.faction, true, stand_in.receiver_class};
    if (stand_in.weapon_skill) part.weapons = {stand_in.weapon_skill->weapon};
    combatants.try_emplace(part, CombatantSpawns{ItemPath("player_spawns", i), 1});
  }
  return combatants;
}

// A stray bullet can hit anyone, so neutrals and friends count.
bool UsesTable(const Rules& rules, const Combatant& shooter, const Combatant& victim) {
  if (victim.is_player && !shooter.is_player) return false;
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
  for (const SpawnRules& spawn : rules.player_spawns) {
    const std::vector<WeaponId>& carried = rules.archetypes[spawn.archetype].player_weapons;
    weapons.insert(carried.begin(), carried.end());
  }
  for (const BlockerRules& prop : rules.blockers) {
    if (!prop.breakable()) continue;
    for (const WeaponId weapon : weapons) {
      if (rules.damage.cells[prop.receiver_class][weapon] != DamageRules::kMissing) continue;
      faults.Add(
          "props." + prop.name,
          absl::StrFormat("the damage table has no cell for %s (fired by players) against %s",
                          Quoted(rules.weapons[weapon].name),
                          Quoted(rules.damage.receiver_classes[prop.receiver_class])));
    }
  }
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
    std::vector<int>& cells =
        rules.damage.cells.emplace_back(rules.weapons.size(), DamageRules::kMissing);
    const auto row = table.find(name);
    if (row == table.end()) continue;
    for (size_t weapon = 0; weapon < cells.size(); ++weapon) {
      const auto cell = row->second.cells.find(rules.weapons[weapon].name);
      if (cell != row->second.cells.end()) cells[weapon] = cell->second;
    }
  }
  CheckCellsThatMeet(rules, table, faults);
  CheckCellsOfProps(rules, faults);
  return WarnOfUnusedRows(rules.damage, table);
}

}  // namespace enfilade
