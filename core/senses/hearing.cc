#include "core/senses/hearing.h"

#include <algorithm>
#include <optional>

#include "core/base/trig.h"
#include "core/level/acoustics.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

// The errors for one maker hold this long, so that they cannot be averaged away over a burst.
constexpr float kSteadyErrorSeconds = 4;
// Sounds are made and heard this far above the feet.
constexpr float kSoundHeightMeters = 1.5F;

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

RegionId RoomOf(const Level& level, const Body& body) {
  if (body.is_puppet) return level.IndoorRegionAt(body.position());
  const RegionId region = level.regions().RegionOf(body.at);
  return level.regions()[region].indoors ? region : kNoRegion;
}

class Ears {
 public:
  Ears(const WorldContext& context, Slot slot)
      : context_(context),
        slot_(slot),
        body_(context.world.bodies[slot]),
        rules_(context.ArchetypeOf(body_).hearing),
        listener_(context.level, context.world.overlay, context.rules.acoustics,
                  Raised(body_.position(), kSoundHeightMeters), RoomOf(context.level, body_)) {
    const bool masked = context.now - context.world.guns[slot].fired_tick <= rules_.masking_ticks;
    reach_ = rules_.acuity * (masked ? rules_.masking_factor : 1);
  }

  // How far the listener hears, as a share of each sound's radius.
  float reach() const { return reach_; }

  SoundPath PathOf(const Sound& sound) {
    return listener_.PathFrom(Raised(sound.position, kSoundHeightMeters));
  }

  // Nothing if it is out of earshot.
  std::optional<Percept> Locate(const Sound& sound, PerceptKind kind) {
    const SoundPath path = PathOf(sound);
    const float radius_meters = sound.radius_meters * reach_;
    if (radius_meters == 0 || path.meters > radius_meters) return std::nullopt;

    const Tick period = context_.rules.rate.Period(kSteadyErrorSeconds);
    const uint64_t pair = uint64_t{slot_} << 32 | sound.maker.slot;
    Random dice(context_.seed, pair, context_.now / period, "hearing");
    const float off_degrees = dice.Between(-1, 1) * BearingError(path.meters, radius_meters);
    const float meters = path.meters * (1 + dice.Between(-1, 1) * rules_.distance_error);
    const Vec3 line = GuessedLine(sound, path, meters);
    const Vec2 bearing = FacingDirection(FacingOf(Flat(line)) + off_degrees);

    // The error is worked out from the guess alone, or it would give the true distance away.
    const float sideways = SinDegrees(std::min(BearingError(meters, radius_meters), 90.0F));
    return Percept{.kind = kind,
                   .position = body_.position() + Lift(bearing * Length(Flat(line)), line.y),
                   .aim_height_meters = body_.height_meters * kEyeShare,
                   .uncertainty_meters = meters * Length(Vec2(sideways, rules_.distance_error)) +
                                         std::max(meters - Length(line), 0.0F)};
  }

 private:
  // From its feet to where it supposes the sound's maker to stand, if that sounds `meters` away.
  Vec3 GuessedLine(const Sound& sound, const SoundPath& path, float meters) const {
    const Vec3 feet = body_.position();
    // Anyone can tell a sound that is muffled from one that is far.
    if (path.opening == kNoOpening)
      return (sound.position - feet) * (meters / std::max(path.meters, 0.01F));

    const RegionMap& regions = context_.level.regions();
    const Region& beyond = regions[path.came_out_of];
    const float floor =
        Clamp(path.heard_from.y - kSoundHeightMeters, beyond.bounds.min.y, beyond.bounds.max.y);
    const Vec2 way = Flat(path.heard_from - feet);
    // What comes out of a room may be anywhere behind it, so the guess is just inside.
    constexpr float kInsideMeters = 0.8F;
    const float onward =
        beyond.indoors ? kInsideMeters : std::max(meters - Length(way), kInsideMeters);
    const Vec2 inward = regions.opening(path.opening).Into(path.came_out_of);
    return Lift(way + Normalized(way) * onward + inward * (kInsideMeters / 2), floor - feet.y);
  }

  float BearingError(float meters, float radius_meters) const {
    return rules_.bearing_error_degrees * meters / radius_meters;
  }

  const WorldContext& context_;
  const Slot slot_;
  const Body& body_;
  const HearingRules& rules_;
  Listener listener_;
  float reach_ = 0;
};

PerceptKind KindOf(const Sound& sound) {
  if (sound.harmless) return PerceptKind::kHeardSteps;
  return sound.explosion ? PerceptKind::kHeardBlast : PerceptKind::kHeardFire;
}

// The loudest footsteps of an enemy who is out of sight.
std::optional<Sound> Footsteps(const WorldContext& context, const Body& listener, const Eyes& eyes,
                               Ears& ears) {
  const float reach = ears.reach();
  const FactionSet enemies = context.rules.factions[listener.faction].enemies;
  std::optional<Sound> loudest;
  std::pair<float, Slot> least = {reach, kNoSlot};
  const auto listen = [&](const PointGrid::Point& point) {
    if (!Contains(enemies, point.kind)) return;
    const Body& body = context.world.bodies[point.id];
    const float radius_meters = context.ArchetypeOf(body).body.footstep_meters;
    if (body.motion != Motion::kRunning || radius_meters == 0) return;
    const Sound steps{
        context.now, {point.id, body.generation}, body.faction, body.position(), radius_meters};
    if (Distance(body.position(), listener.position()) > least.first * radius_meters ||
        TrackInSight(eyes, steps.maker) != kNoTrack)
      return;
    const std::pair rank(ears.PathOf(steps).meters / radius_meters, point.id);
    if (rank >= least) return;
    least = rank;
    loudest = steps;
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
  Ears ears(context, slot);
  const auto hear = [&](const Sound& sound, PerceptKind kind) {
    if (const std::optional<Percept> guess = ears.Locate(sound, kind)) percepts.push_back(*guess);
  };

  const Sound* loudest = sounds.Loudest(
      body.position(), ears.reach(), FearedBy(context, body), [&](const Sound& sound) {
        const bool is_news = sound.explosion || TrackInSight(eyes, sound.maker) == kNoTrack;
        return is_news ? ears.PathOf(sound).meters : kInfinity;
      });
  if (loudest != nullptr) hear(*loudest, KindOf(*loudest));
  if (const std::optional<Sound> steps = Footsteps(context, body, eyes, ears))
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
