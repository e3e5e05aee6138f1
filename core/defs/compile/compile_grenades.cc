#include <absl/strings/str_cat.h>

#include "core/base/trig.h"
#include "core/defs/compile/sections.h"
#include "core/defs/schema/schema.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

void CheckGrenadesCarried(const v1::NameList& kinds, const std::string& owner, Faults& faults) {
  if (kinds.names_size() <= kMaxGrenadeSlots) return;
  faults.Add(owner + ".grenades",
             absl::StrCat("a character carries at most ", kMaxGrenadeSlots, " kinds"));
}

ProjectileRules CompileProjectile(const std::string& name, const v1::Grenade& source,
                                  TickRate rate) {
  ProjectileRules projectile{.name = name};
  projectile.fuse_ticks = rate.Period(source.fuse_time());
  projectile.bounce = source.bounce();
  projectile.friction = source.friction();
  projectile.blast_meters = source.blast_radius();
  projectile.damage = source.damage();
  projectile.damage_to_players = source.player_damage();
  projectile.damage_to_props = source.object_damage();
  projectile.smoke_meters = source.smoke_radius();
  projectile.sound_meters = source.sound_radius();
  projectile.smoke_density = source.smoke_density();
  projectile.smoke_ticks = rate.Period(source.smoke_time());
  projectile.smoke_spread_ticks = rate.Period(source.smoke_spread_time());
  projectile.smoke_fade_ticks = rate.Period(source.smoke_fade_time());
  return projectile;
}

FoliageRules CompileFoliage(const std::string& name, const v1::Foliage& source) {
  const UprightBox box{Vec3(source.at().x(), source.at().y(), source.at().z()),
                       Vec3(source.size().x(), source.size().y(), source.size().z()),
                       FacingDirection(static_cast<float>(source.facing()))};
  return {name, box, static_cast<float>(source.density())};
}

}  // namespace

void CheckGrenades(const v1::Scenario& scenario, Faults& faults) {
  for (const std::string& name : KeysOf(scenario.grenades())) {
    const v1::Grenade& grenade = scenario.grenades().at(name);
    if (grenade.blast_radius() > 0 || grenade.smoke_radius() > 0) continue;
    faults.Add("grenades." + name, "it would do nothing: blast_radius and smoke_radius are both 0");
  }
  for (const std::string& name : KeysOf(scenario.archetypes()))
    CheckGrenadesCarried(scenario.archetypes().at(name).grenades(), "archetypes." + name, faults);
  for (int i = 0; i < scenario.spawns_size(); ++i)
    CheckGrenadesCarried(scenario.spawns(i).grenades(), ItemPath("spawns", i), faults);
}

void CompileGrenades(const v1::Scenario& scenario, Rules& rules) {
  for (const std::string& name : KeysOf(scenario.grenades())) {
    const v1::Grenade& source = scenario.grenades().at(name);
    rules.grenades.push_back({.name = name,
                              .projectile = static_cast<int>(rules.projectiles.size()),
                              .carried = source.carried(),
                              .throw_speed = static_cast<float>(source.throw_speed()),
                              .throw_interval_ticks = rules.rate.Ticks(source.throw_interval())});
    rules.projectiles.push_back(CompileProjectile(name, source, rules.rate));
  }
  for (const std::string& name : KeysOf(scenario.foliage()))
    rules.foliage.push_back(CompileFoliage(name, scenario.foliage().at(name)));
}

}  // namespace enfilade
