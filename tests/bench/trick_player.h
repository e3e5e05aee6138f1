// A player with a person's reactions and aim, who does one cheap trick over and over.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "core/base/random.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/haze.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// What a trick goes by.
struct PlayerMoment {
  Tick tick = 0;
  float seconds = 0;
  const Body& body;
  const Gun& gun;
  float seconds_seeing = 0;  // For how long it has had a target in view.
  float seconds_alone = 0;   // For how long it has had none.
};

// What a trick asks for. The player fires whenever it can, unless it is on its way.
struct Posture {
  bool crouches = false;
  std::optional<Vec3> goes_to;  // In a straight line.
};

// It may keep notes from tick to tick, so each fight needs its own copy.
using TrickHabit = std::function<Posture(const PlayerMoment&)>;

class TrickPlayer {
 public:
  static constexpr float kReactionSeconds = 0.3F;
  static constexpr float kAimErrorDegrees = 0.5F;  // At most, and drawn anew in each tick.

  TrickPlayer(Slot slot, TrickHabit habit) : slot_(slot), habit_(std::move(habit)) {}

  // For the next tick.
  v1::PlayerInput Decide(const Model& model, const State& state);

 private:
  // The chest of a living enemy, or its head if only that shows. Walls and smoke hide both.
  std::optional<Vec3> ShownPart(const Model& model, const State& state, Slot enemy) const;
  // It keeps to its target while it can see it, and otherwise takes the nearest.
  std::optional<Vec3> Look(const Model& model, const State& state);

  const Slot slot_;
  TrickHabit habit_;
  Haze haze_;
  Slot target_ = kNoSlot;
  Tick acquired_tick_ = 0;
  Tick seen_tick_ = 0;
};

}  // namespace enfilade
