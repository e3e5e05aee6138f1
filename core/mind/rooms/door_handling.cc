#include "core/mind/rooms/door_handling.h"

#include <algorithm>

#include "core/mind/combat/gaze.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {

bool WorkDoor(MutableSoldier& soldier, int door) {
  const Rules& rules = soldier.context.rules;
  const BlockerRules& blocker = rules.blockers[door];
  const Vec3 hand = Raised(soldier.position(), soldier.archetype.body.height_meters * kChestShare);
  const Vec3 nearest = rules.blocker_boxes[blocker.first_box].NearestTo(hand);
  const StrikeRules& strike = soldier.archetype.strike;
  const bool breaks_in = blocker.breakable() && strike.damage_to_props > 0 &&
                         std::ranges::binary_search(soldier.faction.locked_doors, door);
  const float reach =
      breaks_in ? std::min(strike.reach_meters, kDoorReachMeters) : kDoorReachMeters;
  if (Distance(hand, nearest) > 0.9F * reach) return false;

  soldier.intent.door = static_cast<int16_t>(door);
  if (!breaks_in) return true;
  LookAt(soldier, nearest);
  soldier.intent.strike = true;
  soldier.mind.navigator.checkpoint_tick = soldier.now();  // It is not stuck.
  return true;
}

void WorkDoorAhead(MutableSoldier& soldier) {
  constexpr float kLookAheadMeters = 0.6F;
  const NavOverlay& overlay = soldier.faction.overlay;
  if (overlay.doors.empty() || soldier.intent.move == Vec2(0)) return;
  const Vec2 step = Normalized(soldier.intent.move) * kLookAheadMeters;
  const PolyId ahead = soldier.navmesh().Slide(soldier.here(), step, {}).poly;
  const DoorPoly* door = overlay.DoorOver(ahead);
  if (door == nullptr) return;
  // It does not break a door that it is only passing.
  const Navigator& navigator = soldier.mind.navigator;
  const UprightBox& box =
      soldier.context.rules.blocker_boxes[soldier.context.rules.blockers[door->door].first_box];
  const bool is_on_route = overlay.IsShut(ahead)
                               ? std::ranges::count(navigator.corridor, ahead) > 0
                               : Dot(Normalized(Flat(box.base - soldier.position())), step) > 0;
  if (is_on_route) WorkDoor(soldier, door->door);
}

}  // namespace enfilade
