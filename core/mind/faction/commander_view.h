// All that a commander may know: its own members, its faction's beliefs, and what the mode tells
// all.
#pragma once

#include <span>
#include <vector>

#include "core/level/strategic_graph.h"
#include "core/mind/beliefs/blackboard.h"
#include "core/mind/state/commander.h"

namespace enfilade {

// A living member of the faction.
struct Subordinate {
  Slot slot = kNoSlot;
  NavPoint at;
  Vec2 velocity{0};
  float run_speed = 0;
  // False for a human, and for a soldier who has orders from elsewhere.
  bool obeys = false;
  const Beliefs* beliefs = nullptr;  // Null for a human.
};

struct CommanderView {
  const Rules& rules;
  const Level& level;
  const StrategicGraph& graph;
  const FactionMind& known;
  FactionId faction = 0;
  uint32_t seed = 0;
  Tick now = 0;

  std::vector<Subordinate> members;  // In order of slot.
  int team_size = 0;                 // With the dead. It supposes the enemy to have as many.
  NavPoint base;
  NavPoint enemy_base;

  int lead = 0;                    // Its score, less that of the best other side.
  float lateness = 0;              // How much of the match is over, from 0 to 1.
  float seconds_left = kInfinity;  // On the clock that players see.
  bool respawning = true;

  const CommanderRules& settings() const { return rules.factions[faction].commander; }
  float SecondsSince(Tick tick) const { return rules.rate.Seconds(now - tick); }
  AreaId AreaNear(Vec3 point) const { return graph.AreaNear(level, point); }
  bool IsFriend(int other) const {
    return other != kNoFaction && Contains(rules.factions[faction].friends, other);
  }
  bool IsEnemy(int other) const {
    return other != kNoFaction && Contains(rules.factions[faction].enemies, other);
  }
  // Null if it is not a living member.
  const Subordinate* Member(Slot slot) const {
    const auto found = std::ranges::lower_bound(members, slot, {}, &Subordinate::slot);
    return found != members.end() && found->slot == slot ? &*found : nullptr;
  }
};

}  // namespace enfilade
