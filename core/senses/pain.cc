#include "core/senses/pain.h"

#include <algorithm>

#include "core/base/trig.h"

namespace enfilade {
namespace {

// A wound says nothing of range, so the guess is always the same.
constexpr float kGuessedRangeMeters = 15;

}  // namespace

std::optional<Percept> FeelHit(const WorldContext& context, Slot slot, const Eyes& eyes) {
  const Body& body = context.world.bodies[slot];
  const Wound& wound = body.last_wound;
  if (wound.tick != context.now - 1) return std::nullopt;
  const FactionId by = context.world.bodies[wound.shooter.slot].faction;
  // A blast says nothing of who threw the grenade, or from where.
  if (!wound.by_blast && !Contains(context.rules.factions[body.faction].enemies, by))
    return std::nullopt;

  const auto timer = std::ranges::find(eyes.timers, wound.shooter, &SightTimer::body);
  if (!wound.by_blast && timer != eyes.timers.end() && timer->seen && timer->track != kNoTrack) {
    return Percept{.kind = PerceptKind::kHit, .track = timer->track};
  }

  const float most = context.ArchetypeOf(body).vision.hit_bearing_error_degrees;
  const float error = context.Dice(slot, "pain").Between(-most, most);
  const Vec3 line = wound.from - body.eye();
  const Vec3 felt = ViewDirection(FacingOf(Flat(line)) + error, PitchOf(line));
  return Percept{.kind = PerceptKind::kHit,
                 .position = body.position() + felt * kGuessedRangeMeters,
                 .aim_height_meters = body.height_meters * kEyeShare,
                 .uncertainty_meters = kGuessedRangeMeters / 2};
}

}  // namespace enfilade
