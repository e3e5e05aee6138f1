// What clients draw: the parts of a look, and the animation for an action.
#pragma once

#include <array>

#include <absl/status/statusor.h>

#include "core/level/links.h"
#include "core/sim/roster.h"
#include "core/world/body.h"

namespace enfilade {

// Every index here is into `names`, which begins with the names of the actions.
struct Animations {
  std::vector<std::string> names;
  std::vector<uint32_t> by_link;
  std::vector<std::array<uint32_t, 3>> by_pack;
  std::vector<std::vector<uint32_t>> by_remap;
};

// Fails if a remap names an action that does not exist.
absl::StatusOr<Animations> ListAnimations(const Rules& rules, const std::vector<Link>& links);

uint32_t AnimationOf(const Rules& rules, const Animations& animations, const Character& character,
                     const Body& body);

// Ascending indices into MissionRules::parts. They follow from the seed and the character's id.
std::vector<uint32_t> PickParts(const Rules& rules, const Character& character, uint32_t seed);

}  // namespace enfilade
