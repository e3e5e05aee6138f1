// One soldier's mind: all that it remembers from one thought to the next.
#pragma once

#include <cstdint>

#include "core/defs/rules/rules.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/beliefs/projectile_beliefs.h"
#include "core/mind/state/combat_state.h"
#include "core/mind/state/orders.h"
#include "core/mind/state/skill_state.h"

namespace enfilade {

struct Mind {
  ArchetypeId archetype = 0;
  Arbiter arbiter;
  TargetChoice target;
  Gaze gaze;
  Navigator navigator;
  Position position;
  ZoneBelief zone_belief;
  StandingOrders orders;
  Assignment assignment;
  FireOrders fire_orders;
  Post post;
  uint32_t order_done = 0;          // The number of the last pull-back that it completed.
  Tick throw_turn_tick = kLongAgo;  // When it last took its squad's turn to throw a grenade.
  SkillMemories memories;
  ProjectileBeliefs projectiles;
  Beliefs beliefs;
  // Few soldiers use the fields below, so they come last and stay out of the cache.
  Task task;
  Reach reach;
  Prediction prediction;
  bool IsPullingBack() const {
    return orders.order.kind == OrderKind::kPullBack && order_done != orders.order.number;
  }
  bool HasPulledBack() const {
    return orders.order.kind == OrderKind::kPullBack && !IsPullingBack();
  }
  // Whether no script or scenario has told it what to do, so that its commander may.
  bool IsFreeForOrders() const {
    return orders.order.kind == OrderKind::kNone && orders.zone == kNoZone && orders.patrol < 0 &&
           orders.pack == Acting::kNoPack && !orders.taken_over && !orders.fleeing &&
           !task.running();
  }
  // Marks the order as done, and makes `at` the soldier's post.
  void CompleteOrder(NavPoint at, float facing_degrees) {
    order_done = orders.order.number;
    post = {at, facing_degrees};
  }

  ENFILADE_FIELDS(Mind, (1, archetype), (2, arbiter), (3, target), (5, gaze), (6, navigator),
                  (7, orders), (8, post), (18, memories), (19, prediction), (20, throw_turn_tick),
                  (10, beliefs), (11, position), (12, zone_belief), (13, assignment),
                  (14, order_done), (15, projectiles), (16, task), (17, reach), (21, fire_orders));
};

}  // namespace enfilade
