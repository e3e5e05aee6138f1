#include "server/library/observation.h"

#include <algorithm>
#include <optional>
#include <span>

#include "core/base/trig.h"
#include "core/senses/hearing.h"
#include "core/senses/view_cones.h"
#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {
namespace {

// What an observation of 1 stands for.
constexpr float kFullMeters = 100;
constexpr float kFullMetersPerSecond = 10;
constexpr float kFullGrenades = 4;

constexpr float kFeltSeconds = 0.5F;  // How long a wound or a near miss stays in an observation.
constexpr float kWaistShare = 0.5F;
constexpr float kGrenadeHeightMeters = 0.1F;

float Scaled(float value, float full) { return Clamp(value / full, -1, 1); }
float OneIf(bool condition) { return condition ? 1 : 0; }

class Beholder {
 public:
  Beholder(const Model& model, const State& state, Slot slot, ObservationScratch& scratch)
      : state_(state),
        scratch_(scratch),
        world_{model.rules,   *model.level, model.covers, state.world,
               scratch.index, state.seed,   state.tick},
        slot_(slot),
        body_(state.world.bodies[slot]),
        archetype_(world_.ArchetypeOf(body_)),
        cones_(body_, archetype_.vision.combat) {}

  enfilade_self Self() const {
    const Gun& gun = state_.world.guns[slot_];
    const Box bounds = world_.level.bounds();
    const Vec3 place = body_.position() - bounds.center();
    const Vec3 half_size = glm::max((bounds.max - bounds.min) / 2.0F, Vec3(1));
    const Vec2 speed = SpeedAlong(body_.heading, body_.velocity);
    enfilade_self self{.alive = 1,
                       .health = Scaled(body_.health, archetype_.health),
                       .hurt = Freshness(body_.last_wound.tick),
                       .suppression = Clamp01(body_.under_fire.suppression),
                       .crouching = OneIf(body_.stance == Stance::kCrouching),
                       .x = Scaled(place.x, half_size.x),
                       .y = Scaled(place.y, half_size.y),
                       .z = Scaled(place.z, half_size.z),
                       .heading_x = Scaled(body_.heading.x, 1),
                       .heading_z = Scaled(body_.heading.y, 1),
                       .pitch = Scaled(body_.pitch_degrees, 90),
                       .speed_forward = speed.x,
                       .speed_sideways = speed.y,
                       .reloading = OneIf(gun.reloading)};
    if (gun.armed()) {
      self.weapon = Scaled(gun.held, std::max<float>(gun.magazines.size() - 1, 1));
      self.loaded = Scaled(gun.magazine().loaded,
                           std::max(world_.rules.weapons[gun.magazine().weapon].magazine, 1));
    }
    for (const int count : gun.pouch.counts) self.grenades += count;
    self.grenades = Scaled(self.grenades, kFullGrenades);
    return self;
  }

  // Rays go out in order of distance until the lists are full, so one who is hidden takes no place.
  void SeeBodies(std::span<enfilade_sighting> enemies, std::span<enfilade_sighting> friends) {
    scratch_.in_cones.clear();
    for (Slot slot = 0; slot < state_.slots(); ++slot) {
      const Figure& figure = scratch_.index.figure(slot);
      if (slot == slot_ || !figure.alive()) continue;
      if (const ConeMembership where = cones_.Locate(figure); where.any())
        scratch_.in_cones.emplace_back(where.distance_meters, slot);
    }
    std::ranges::sort(scratch_.in_cones);
    for (const auto& [meters, slot] : scratch_.in_cones) {
      const Figure& figure = scratch_.index.figure(slot);
      const bool is_enemy = Contains(world_.rules.factions[body_.faction].enemies, figure.faction);
      std::span<enfilade_sighting>& room = is_enemy ? enemies : friends;
      if (room.empty()) continue;
      const std::optional<Vec3> part = ShownPart(figure);
      if (!part) continue;
      const Body& other = state_.world.bodies[slot];
      room[0] = SightingOf(*part, other.velocity);
      room[0].facing_me = Scaled(-Dot(other.heading, WayTo(*part)), 1);
      room[0].crouching = OneIf(other.stance == Stance::kCrouching);
      room = room.subspan(1);
    }
  }

  enfilade_sighting NearestGrenade() const {
    enfilade_sighting nearest{};
    float least_meters = kInfinity;
    for (const Projectile& projectile : state_.world.projectiles) {
      const Flight& flight = projectile.flight;
      const Vec3 at = Raised(flight.position, kGrenadeHeightMeters);
      const ConeMembership where = cones_.Locate(Figure{.position = at});
      if (!where.any() || where.distance_meters >= least_meters || !CanSee(at)) continue;
      least_meters = where.distance_meters;
      nearest = SightingOf(at, flight.velocity);
    }
    return nearest;
  }

  void Hear(enfilade_observation& out) {
    const Eyes no_tracks;
    scratch_.percepts.clear();
    Listen(world_, scratch_.sounds, slot_, no_tracks, scratch_.percepts);
    if (const Tick shot = body_.under_fire.last_shot.tick; Freshness(shot) > 0) {
      WorldContext just_after = world_;
      just_after.now = shot + 1;
      FeelFire(just_after, slot_, no_tracks, scratch_.percepts);
    }
    for (const Percept& percept : scratch_.percepts) {
      const enfilade_sound sound{1, Bearing(percept.position),
                                 Scaled(Distance(percept.position, body_.position()), kFullMeters)};
      if (percept.kind == PerceptKind::kHeardFire || percept.kind == PerceptKind::kHeardBlast)
        out.gunfire = sound;
      if (percept.kind == PerceptKind::kHeardSteps) out.footsteps = sound;
      if (percept.kind == PerceptKind::kShotAt) out.shot_at = sound;
    }
  }

  void MeasureWalls(std::span<float> walls) const {
    const Vec3 waist = Raised(body_.position(), body_.height_meters * kWaistShare);
    for (size_t ray = 0; ray < walls.size(); ++ray) {
      const float degrees = body_.facing_degrees - 90 + 180.0F * ray / (walls.size() - 1);
      const Vec3 end = waist + Lift(FacingDirection(degrees) * kFullMeters);
      const std::optional<RayHit> hit = world_.level.bvh().Cast(waist, end);
      walls[ray] = hit ? hit->share : 1;
      for (const UprightBox& screen : state_.world.overlay.screens)
        walls[ray] = std::min(walls[ray], screen.EntryShare(waist, end).value_or(1));
    }
  }

  void RecallObjectives(std::span<enfilade_objective> room) const {
    const auto side = [&](int faction) -> float {
      if (faction == kNoFaction) return 0;
      return faction == body_.faction ? 1 : -1;
    };
    for (const KnownObjective& known : state_.factions[body_.faction].objectives) {
      if (!known.setup.active || room.empty()) continue;
      const ObjectiveStatus& status = known.status;
      const bool is_carried = status.whereabouts == Whereabouts::kCarried;
      const bool has_moved =
          status.whereabouts != Whereabouts::kInPlace && known.located_tick != kLongAgo;
      const Vec3 at = has_moved ? status.position : known.setup.area.base;
      room[0] = {.active = 1,
                 .bearing = Bearing(at),
                 .distance = Scaled(Distance(at, body_.position()), kFullMeters),
                 .owner = side(status.owner),
                 .progress = Clamp01(status.progress) * side(status.taker),
                 .carried = is_carried ? side(status.taker) : 0,
                 .mine = OneIf(is_carried && status.carrier == BodyId{slot_, body_.generation})};
      room = room.subspan(1);
    }
  }

 private:
  // Forwards and sideways.
  static Vec2 SpeedAlong(Vec2 way, Vec3 velocity) {
    return {Scaled(Dot(way, Flat(velocity)), kFullMetersPerSecond),
            Scaled(Cross(Flat(velocity), way), kFullMetersPerSecond)};
  }

  float Freshness(Tick tick) const {
    if (tick == kLongAgo) return 0;
    return Clamp01(1 - world_.rules.rate.Seconds(state_.tick - tick) / kFeltSeconds);
  }

  Vec2 WayTo(Vec3 point) const { return Normalized(Flat(point - body_.position())); }

  float Bearing(Vec3 point) const {
    return Scaled(TurnDegrees(body_.facing_degrees, FacingOf(Flat(point - body_.position()))), 180);
  }

  bool CanSee(Vec3 point) const {
    return IsInSight(world_, body_.eye(), point) &&
           !scratch_.haze.Along(body_.eye(), point).Blinds(archetype_.vision);
  }

  std::optional<Vec3> ShownPart(const Figure& figure) const {
    if (CanSee(figure.chest())) return figure.chest();
    if (CanSee(figure.head())) return figure.head();
    return std::nullopt;
  }

  enfilade_sighting SightingOf(Vec3 point, Vec3 velocity) const {
    const Vec2 speed = SpeedAlong(WayTo(point), velocity);
    return {.seen = 1,
            .bearing = Bearing(point),
            .elevation = Scaled(PitchOf(point - body_.eye()) - body_.pitch_degrees, 90),
            .distance = Scaled(Distance(point, body_.eye()), kFullMeters),
            .speed_away = speed.x,
            .speed_sideways = speed.y};
  }

  const State& state_;
  ObservationScratch& scratch_;
  const WorldContext world_;
  const Slot slot_;
  const Body& body_;
  const ArchetypeRules& archetype_;
  const ViewCones cones_;
};

}  // namespace

enfilade_observation Observe(const Model& model, const State& state, Slot slot,
                             ObservationScratch& scratch) {
  enfilade_observation out{};
  if (!state.world.bodies[slot].alive()) return out;
  if (scratch.model != &model || scratch.model_hash != model.hash)
    scratch = {.model_hash = model.hash, .model = &model};
  scratch.haze.Build(model.rules, state.world.smoke, state.tick);
  scratch.index.Build(model.rules, state.world.bodies, state.tick);
  scratch.sounds.Build(state.world.sounds);

  Beholder beholder(model, state, slot, scratch);
  out.self = beholder.Self();
  beholder.SeeBodies(out.enemies, out.friends);
  out.grenade = beholder.NearestGrenade();
  beholder.Hear(out);
  beholder.MeasureWalls(out.walls);
  beholder.RecallObjectives(out.objectives);
  return out;
}

}  // namespace enfilade
