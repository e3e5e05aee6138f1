#include "core/mind/skills/drone/turtle.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Turtle::Turtle(const SkillSettings& settings) : crouches_(settings.Flag("crouch")) {}

Bid Turtle::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (soldier.target == nullptr) return Pass("it has no target");
  return {0.1F, "it has a target, and is waiting for its turn to think"};
}

void Turtle::Update(Soldier& soldier, Memory& /*memory*/) const {
  soldier.intent.crouch = crouches_;
  LookAt(soldier, soldier.target->aim_point());
}

}  // namespace enfilade
