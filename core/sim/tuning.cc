#include "core/sim/tuning.h"

#include "core/base/status.h"
#include "core/defs/load.h"
#include "core/mind/arbiter/decide.h"
#include "core/mind/skills/skill_list.h"
#include "core/script/skills/lua_skill.h"
#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

constexpr size_t kMostSettings = 1000;
constexpr size_t kLongestSettingBytes = 4096;

std::string_view KeyOf(std::string_view setting) { return setting.substr(0, setting.find('=')); }

void SetHostile(FactionId one, FactionId other, bool hostile, std::vector<FactionRules>& factions) {
  factions[one].friends &= ~Only(other);
  factions[one].enemies =
      hostile ? factions[one].enemies | Only(other) : factions[one].enemies & ~Only(other);
}

std::shared_ptr<const Model> Tuned(const Model& base, const Tuning& tuning) {
  auto model = std::make_shared<Model>(base);
  // Settings that were valid can fail only once the files beneath them have changed. Then they
  // lapse.
  if (absl::StatusOr<Rules> patched = PatchRules(base.rules, tuning.sets); patched.ok())
    model->rules = *std::move(patched);
  for (const Hostility& change : tuning.hostilities) {
    SetHostile(change.faction, change.other, change.hostile, model->rules.factions);
    SetHostile(change.other, change.faction, change.hostile, model->rules.factions);
  }
  ReadSkills(model->rules, MakeLuaSkill, model->ai);
  return model;
}

void ForgetFormerEnemies(FactionSet enemies, Slot slot, State& state) {
  Eyes& eyes = state.eyes[slot];
  eyes.Refocus(kNoTrack);
  std::erase_if(eyes.timers, [&](const SightTimer& timer) {
    return !Contains(enemies, state.world.bodies[timer.body.slot].faction);
  });
  std::erase_if(state.minds[slot].beliefs.contacts, [&](const Contact& contact) {
    return contact.track == kNoTrack || !Contains(enemies, contact.appearance.faction);
  });
}

void ApplyNewRulesToBody(const Model& before, const Model& after, Body& body, Gun& gun) {
  const ArchetypeRules& old = before.rules.archetypes[body.archetype];
  const ArchetypeRules& archetype = after.rules.archetypes[body.archetype];
  if (body.alive() && old.health != archetype.health)
    body.health =
        body.health == old.health ? archetype.health : std::min(body.health, archetype.health);
  body.radius_meters = archetype.body.radius_meters;
  const bool rearms = body.is_player
                          ? old.player_weapons != archetype.player_weapons
                          : before.rules.WeaponsOf(old) != after.rules.WeaponsOf(archetype) ||
                                old.weapon_skills != archetype.weapon_skills ||
                                old.finite_rounds != archetype.finite_rounds;
  // A gunner takes its turret again at once, with whatever weapon that now has.
  if (rearms || !body.is_player) SetTurret(after.rules, kNoTurret, body, gun);
  if (!rearms) return;
  const Pouch pouch = gun.pouch;
  gun = NewGun(after.rules, archetype, body.is_player);
  gun.pouch = pouch;
}

}  // namespace

absl::StatusOr<Tuning> WithSettings(const Model& model, Tuning tuning,
                                    std::span<const std::string> sets) {
  if (sets.empty()) return BadInput("sets is empty");
  for (const std::string& setting : sets) {
    if (setting.size() > kLongestSettingBytes)
      return BadInput("a setting may have %d bytes", kLongestSettingBytes);
    // A map is merged over what was there, so it does not stand in for an earlier setting.
    const bool merges = setting.find('{') != std::string::npos;
    std::erase_if(tuning.sets, [&](const std::string& old) {
      return old == setting || (!merges && KeyOf(old) == KeyOf(setting));
    });
    tuning.sets.push_back(setting);
    if (tuning.sets.size() > kMostSettings)
      return BadInput("a round may have %d settings", kMostSettings);
  }
  RETURN_IF_ERROR(PatchRules(model.rules, tuning.sets).status());
  return tuning;
}

const Model& LiveModel(const Model& base, const State& state, Scratch& scratch) {
  if (state.mission.tuning != scratch.tuned_by) {
    scratch.tuned_by = state.mission.tuning;
    scratch.tuned = Tuned(base, scratch.tuned_by);
  }
  return scratch.tuned != nullptr ? *scratch.tuned : base;
}

bool AreHostile(const Rules& rules, const Tuning& tuning, FactionId one, FactionId other) {
  for (const Hostility& change : tuning.hostilities) {
    if (change.faction == std::min(one, other) && change.other == std::max(one, other))
      return change.hostile;
  }
  return Contains(rules.factions[one].enemies, other);
}

void ApplyNewRules(const Model& before, const Model& after, State& state) {
  state.mission.retuned = true;
  const bool scripts_changed = before.rules.skills != after.rules.skills;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    Body& body = state.world.bodies[slot];
    Mind& mind = state.WakeMind(slot);
    ApplyNewRulesToBody(before, after, body, state.world.guns[slot]);
    body.difficulty = DifficultyOf(after.ai, body.archetype, mind.orders);
    if (mind.orders.behavior == before.rules.archetypes[body.archetype].behavior) {
      mind.orders.behavior = after.rules.archetypes[body.archetype].behavior;
      state.roster.characters[slot].orders.behavior = mind.orders.behavior;
    }
    if (scripts_changed) mind.orders.broken_skills = 0;
    RefreshSkills(after.ai, mind);
    mind.position.chosen_in = {};
    const FactionSet enemies = after.rules.factions[body.faction].enemies;
    if ((before.rules.factions[body.faction].enemies & ~enemies) != 0)
      ForgetFormerEnemies(enemies, slot, state);
  }
}

}  // namespace enfilade
