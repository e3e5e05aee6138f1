#include "core/defs/compile/scenario_checks.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "core/defs/compile/sections.h"
#include "core/defs/rules/rules.h"
#include "core/defs/schema/schema.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

bool Lists(const v1::NameList& list, const std::string& name) {
  return std::find(list.names().begin(), list.names().end(), name) != list.names().end();
}

void CheckFactions(const v1::Scenario& scenario, Faults& faults) {
  const auto& factions = scenario.factions();
  if (factions.size() > kMaxFactions) {
    return faults.Add("factions", absl::StrFormat("there are %d, and the limit is %d",
                                                  factions.size(), kMaxFactions));
  }
  for (const std::string& name : KeysOf(factions)) {
    const std::string path = "factions." + name + ".hostile_to";
    for (const std::string& enemy : factions.at(name).hostile_to().names()) {
      if (enemy == name) {
        faults.Add(path, "a faction cannot be hostile to itself");
      } else if (Lists(factions.at(name).allied_with(), enemy) ||
                 Lists(factions.at(enemy).allied_with(), name)) {
        faults.Add(path, Quoted(name) + " and " + Quoted(enemy) + " are both hostile and allied");
      }
    }
  }
}

void CheckCurves(const v1::Scenario& scenario, Faults& faults) {
  for (const std::string& name : KeysOf(scenario.accuracy_curves())) {
    const auto& points = scenario.accuracy_curves().at(name).points();
    for (int i = 1; i < points.size(); ++i) {
      // Compared as floats, because the tick will divide by their difference as floats.
      if (static_cast<float>(points[i].meters()) > static_cast<float>(points[i - 1].meters())) {
        continue;
      }
      faults.Add(ItemPath("accuracy_curves." + name + ".points", i),
                 absl::StrFormat("the points must be in order of rising distance, but %g m follows "
                                 "%g m",
                                 points[i].meters(), points[i - 1].meters()));
    }
  }
}

void CheckEntries(const v1::Scenario& scenario, Faults& faults) {
  for (const std::string& name : KeysOf(scenario.targeting_params())) {
    const v1::TargetingParams& params = scenario.targeting_params().at(name);
    if (static_cast<float>(params.min_distance()) >= static_cast<float>(params.max_distance())) {
      faults.Add("targeting_params." + name,
                 absl::StrFormat("min_distance %g must be less than max_distance %g",
                                 params.min_distance(), params.max_distance()));
    }
  }
  for (const std::string& name : KeysOf(scenario.character_classes())) {
    const v1::CharacterClass& body = scenario.character_classes().at(name);
    if (body.crouch_height() > body.height()) {
      faults.Add("character_classes." + name,
                 absl::StrFormat("crouch_height %g is greater than height %g", body.crouch_height(),
                                 body.height()));
    }
  }
  for (const std::string& name : KeysOf(scenario.archetypes())) {
    if (scenario.archetypes().at(name).weapons().names_size() > kMaxWeaponSlots) {
      faults.Add("archetypes." + name + ".weapons",
                 absl::StrCat("a player carries at most ", kMaxWeaponSlots));
    }
  }
  if (scenario.weapon_skills().contains(std::string(kNoWeaponSkill))) {
    faults.Add("weapon_skills.none", "'none' means unarmed, and cannot name an entry");
  }
  constexpr int kMaxWeapons = std::numeric_limits<WeaponId>::max();
  if (scenario.weapons_size() > kMaxWeapons) {
    faults.Add("weapons", absl::StrCat("the limit is ", kMaxWeapons));
  }
  if (scenario.level().file().empty() && scenario.level().files().names().empty())
    faults.Add("level", scenario.level().has_file() ? "the name is empty" : "'file' is missing");
}

void CheckBlockers(const v1::Scenario& scenario, Faults& faults) {
  constexpr int kMostPlaces = 1024;
  int places = 0;
  for (const auto& [name, blocker] : scenario.blockers()) places += 1 + blocker.other_places_size();
  for (const std::string& name : KeysOf(scenario.props())) {
    places += 1 + scenario.props().at(name).other_places_size();
    if (scenario.blockers().contains(name))
      faults.Add("props." + name, Quoted(name) + " is also the name of a blocker");
  }
  for (const std::string& name : KeysOf(scenario.doors())) {
    ++places;
    if (scenario.blockers().contains(name) || scenario.props().contains(name))
      faults.Add("doors." + name, Quoted(name) + " is also the name of a blocker or a prop");
  }
  if (places > kMostPlaces) {
    const char* others = scenario.props().empty() ? "blockers" : "props";
    faults.Add(scenario.doors().empty() ? others : "doors",
               absl::StrFormat("doors, blockers and props have %d places, and the limit is %d",
                               places, kMostPlaces));
  }
}

// The spawn whose group has a member of this name, such as "alpha.3", or -1.
int GroupWithMember(const v1::Scenario& scenario,
                    const std::unordered_map<std::string, int>& spawn_by_name,
                    const std::string& name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string::npos) return -1;
  const auto group = spawn_by_name.find(name.substr(0, dot));
  const std::string suffix = name.substr(dot + 1);
  int number = 0;
  if (group == spawn_by_name.end() || !absl::SimpleAtoi(suffix, &number)) return -1;
  const bool is_member = suffix == std::to_string(number) && number >= 1 &&
                         number <= scenario.spawns(group->second).count();
  return is_member ? group->second : -1;
}

void CheckSpawnNames(const v1::Scenario& scenario, Faults& faults) {
  const auto name_path = [](int spawn) { return ItemPath("spawns", spawn) + ".name"; };
  std::unordered_map<std::string, int> spawn_by_name;
  for (int i = 0; i < scenario.spawns_size(); ++i) {
    const std::string& name = scenario.spawns(i).name();
    CheckName(name, name_path(i), faults);
    if (const auto [first, is_new] = spawn_by_name.emplace(name, i); !is_new) {
      faults.Add(name_path(i), "the name " + Quoted(name) + " is already used at " +
                                   faults.OriginOf(name_path(first->second)));
    }
  }
  for (int i = 0; i < scenario.spawns_size(); ++i) {
    const std::string& name = scenario.spawns(i).name();
    if (const int group = GroupWithMember(scenario, spawn_by_name, name); group >= 0) {
      faults.Add(name_path(i), Quoted(name) + " is also a member of the group at " +
                                   faults.OriginOf(name_path(group)));
    }
  }
}

void CheckSpawns(const v1::Scenario& scenario, Faults& faults) {
  int64_t characters = 0;
  for (int i = 0; i < scenario.spawns_size(); ++i) {
    const v1::Spawn& spawn = scenario.spawns(i);
    characters += std::max(1, spawn.count());
    const v1::NameList& skills =
        spawn.has_skills() ? spawn.skills() : scenario.archetypes().at(spawn.archetype()).skills();
    if (spawn.has_advance_to() && spawn.has_pull_back_to()) {
      faults.Add(ItemPath("spawns", i) + ".pull_back_to",
                 Quoted(spawn.name()) + " has two orders: give advance_to or pull_back_to");
    }
    if (spawn.has_lives() && !spawn.has_respawn_seconds()) {
      faults.Add(ItemPath("spawns", i) + ".lives",
                 Quoted(spawn.name()) + " needs respawn_seconds to have more lives");
    }
    if (spawn.has_patrol_path() && !Lists(skills, "patrol")) {
      faults.Add(ItemPath("spawns", i) + ".patrol_path",
                 Quoted(spawn.name()) + " would never walk it: 'patrol' is not among its skills");
    }
  }
  if (characters > kMaxCharacters) {
    faults.Add("spawns", absl::StrFormat("there are %d characters, and the limit is %d", characters,
                                         kMaxCharacters));
  }
}

}  // namespace

void CheckScenario(const v1::Scenario& scenario, Faults& faults) {
  CheckFactions(scenario, faults);
  CheckCurves(scenario, faults);
  CheckEntries(scenario, faults);
  CheckBlockers(scenario, faults);
  CheckGrenades(scenario, faults);
  CheckWeapons(scenario, faults);
  CheckSpawnNames(scenario, faults);
  CheckSpawns(scenario, faults);
}

}  // namespace enfilade
