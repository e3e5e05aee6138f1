// Gets a soldier to a goal: asks for a route, follows its corridor, and notices when it is stuck.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/agent/intent.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/level.h"
#include "core/level/links.h"
#include "core/level/nav/route_search.h"
#include "core/mind/navigation/local_detour.h"

namespace enfilade {

struct Soldier;

enum class Progress : uint8_t { kIdle, kUnderWay, kArrived, kFailed };

struct Journey {
  NavPoint goal;
  Gait gait = Gait::kRun;
  float arrive_meters = 0.3F;
  bool urgent = false;    // Its route goes ahead of those that were asked for a moment earlier.
  bool tactical = false;  // It would rather be late than be seen.
  ENFILADE_FIELDS(Journey, (1, goal), (2, gait), (3, arrive_meters), (4, urgent), (5, tactical));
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
  Tick failed_link_tick = kLongAgo;

  Vec3 checkpoint{0};
  Tick checkpoint_tick = 0;
  int setbacks = 0;

  // A goal to which blockers shut every way. It is not tried again for a while.
  NavPoint blocked_goal;
  Tick blocked_tick = kLongAgo;  // When it last found that out and was due to report it.

  LocalDetour local_detour;

  bool under_way() const { return progress == Progress::kUnderWay; }

  ENFILADE_FIELDS(Navigator, (1, progress), (2, journey), (3, asked_tick), (4, search_limit),
                  (5, corridor), (6, cursor), (7, corridor_end), (8, corner), (9, corner_is_end),
                  (10, corner_expires), (11, checkpoint), (12, checkpoint_tick), (13, setbacks),
                  (14, waypoints), (15, blocked_goal), (16, blocked_tick), (17, links),
                  (18, refused_ticks), (19, failed_links), (20, failed_link_tick),
                  (60, local_detour));
};

// Costs nothing if it is already on its way to about the same place. A goal outside the soldier's
// zone is moved into it.
void GoTo(Soldier& soldier, Journey journey);

// To the reachable ground nearest to a believed position, which may be in a wall or on a roof.
void GoNear(Soldier& soldier, Vec3 position, Journey journey);

// The same for a guess, which may be far off the level. Then it goes part of the way.
void GoTowards(Soldier& soldier, Vec3 guess, Journey journey);

// A sidestep with no route, for one tick. Returns whether it is there.
bool StepTo(Soldier& soldier, Vec3 point);

void Halt(Navigator& navigator);

// For when the faction has learnt that a blocker has changed.
void Reroute(const NavOverlay& overlay, Tick now, Navigator& navigator);

// In place of Steer while the body is on a link. It asks for a new route from where it lands.
void RideLink(Tick now, Navigator& navigator);

// Runs once a tick, after the skill. It writes the intent's movement and asks for routes.
void Steer(Soldier& soldier);

// Answers a granted request, and returns the expansions that it took.
int FindRoute(Soldier& soldier);

// For explanations.
std::string_view ProgressName(const Navigator& navigator);
std::vector<Vec3> RouteAhead(const Level& level, const std::vector<Link>& links, NavPoint from,
                             Navigator navigator);

}  // namespace enfilade
