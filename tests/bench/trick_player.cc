#include "tests/bench/trick_player.h"

#include "core/base/trig.h"

namespace enfilade {
namespace {

// A target that is out of view for less than this needs no new reaction.
constexpr float kBlinkSeconds = 0.2F;
constexpr float kArrivedMeters = 0.3F;

}  // namespace

std::optional<Vec3> TrickPlayer::ShownPart(const Model& model, const State& state,
                                           Slot enemy) const {
  const Body& self = state.world.bodies[slot_];
  const Body& body = state.world.bodies[enemy];
  if (!body.alive() || body.faction == self.faction) return std::nullopt;
  for (const float share : {kChestShare, kHeadShare}) {
    const Vec3 part = Raised(body.position(), share * body.height_meters);
    if (model.level->bvh().Occluded(self.eye(), part) ||
        state.world.overlay.Hides(self.eye(), part))
      continue;
    if (!haze_.Along(self.eye(), part).Blinds(model.rules.archetypes[self.archetype].vision))
      return part;
  }
  return std::nullopt;
}

std::optional<Vec3> TrickPlayer::Look(const Model& model, const State& state) {
  haze_.Build(model.rules, state.world.smoke, state.tick);
  if (target_ != kNoSlot && state.tick - seen_tick_ <= model.rules.rate.Ticks(kBlinkSeconds)) {
    const std::optional<Vec3> part = ShownPart(model, state, target_);
    if (part) seen_tick_ = state.tick;
    return part;
  }
  target_ = kNoSlot;
  const Vec3 eye = state.world.bodies[slot_].eye();
  std::optional<Vec3> nearest;
  for (Slot enemy = 0; enemy < state.slots(); ++enemy) {
    const std::optional<Vec3> part = ShownPart(model, state, enemy);
    if (!part || (nearest && Distance(*nearest, eye) <= Distance(*part, eye))) continue;
    nearest = part;
    target_ = enemy;
    acquired_tick_ = seen_tick_ = state.tick;
  }
  return nearest;
}

v1::PlayerInput TrickPlayer::Decide(const Model& model, const State& state) {
  const TickRate rate = model.rules.rate;
  const Body& body = state.world.bodies[slot_];
  const Gun& gun = state.world.guns[slot_];
  const std::optional<Vec3> mark = Look(model, state);
  const float seconds_seeing = mark ? rate.Seconds(state.tick - acquired_tick_) : 0;
  const float seconds_alone = rate.Seconds(state.tick - seen_tick_);
  const Posture posture =
      habit_({state.tick, rate.Seconds(state.tick), body, gun, seconds_seeing, seconds_alone});

  const WeaponRules& weapon = model.rules.weapons[gun.magazine().weapon];
  v1::PlayerInput input;
  input.set_crouch(posture.crouches);
  input.set_facing(body.facing_degrees);
  input.set_reload(gun.magazine().loaded == 0 ||
                   (seconds_alone > 2 && 2 * gun.magazine().loaded < weapon.magazine));
  if (posture.goes_to && FlatDistance(*posture.goes_to, body.position()) > kArrivedMeters) {
    const Vec2 way = Normalized(Flat(*posture.goes_to - body.position()));
    input.set_move_x(way.x);
    input.set_move_z(way.y);
    return input;
  }
  input.set_aim(true);
  if (seconds_seeing < kReactionSeconds) return input;

  const Vec2 error = Random(state.seed, slot_, state.tick, "player's aim").InDisc(kAimErrorDegrees);
  const Vec3 line = *mark - body.eye();
  input.set_facing(FacingOf(Flat(line)) + error.x);
  input.set_pitch(PitchOf(line) + error.y);
  input.set_fire(!gun.trigger_spent);
  return input;
}

}  // namespace enfilade
