// One soldier's mind: all that it remembers from tick to tick.
#pragma once

#include <cstdint>

#include "core/agent/order.h"
#include "core/agent/zone.h"
#include "core/base/fields.h"
#include "core/defs/rules/rules.h"
#include "core/mind/arbiter/arbiter.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/beliefs/projectile_beliefs.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/gaze.h"
#include "core/mind/combat/reach.h"
#include "core/mind/combat/targeting.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/positions.h"
#include "core/mind/skills/skill_list.h"
#include "core/mind/skills/task.h"
#include "core/mind/state/assignment.h"

namespace enfilade {

// What it has been told to do.
struct StandingOrders {
  Order order;
  int patrol = -1;  // An index into the patrol paths.
  // Its squad is a run of slots.
  Slot squad_begin = 0;
  int squad_size = 1;
  int zone = kNoZone;
  int behavior = 0;    // An index into the combat behaviours.
  int targeting = -1;  // An index into Rules::targetings, in place of its archetype's.
  int pack = Acting::kNoPack;
  SkillSet added_skills = 0;
  SkillSet removed_skills = 0;
  bool taken_over = false;
  bool fleeing = false;
  // Its place in the order in which its group thinks.
  int group_index = 0;
  int group_size = 1;

  ENFILADE_FIELDS(StandingOrders, (1, order), (2, patrol), (3, squad_begin), (4, squad_size),
                  (5, zone), (6, behavior), (7, targeting), (8, pack), (9, added_skills),
                  (10, removed_skills), (11, taken_over), (12, fleeing), (13, group_index),
                  (14, group_size));
};

// Where it belongs when it has nothing to do.
struct Post {
  NavPoint at;
  float facing_degrees = 0;
  ENFILADE_FIELDS(Post, (1, at), (2, facing_degrees));
};

struct Mind {
  ArchetypeId archetype = 0;
  Arbiter arbiter;
  TargetChoice target;
  FireControl fire_control;
  Gaze gaze;
  Navigator navigator;
  Position position;
  ZoneBelief zone_belief;
  StandingOrders orders;
  Assignment assignment;
  Post post;
  uint32_t order_done = 0;  // The number of the last pull-back that it completed.
  SkillMemories memories;
  GrenadeBeliefs grenades;
  Beliefs beliefs;
  // Few soldiers use these, so they lie where they cost the others no cache.
  Task task;
  Reach reach;
  bool IsPullingBack() const {
    return orders.order.kind == OrderKind::kPullBack && order_done != orders.order.number;
  }
  bool HasPulledBack() const {
    return orders.order.kind == OrderKind::kPullBack && !IsPullingBack();
  }
  // It stays where the order has brought it.
  void CompleteOrder(NavPoint at, float facing_degrees) {
    order_done = orders.order.number;
    post = {at, facing_degrees};
  }

  ENFILADE_FIELDS(Mind, (1, archetype), (2, arbiter), (3, target), (4, fire_control), (5, gaze),
                  (6, navigator), (7, orders), (8, post), (9, memories), (10, beliefs),
                  (11, position), (12, zone_belief), (13, assignment), (14, order_done),
                  (15, grenades), (16, task), (17, reach));
};

}  // namespace enfilade
