// Links: vaults, jumps, drops, climbs and ladders between places that walking does not join.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/defs/rules/rules.h"
#include "core/level/level.h"

namespace enfilade {

// One direction of a link.
struct Link {
  LinkRules rules;
  NavPoint from;
  NavPoint to;
  uint32_t passage = 0;  // The index of the link's first direction. Only one may cross at a time.
  float seconds = 0;

  // The line that the feet follow.
  std::array<Vec3, 3> Path() const;
  bool Allows(const ArchetypeRules& archetype) const;
  // Whether no blocker stands on the link or on either of its ends.
  bool IsOpen(const Rules& all_rules, const NavOverlay& overlay) const;
};

// Adds one direction or both, as `rules` says.
void AddLink(LinkRules rules, NavPoint from, NavPoint to, std::vector<Link>& links);

// Adds vaults over low walls and drops from ledges. None leads into a trap: from each there is a
// way back or on to the play space, or else it drops to a better island.
void FindLinks(const Level& level, std::vector<Link>& links);

// For each island, whether links lead from it to `goal`. True for `goal` itself.
std::vector<bool> IslandsLeadingTo(const Level& level, const std::vector<Link>& links, PolyId goal);

}  // namespace enfilade
