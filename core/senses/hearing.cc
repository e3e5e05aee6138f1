#include "core/senses/hearing.h"

#include <algorithm>
#include <optional>

#include "core/base/trig.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

// The errors for one maker hold this long, so that they cannot be averaged away over a burst.
constexpr float kSteadyErrorSeconds = 4;

// The body's track, or kNoTrack unless it is in sight and identified.
Track TrackInSight(const Eyes& eyes, BodyId body) {
  const SightTimer* timer = eyes.TimerFor(body.slot);
  return timer != nullptr && timer->body == body && timer->seen ? timer->track : kNoTrack;
}

// The factions whose fire is a danger to the listener.
FactionSet FearedBy(const WorldContext& context, const Body& body) {
  const FactionRules& faction = context.rules.factions[body.faction];
  return context.ArchetypeOf(body).hearing.fears_neutrals ? ~faction.friends : faction.enemies;
}

class Ears {
 public:
  Ears(const WorldContext& context, Slot slot)
      : context_(context),
        slot_(slot),
        body_(context.world.bodies[slot]),
        rules_(context.ArchetypeOf(body_).hearing) {
    const bool masked = context.now - context.world.guns[slot].fired_tick <= rules_.masking_ticks;
    reach_ = rules_.acuity * (masked ? rules_.masking_factor : 1);
  }

  // How far the listener hears, as a share of each sound's radius.
  float reach() const { return reach_; }

  // Nothing if it is out of earshot.
  std::optional<Percept> Locate(const Sound& sound, PerceptKind kind) const {
    const Vec3 line = sound.position - body_.position();
    const float radius_meters = sound.radius_meters * reach_;
    if (radius_meters == 0 || Length(line) > radius_meters) return std::nullopt;

    const Tick period = context_.rules.rate.Period(kSteadyErrorSeconds);
    const uint64_t pair = uint64_t{slot_} << 32 | sound.maker.slot;
    Random dice(context_.seed, pair, context_.now / period, "hearing");
    const float off_degrees = dice.Between(-1, 1) * BearingError(Length(line), radius_meters);
    const float stretch = 1 + dice.Between(-1, 1) * rules_.distance_error;
    const Vec2 bearing = FacingDirection(FacingOf(Flat(line)) + off_degrees);
    const Vec3 guess = Lift(bearing * Length(Flat(line)), line.y) * stretch;

    // The error is worked out from the guess alone, or it would give the true distance away.
    const float meters = Length(guess);
    const float sideways = SinDegrees(std::min(BearingError(meters, radius_meters), 90.0F));
    return Percept{.kind = kind,
                   .position = body_.position() + guess,
                   .aim_height_meters = body_.height_meters * kEyeShare,
                   .uncertainty_meters = meters * Length(Vec2(sideways, rules_.distance_error))};
  }

 private:
  float BearingError(float meters, float radius_meters) const {
    return rules_.bearing_error_degrees * meters / radius_meters;
  }

  const WorldContext& context_;
  const Slot slot_;
  const Body& body_;
  const HearingRules& rules_;
  float reach_ = 0;
};

// The loudest footsteps of an enemy who is out of sight.
std::optional<Sound> Footsteps(const WorldContext& context, const Body& listener, const Eyes& eyes,
                               float reach) {
  const FactionSet enemies = context.rules.factions[listener.faction].enemies;
  std::optional<Sound> loudest;
  std::pair<float, Slot> least = {reach, kNoSlot};
  const auto listen = [&](const PointGrid::Point& point) {
    if (!Contains(enemies, point.kind)) return;
    const Body& body = context.world.bodies[point.id];
    const float radius_meters = context.ArchetypeOf(body).body.footstep_meters;
    if (body.motion != Motion::kRunning || radius_meters == 0) return;
    const std::pair rank(Distance(body.position(), listener.position()) / radius_meters, point.id);
    const BodyId maker{point.id, body.generation};
    if (rank >= least || TrackInSight(eyes, maker) != kNoTrack) return;
    least = rank;
    loudest = {context.now, maker, body.faction, body.position(), radius_meters};
  };
  context.index.grid().ForEachNear(Flat(listener.position()),
                                   context.index.loudest_footsteps_meters() * reach, listen);
  return loudest;
}

}  // namespace

void Listen(const WorldContext& context, const SoundField& sounds, Slot slot, const Eyes& eyes,
            std::vector<Percept>& percepts) {
  const bool firing = context.now - context.world.guns[slot].fired_tick < context.rules.rate.hertz;
  if (eyes.engaged && firing) return;
  const Body& body = context.world.bodies[slot];
  const Ears ears(context, slot);
  const auto hear = [&](const Sound& sound, PerceptKind kind) {
    if (const std::optional<Percept> guess = ears.Locate(sound, kind)) percepts.push_back(*guess);
  };

  const Sound* loudest = sounds.Loudest(
      body.position(), ears.reach(), FearedBy(context, body), [&](const Sound& sound) {
        return sound.explosion || TrackInSight(eyes, sound.maker) == kNoTrack;
      });
  if (loudest != nullptr)
    hear(*loudest, loudest->explosion ? PerceptKind::kHeardBlast : PerceptKind::kHeardFire);
  if (const std::optional<Sound> steps = Footsteps(context, body, eyes, ears.reach()))
    hear(*steps, PerceptKind::kHeardSteps);
}

void FeelFire(const WorldContext& context, Slot slot, const Eyes& eyes,
              std::vector<Percept>& percepts) {
  const Body& body = context.world.bodies[slot];
  if (body.last_wound.tick == context.now - 1) {
    const Wound& wound = body.last_wound;
    // A blast does not say whose grenade it was.
    if (wound.by_blast || !wound.shooter.valid() ||
        Contains(FearedBy(context, body), context.world.bodies[wound.shooter.slot].faction))
      percepts.push_back({.kind = PerceptKind::kHurt});
  }

  const Sound& shot = body.under_fire.last_shot;
  if (shot.tick != context.now - 1) return;
  if (const Track track = TrackInSight(eyes, shot.maker); track != kNoTrack) {
    percepts.push_back({.kind = PerceptKind::kShotAt, .track = track});
    return;
  }
  const std::optional<Percept> guess = Ears(context, slot).Locate(shot, PerceptKind::kShotAt);
  percepts.push_back(guess.value_or(Percept{.kind = PerceptKind::kShotAtUnheard}));
}

}  // namespace enfilade
