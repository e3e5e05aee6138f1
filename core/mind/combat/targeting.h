// Scores hostile contacts and picks the target.
#pragma once

#include <span>
#include <vector>

#include "core/defs/rules/mind_rules.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/beliefs/blackboard.h"
#include "core/mind/soldier/explanation.h"

namespace enfilade {

struct MutableSoldier;

// What scoring a target needs to know about the soldier who chooses.
struct Assessor {
  const TargetingRules& rules;
  const Blackboard& blackboard;
  Slot slot;
  Vec3 position;
  Track present_target;
  Track last_shooter;
  std::span<const Track> out_of_reach;
};

// `terms` may be null.
float ScoreTarget(const Assessor& assessor, const Contact& contact, std::vector<Term>* terms);

// Picks the target again when that is due, and at once on losing the target, on being hit by
// another, and on seeing an enemy while none was in sight, just after a wound, or much nearer than
// the target.
void UpdateTarget(MutableSoldier& soldier);

}  // namespace enfilade
