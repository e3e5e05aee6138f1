#include "core/sim/entities/doors.h"

#include <algorithm>
#include <utility>

#include "core/sim/entities/blocking.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

const UprightBox& BoxOfDoor(const Rules& rules, int door) {
  return rules.blocker_boxes[rules.blockers[door].first_box];
}

Vec3 HandOf(const Body& body) { return Raised(body.position(), body.height_meters * kChestShare); }

// From the body's hand to the nearest point of the door.
Vec3 WayToDoor(const Rules& rules, const Body& body, int door) {
  return BoxOfDoor(rules, door).NearestTo(HandOf(body)) - HandOf(body);
}

int DoorInFrontOf(const Model& model, const Body& body) {
  int nearest = kNoDoor;
  float least = kDoorReachMeters;
  for (int door = 0; door < std::ssize(model.rules.blockers); ++door) {
    if (!model.rules.blockers[door].is_door) continue;
    const float meters = Length(WayToDoor(model.rules, body, door));
    const Vec3 middle = BoxOfDoor(model.rules, door).center();
    if (meters > least || Dot(body.heading, Flat(middle - body.position())) < 0 ||
        model.level->bvh().Occluded(HandOf(body), middle))
      continue;
    least = meters;
    nearest = door;
  }
  return nearest;
}

void SoundDoor(const Rules& rules, int door, Slot actor, State& state) {
  Sound sound{.tick = state.tick,
              .position = BoxOfDoor(rules, door).base,
              .radius_meters = rules.blockers[door].sound_meters,
              .harmless = true};
  if (sound.radius_meters == 0) return;
  if (actor != kNoSlot) {
    sound.maker = {actor, state.world.bodies[actor].generation};
    sound.faction = state.world.bodies[actor].faction;
    return state.world.sounds.push_back(sound);
  }
  // A door that moves by itself could be any enemy's doing.
  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    sound.faction = static_cast<FactionId>(faction);
    state.world.sounds.push_back(sound);
  }
}

// The actor's faction and its allies learn whether the door is open, and whether it is locked.
void TellSideOf(const Model& model, Slot actor, int door, State& state) {
  const BlockerState& truth = state.world.blockers[door];
  const FactionSet side = model.rules.factions[state.world.bodies[actor].faction].friends;
  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    if (!Contains(side, faction)) continue;
    FactionMind& mind = state.factions[faction];
    std::vector<uint32_t> news;
    const uint32_t site = model.rules.blockers[door].first_box;
    if (std::ranges::binary_search(mind.overlay.standing, site) != truth.enabled) news = {site};
    const bool lock_is_news = std::ranges::binary_search(mind.locked_doors, door) != truth.locked;
    if (lock_is_news)
      mind.locked_doors = InOnlyOne(mind.locked_doors, {static_cast<uint32_t>(door)});
    if (lock_is_news || !news.empty()) LearnOfBlockers(model, faction, news, state);
  }
}

void TryDoor(const Model& model, int index, Slot actor, State& state) {
  BlockerState& door = state.world.blockers[index];
  const bool broken = model.rules.blockers[index].breakable() && door.health == 0;
  if (broken || (door.enabled && door.locked)) return TellSideOf(model, actor, index, state);
  door.enabled = !door.enabled;
  RefreshOverlay(model, state.world);
  AnnounceDoor(model, index, actor, state);
}

}  // namespace

void AnnounceDoor(const Model& model, int door, Slot actor, State& state) {
  const BlockerRules& rules = model.rules.blockers[door];
  const BlockerState& now = state.world.blockers[door];
  state.events.push_back(
      {actor, DoorChangedEvent{rules.name, !now.enabled, rules.breakable() && now.health == 0}});
  SoundDoor(model.rules, door, actor, state);
  // One who breaks it from afar may not see that.
  if (actor != kNoSlot &&
      Length(WayToDoor(model.rules, state.world.bodies[actor], door)) <= kDoorReachMeters)
    TellSideOf(model, actor, door, state);
}

void SetDoor(const Model& model, const v1::SetDoor& set, State& state) {
  if (set.has_locked())
    state.world.blockers[*DoorNamed(model.rules, set.name())].locked = set.locked();
  if (!set.has_open()) return;
  v1::SetBlocker as_blocker;
  as_blocker.set_name(set.name());
  as_blocker.set_enabled(!set.open());
  SetBlocker(model, as_blocker, state);
}

void WorkDoors(const Frame& frame) {
  const Model& model = frame.model;
  State& state = frame.state;
  if (!model.rules.has_doors) return;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Intent& intent = state.intents[slot];
    const Body& body = state.world.bodies[slot];
    if ((!intent.use && intent.door == kNoDoor) || !body.alive()) continue;
    const int door = intent.use ? DoorInFrontOf(model, body) : intent.door;
    if (door < 0 || door >= std::ssize(state.world.blockers)) continue;
    BlockerState& now = state.world.blockers[door];
    // A key that is held down works a door once.
    const bool tries =
        intent.use ? std::exchange(now.used_tick, state.tick) < state.tick - 1
                   : now.enabled && Length(WayToDoor(model.rules, body, door)) <= kDoorReachMeters;
    if (tries) TryDoor(model, door, slot, state);
  }
}

}  // namespace enfilade
