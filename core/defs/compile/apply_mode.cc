// What a mode implies for the rest of its scenario.
#include <algorithm>
#include <set>

#include <absl/strings/str_cat.h>

#include "core/defs/compile/compile_mode.h"
#include "core/defs/read/presets.h"
#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

template <typename Spawns>
auto FirstOfFaction(Spawns& spawns, const std::string& faction) {
  const auto found = std::find_if(spawns.begin(), spawns.end(),
                                  [&](const auto& spawn) { return spawn.faction() == faction; });
  return found == spawns.end() ? nullptr : &*found;
}

void CopyPlace(const auto& from, auto& to) {
  constexpr double kRoomForASideMeters = 3;
  to.set_faction(from.faction());
  if (from.has_at()) *to.mutable_at() = from.at();
  if (from.has_facing()) to.set_facing(from.facing());
  to.set_radius(std::max(from.radius(), kRoomForASideMeters));
}

void DropOtherModesObjectives(v1::Scenario& scenario) {
  const std::string& kind = scenario.mode().kind();
  for (const std::string& name : KeysOf(scenario.objectives())) {
    const auto& modes = scenario.objectives().at(name).modes().names();
    if (!modes.empty() && std::find(modes.begin(), modes.end(), kind) == modes.end())
      scenario.mutable_objectives()->erase(name);
  }
}

// Takes bots off the end of the side's groups, or adds a group.
void FillSeats(const std::string& side, v1::Scenario& scenario, Faults& faults) {
  constexpr int kFirstSquadSize = 4;
  auto& spawns = *scenario.mutable_spawns();
  const auto is_seated = [&](const v1::Spawn& spawn) {
    return spawn.faction() == side && (!spawn.has_active() || spawn.active());
  };
  int64_t free_seats = scenario.mode().team_size();
  for (const v1::Spawn& spawn : spawns)
    free_seats -= is_seated(spawn) ? std::max(spawn.count(), 1) : 0;
  for (auto spawn = spawns.rbegin(); spawn != spawns.rend() && free_seats < 0; ++spawn) {
    if (!is_seated(*spawn) || spawn->count() < 2) continue;
    const int cut = static_cast<int>(std::min<int64_t>(spawn->count() - 1, -free_seats));
    spawn->set_count(spawn->count() - cut);
    free_seats += cut;
  }
  if (free_seats < 0) {
    faults.Add("mode.team_size", absl::StrCat(Quoted(side), " has more spawns than seats"));
  }
  if (free_seats <= 0) return;

  // A side that is one group stays one.
  if (std::count_if(spawns.begin(), spawns.end(), is_seated) == 1) {
    v1::Spawn& only = *std::find_if(spawns.begin(), spawns.end(), is_seated);
    if (only.has_count()) return only.set_count(only.count() + static_cast<int>(free_seats));
  }
  const bool is_taken = std::any_of(spawns.begin(), spawns.end(),
                                    [&](const v1::Spawn& spawn) { return spawn.name() == side; });
  v1::Spawn& bots = *spawns.Add();
  CopyPlace(*FirstOfFaction(scenario.player_spawns(), side), bots);
  bots.set_name(is_taken ? side + "-bots" : side);
  bots.set_count(static_cast<int>(free_seats));
  bots.set_squad_size(kFirstSquadSize);
}

// Unless the scenario says otherwise, bots regenerate as players do and use tracked aim, with which
// their bullets do the same damage as a player's.
void PutOnEqualTerms(v1::Scenario& scenario) {
  for (auto& [name, skill] : *scenario.mutable_weapon_skills()) {
    if (!skill.has_aim()) skill.set_aim("tracked");
  }
  auto& archetypes = *scenario.mutable_archetypes();
  if (!archetypes.contains(scenario.mode().bots()) || !archetypes.contains("player")) return;
  v1::Archetype& bot = archetypes.at(scenario.mode().bots());
  if (bot.has_regen_rate()) return;
  bot.set_regen_rate(archetypes.at("player").regen_rate());
  if (!bot.has_regen_delay()) bot.set_regen_delay(archetypes.at("player").regen_delay());
}

}  // namespace

bool HasMode(const v1::Scenario& scenario) {
  const v1::Mode& mode = scenario.mode();
  return mode.kind() != "none" && (mode.has_kind() || mode.has_script());
}

std::vector<std::string> SidesOf(const v1::Scenario& scenario) {
  const auto& named = scenario.mode().sides().names();
  std::set<std::string> sides(named.begin(), named.end());
  if (!sides.empty()) return {sides.begin(), sides.end()};
  for (const auto& [name, faction] : scenario.factions()) {
    for (const std::string& enemy : faction.hostile_to().names()) sides.insert({name, enemy});
  }
  if (sides.empty()) {
    for (const auto& [name, faction] : scenario.factions()) sides.insert(name);
  }
  std::erase_if(sides, [&](const std::string& side) {
    return HasMode(scenario) && FirstOfFaction(scenario.spawns(), side) == nullptr &&
           FirstOfFaction(scenario.player_spawns(), side) == nullptr;
  });
  return {sides.begin(), sides.end()};
}

std::vector<std::string> ApplyMode(v1::Scenario& scenario, Faults& faults) {
  DropOtherModesObjectives(scenario);
  if (!HasMode(scenario)) {
    if (scenario.has_mode() && !scenario.mode().has_kind())
      faults.Add("mode", "it needs a 'kind', or a 'script'");
    scenario.clear_mode();
    return {};
  }
  Presets().FillOwnFields(*scenario.mutable_mode());
  const v1::Mode& mode = scenario.mode();
  PutOnEqualTerms(scenario);

  const std::vector<std::string> sides = SidesOf(scenario);
  for (const std::string& side : sides) {
    if (FirstOfFaction(scenario.player_spawns(), side) == nullptr) {
      const v1::Spawn* first = FirstOfFaction(scenario.spawns(), side);
      if (first == nullptr) {
        faults.Add("mode.sides", Quoted(side) + " has no spawn and no player spawn");
        continue;
      }
      CopyPlace(*first, *scenario.add_player_spawns());
    }
    if (mode.has_team_size()) FillSeats(side, scenario, faults);
  }
  for (v1::PlayerSpawn& spawn : *scenario.mutable_player_spawns()) {
    if (!spawn.has_respawn_seconds()) spawn.set_respawn_seconds(mode.respawn_seconds());
  }
  bool drops_orders = false;
  for (v1::Spawn& spawn : *scenario.mutable_spawns()) {
    if (!std::ranges::binary_search(sides, spawn.faction())) continue;
    if (!spawn.has_archetype()) spawn.set_archetype(mode.bots());
    if (!spawn.has_respawn_seconds()) spawn.set_respawn_seconds(mode.respawn_seconds());
    drops_orders = drops_orders || spawn.has_advance_to();
    spawn.clear_advance_to();
  }
  if (!drops_orders) return {};
  return {"in a mode the commanders direct the sides, so their spawns' advance_to is left out"};
}

}  // namespace enfilade
