// What a soldier remembers of where it is going. The services in navigation/ keep it.
#pragma once

#include <vector>

#include "core/agent/intent.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"
#include "core/level/regions/region_map.h"

namespace enfilade {

enum class Progress : uint8_t { kIdle, kUnderWay, kArrived, kFailed };

struct Journey {
  NavPoint goal;
  Gait gait = Gait::kRun;
  float arrive_meters = 0.3F;
  bool urgent = false;    // Its route goes ahead of those that were asked for a moment earlier.
  bool tactical = false;  // The route trades time for staying out of sight.
  // It is an order. The soldier waits for friends who are in the way, and when it believes every
  // way to be shut, it goes to look.
  bool ordered = false;
  // If it can, the route keeps out of this room, and of the uncleared ones that are joined to it.
  RegionId avoided_room = kNoRegion;
  ENFILADE_FIELDS(Journey, (1, goal), (2, gait), (3, arrive_meters), (4, urgent), (5, tactical),
                  (6, ordered), (7, avoided_room));
};

struct LocalDetour {
  Tick held_up_since = kLongAgo;
  Tick held_up_tick = kLongAgo;  // The last tick in which it was held up.
  Tick looked_tick = kLongAgo;
  Tick shut_since = kNever;
  std::vector<Vec3> points;  // Last first. While there are any, they replace the route.

  // Portals that it found shut, and leaves out of its routes for a while.
  std::vector<uint32_t> plugged;
  Tick plugged_tick = kLongAgo;
  bool plugged_by_friends = false;

  ENFILADE_FIELDS(LocalDetour, (1, held_up_since), (2, held_up_tick), (3, looked_tick),
                  (4, shut_since), (5, points), (6, plugged), (7, plugged_tick),
                  (8, plugged_by_friends));
};

struct Navigator {
  Progress progress = Progress::kIdle;
  Journey journey;

  Tick asked_tick = kNever;  // kNever unless it is waiting for a route.
  int search_limit = 0;

  // It keeps following the old corridor while it waits for a new one.
  std::vector<PolyId> corridor;
  uint32_t cursor = 0;  // The polygon that it is in.
  Vec3 corridor_end{0};
  Vec3 corner{0};
  bool corner_is_end = false;
  Tick corner_expires = 0;

  // A tactical route is straight walks, last first, in place of a corridor.
  std::vector<NavPoint> waypoints;

  // The links still to take, in order. The corridor leads to the first.
  std::vector<LinkId> links;
  Tick refused_ticks = 0;  // How long it has been at that link, and unable to start.
  std::vector<LinkId> failed_links;
  Tick failed_links_until = kLongAgo;

  // Where it was at the last check for being stuck, and how many checks in a row it has failed.
  Vec3 checkpoint{0};
  Tick checkpoint_tick = 0;
  int setbacks = 0;

  // A goal to which blockers shut every way. It is not tried again for a while.
  NavPoint blocked_goal;
  Tick blocked_tick = kLongAgo;  // When it last found its goal shut and had to report that.

  LocalDetour local_detour;

  bool under_way() const { return progress == Progress::kUnderWay; }

  ENFILADE_FIELDS(Navigator, (1, progress), (2, journey), (3, asked_tick), (4, search_limit),
                  (5, corridor), (6, cursor), (7, corridor_end), (8, corner), (9, corner_is_end),
                  (10, corner_expires), (11, checkpoint), (12, checkpoint_tick), (13, setbacks),
                  (14, waypoints), (15, blocked_goal), (16, blocked_tick), (17, links),
                  (18, refused_ticks), (19, failed_links), (21, failed_links_until),
                  (60, local_detour));
};

// Where the soldier believes a zone to be, if the zone follows a character.
struct ZoneBelief {
  int zone = -1;
  Vec3 base{0};
  ENFILADE_FIELDS(ZoneBelief, (1, zone), (2, base));
};

}  // namespace enfilade
