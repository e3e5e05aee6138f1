// Plays as a person would: by inputs alone, along real paths.
#pragma once

#include "tests/support/battle.h"

namespace enfilade {

class ScriptedPlayer {
 public:
  static constexpr const char* kName = "hero";

  // Joins blue, in the battle's next tick.
  explicit ScriptedPlayer(Battle& battle);

  // These hold from then on.
  bool fights = false;  // It fires at the nearest enemy in plain view.
  bool crouches = false;
  bool uses = false;
  int weapon_slot = 0;

  // Each returns whether it got there, or `done` came true, in time.
  bool GoTo(Vec3 goal, double most_seconds = 40, const std::function<bool()>& done = {});
  bool WaitUntil(const std::function<bool()>& done, double most_seconds);

  void Face(float degrees) { facing_degrees_ = degrees; }

  // One tick.
  void Step(Vec2 move = Vec2(0), std::optional<Vec3> aim_point = std::nullopt);

 private:
  std::optional<Vec3> EnemyInView() const;

  Battle& battle_;
  float facing_degrees_ = 0;
};

}  // namespace enfilade
