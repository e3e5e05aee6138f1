#include "core/sim/commands/harm_commands.h"

#include <algorithm>

#include "core/sim/lookup.h"

namespace enfilade {
namespace {

constexpr int kMostReportedDamage = 1'000'000'000;
constexpr size_t kMostHitsInTick = 200'000;
constexpr int kMostShownGrenades = 1024;
constexpr size_t kMostProjectilesAndClouds = 4096;

// Someone who has just left can still have caused the harm, which is then nobody's.
absl::Status CheckCause(const State& state, const std::string& by) {
  if (by.empty() || state.roster.FindDeparture(by) != nullptr) return absl::OkStatus();
  return Within("by", CharacterNamed(state, by).status());
}

// `command` is a Burst or a ShowGrenade.
absl::Status CheckGrenadeAt(const Model& model, const State& state, const auto& command) {
  constexpr float kFarthestMeters = 10'000;
  if (!command.has_at()) return BadInput("at is missing");
  if (!(Distance(FromPoint(command.at()), model.level->bounds().center()) <= kFarthestMeters))
    return BadInput("at must be within %g m of the level", kFarthestMeters);
  RETURN_IF_ERROR(EntryNamed(model.rules.grenades, "grenade", command.grenade()).status());
  if (state.world.projectiles.size() + state.world.smoke.size() >= kMostProjectilesAndClouds) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("there are %d grenades, bursts and clouds of smoke, which is the limit",
                        kMostProjectilesAndClouds));
  }
  return CheckCause(state, command.by());
}

// The grenade that is shown under the command's name, or else a new one, moved to where it says.
Projectile& PlaceGrenade(const Rules& rules, const auto& command, State& state) {
  std::vector<Projectile>& projectiles = state.world.projectiles;
  const auto shown = std::ranges::find(projectiles, command.name(), &Projectile::shown_name);
  const bool is_new = command.name().empty() || shown == projectiles.end();
  Projectile& grenade = is_new ? projectiles.emplace_back() : *shown;
  grenade.kind = rules.grenades[*EntryNamed(rules.grenades, "", command.grenade())].projectile;
  if (is_new) grenade.burst_tick = state.tick + rules.projectiles[grenade.kind].fuse_ticks;
  if (const std::optional<Slot> owner = state.roster.Find(command.by())) {
    grenade.owner = *owner;
    grenade.known_to |= Only(state.world.bodies[*owner].faction);
  }
  // A point on the floor is meant to be above it.
  grenade.flight.position = Raised(FromPoint(command.at()), 2 * kProjectileRadiusMeters);
  return grenade;
}

}  // namespace

absl::Status CheckHarm(const Model& model, const State& state, const v1::Damage& damage) {
  ASSIGN_OR_RETURN(const std::vector<Slot> victims, KnownMembers(model.rules, state, damage.who()));
  if (damage.amount() < 1 || damage.amount() > kMostReportedDamage)
    return BadInput("amount is %d, and must be from 1 to %d", damage.amount(), kMostReportedDamage);
  if (!BodyZoneNamed(damage.zone()))
    return BadInput("zone is '%s', and must be head, torso, legs or empty",
                    damage.zone().substr(0, 64));
  if (state.world.reported_hits.size() + victims.size() > kMostHitsInTick) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("a tick may have %d reported hits", kMostHitsInTick));
  }
  return CheckCause(state, damage.by());
}

absl::Status CheckHarm(const Model& model, const State& state, const v1::Burst& burst) {
  return CheckGrenadeAt(model, state, burst);
}

absl::Status CheckHarm(const Model& model, const State& state, const v1::ShowGrenade& show) {
  constexpr float kFastest = 1000;
  RETURN_IF_ERROR(CheckSpelling(show.name()));
  RETURN_IF_ERROR(CheckGrenadeAt(model, state, show));
  if (!(Length(FromPoint(show.velocity())) <= kFastest))
    return BadInput("velocity must be at most %g m/s", kFastest);
  const auto others = std::ranges::count_if(state.world.projectiles, [&](const Projectile& one) {
    return !one.shown_name.empty() && one.shown_name != show.name();
  });
  if (others < kMostShownGrenades) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("%d grenades are shown, which is the limit", kMostShownGrenades));
}

void ApplyHarm(const v1::Damage& damage, State& state) {
  const Slot shooter = state.roster.Find(damage.by()).value_or(kNoSlot);
  const BodyZone zone = BodyZoneNamed(damage.zone()).value_or(BodyZone::kNone);
  for (const Slot slot : state.roster.Resolve(damage.who())) {
    const BodyId victim{slot, state.world.bodies[slot].generation};
    state.world.reported_hits.push_back({shooter, victim, damage.amount(), zone});
  }
}

void ApplyHarm(const Rules& rules, const v1::Burst& burst, State& state) {
  Projectile& grenade = PlaceGrenade(rules, burst, state);
  grenade.flight = {.position = grenade.flight.position, .bounces = 1, .resting = true};
  grenade.burst_tick = state.tick;
  grenade.harmless = burst.harmless();
  grenade.shown_name.clear();
}

void ApplyHarm(const Rules& rules, const v1::ShowGrenade& show, State& state) {
  constexpr float kOffCourseMeters = 0.3F;
  constexpr float kOffCourseSpeed = 1;
  const auto shown =
      std::ranges::find(state.world.projectiles, show.name(), &Projectile::shown_name);
  const Flight expected = shown != state.world.projectiles.end() ? shown->flight : Flight();
  Projectile& grenade = PlaceGrenade(rules, show, state);
  grenade.shown_name = show.name();
  Flight& flight = grenade.flight;
  flight.velocity = FromPoint(show.velocity());
  flight.resting = false;
  // One that is hardly moving has landed, and was heard to.
  if (Length(flight.velocity) < kOffCourseSpeed) flight.bounces = std::max(flight.bounces, 1);
  if (Distance(flight.position, expected.position) < kOffCourseMeters &&
      Distance(flight.velocity, expected.velocity) < kOffCourseSpeed)
    return;
  for (Witness& witness : grenade.witnesses) witness.outdated = true;
}

}  // namespace enfilade
