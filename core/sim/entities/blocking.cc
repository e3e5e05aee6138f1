#include "core/sim/entities/blocking.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/mind/navigation/navigator.h"
#include "core/senses/blocker_sense.h"
#include "core/sim/entities/doors.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

// The first of the faction's soldiers who sees or touches the site, or kNoSlot.
Slot WitnessOf(const Frame& frame, FactionId faction, const BlockerSite& site) {
  constexpr float kDoorNoticeMeters = 40;
  const State& state = frame.state;
  Slot first = kNoSlot;
  const auto look = [&](Slot slot) {
    const Body& body = state.world.bodies[slot];
    if (slot < first && body.alive() && !body.is_player && body.faction == faction &&
        PerceivesPlace(frame.world(), frame.scratch.haze, slot, state.intents[slot].awareness,
                       site.box))
      first = slot;
  };
  if (frame.model.rules.blockers[site.blocker].is_door) {
    frame.scratch.index.grid().ForEachNear(Flat(site.box.base), kDoorNoticeMeters,
                                           [&](const PointGrid::Point& point) { look(point.id); });
  } else {
    for (Slot slot = 0; slot < state.slots() && first == kNoSlot; ++slot) look(slot);
  }
  return first;
}

void DisturbByDoor(const Frame& frame, Slot witness, const UprightBox& door) {
  State& state = frame.state;
  const Percept percept{.kind = PerceptKind::kFoundDoorChanged,
                        .position = door.base,
                        .aim_height_meters = door.size.y / 2};
  Believe(percept, state.world.bodies[witness].position(), state.activities[witness].target.track,
          frame.model.rules.rate, state.tick, state.WakeMind(witness).beliefs);
}

}  // namespace

std::vector<uint32_t> InOnlyOne(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b) {
  std::vector<uint32_t> result;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(result));
  return result;
}

void RefreshOverlay(const Model& model, World& world) {
  std::vector<uint32_t> standing;
  for (size_t i = 0; i < world.blockers.size(); ++i) {
    const BlockerState& blocker = world.blockers[i];
    if (blocker.enabled) standing.push_back(model.rules.blockers[i].first_box + blocker.place);
  }
  world.overlay = OverlayOf(model.blocker_sites, std::move(standing));
}

void LearnOfBlockers(const Model& model, FactionId faction, const std::vector<uint32_t>& news,
                     State& state) {
  FactionMind& mind = state.factions[faction];
  const NavOverlay old = std::exchange(
      mind.overlay, TravellersOverlay(model.rules, model.blocker_sites,
                                      InOnlyOne(mind.overlay.standing, news), mind.locked_doors));
  if (mind.overlay.shut == old.shut) return;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.world.bodies[slot].faction == faction)
      Reroute(mind.overlay, state.tick, state.WakeMind(slot).navigator);
  }
}

void SetUpBlockers(const Model& model, State& state) {
  for (const BlockerRules& blocker : model.rules.blockers) {
    state.world.blockers.push_back(
        {.enabled = blocker.enabled, .health = blocker.health, .locked = blocker.locked});
  }
  state.world.overlay = FirstOverlay(model.rules, model.blocker_sites);
  for (FactionMind& faction : state.factions) {
    faction.locked_doors = FirstLocks(model.rules);
    faction.overlay = TravellersOverlay(model.rules, model.blocker_sites,
                                        state.world.overlay.standing, faction.locked_doors);
  }
}

void SetBlocker(const Model& model, const v1::SetBlocker& set, State& state) {
  const int index = *BlockerNamed(model.rules, set.name());
  BlockerState& blocker = state.world.blockers[index];
  const bool stood = blocker.enabled;
  if (set.has_place()) blocker.place = set.place();
  if (set.has_enabled()) blocker.enabled = set.enabled();
  if (blocker.enabled && blocker.health == 0) blocker.health = model.rules.blockers[index].health;
  RefreshOverlay(model, state.world);
  if (model.rules.blockers[index].is_door && blocker.enabled != stood)
    AnnounceDoor(model, index, kNoSlot, state);
}

void DamageProps(const Model& model, std::vector<Hit>& hits, State& state) {
  for (const Hit& hit : hits) {
    if (hit.prop == kNoBlocker || hit.amount == 0) continue;
    BlockerState& prop = state.world.blockers[hit.prop];
    if (!prop.enabled) continue;
    const std::string& name = model.rules.blockers[hit.prop].name;
    prop.health = std::max(prop.health - hit.amount, 0);
    state.events.push_back({hit.shooter, PropDamagedEvent{name, hit.amount}});
    if (prop.health > 0) continue;
    prop.enabled = false;
    RefreshOverlay(model, state.world);
    state.events.push_back({hit.shooter, PropBrokenEvent{name}});
    if (model.rules.blockers[hit.prop].is_door) AnnounceDoor(model, hit.prop, hit.shooter, state);
  }
  std::erase_if(hits, [](const Hit& hit) { return hit.prop != kNoBlocker; });
}

void NoticeBlockers(const Frame& frame) {
  State& state = frame.state;
  const std::vector<BlockerSite>& sites = frame.model.blocker_sites;
  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    std::vector<uint32_t> news;
    for (const uint32_t index :
         InOnlyOne(state.factions[faction].overlay.standing, state.world.overlay.standing)) {
      const Slot witness = WitnessOf(frame, faction, sites[index]);
      if (witness == kNoSlot) continue;
      news.push_back(index);
      if (frame.model.rules.blockers[sites[index].blocker].is_door)
        DisturbByDoor(frame, witness, sites[index].box);
    }
    if (!news.empty()) LearnOfBlockers(frame.model, faction, news, state);
  }
}

}  // namespace enfilade
