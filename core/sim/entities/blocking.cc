#include "core/sim/entities/blocking.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/mind/navigation/navigator.h"
#include "core/senses/blocker_sense.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

void RefreshOverlay(const Model& model, World& world) {
  std::vector<uint32_t> standing;
  for (size_t i = 0; i < world.blockers.size(); ++i) {
    const BlockerState& blocker = world.blockers[i];
    if (blocker.enabled) standing.push_back(model.rules.blockers[i].first_box + blocker.place);
  }
  world.overlay = OverlayOf(model.blocker_sites, std::move(standing));
}

bool IsPerceivedBy(const Frame& frame, FactionId faction, const UprightBox& box) {
  const State& state = frame.state;
  const WorldContext world = frame.world();
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive() || body.is_player || body.faction != faction) continue;
    if (PerceivesPlace(world, frame.scratch.haze, slot, state.intents[slot].awareness, box))
      return true;
  }
  return false;
}

}  // namespace

std::vector<uint32_t> InOnlyOne(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b) {
  std::vector<uint32_t> result;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(result));
  return result;
}

void SetUpBlockers(const Model& model, State& state) {
  for (const BlockerRules& blocker : model.rules.blockers)
    state.world.blockers.push_back({.enabled = blocker.enabled, .health = blocker.health});
  state.world.overlay = FirstOverlay(model.rules, model.blocker_sites);
  for (FactionMind& faction : state.factions) faction.overlay = state.world.overlay;
}

void SetBlocker(const Model& model, const v1::SetBlocker& set, State& state) {
  const int index = *BlockerNamed(model.rules, set.name());
  BlockerState& blocker = state.world.blockers[index];
  if (set.has_place()) blocker.place = set.place();
  if (set.has_enabled()) blocker.enabled = set.enabled();
  if (blocker.enabled && blocker.health == 0) blocker.health = model.rules.blockers[index].health;
  RefreshOverlay(model, state.world);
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
  }
  std::erase_if(hits, [](const Hit& hit) { return hit.prop != kNoBlocker; });
}

void NoticeBlockers(const Frame& frame) {
  State& state = frame.state;
  const std::vector<BlockerSite>& sites = frame.model.blocker_sites;
  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    NavOverlay& known = state.factions[faction].overlay;
    std::vector<uint32_t> news = InOnlyOne(known.standing, state.world.overlay.standing);
    std::erase_if(news,
                  [&](uint32_t site) { return !IsPerceivedBy(frame, faction, sites[site].box); });
    if (news.empty()) continue;
    known = OverlayOf(sites, InOnlyOne(known.standing, news));
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      if (state.world.bodies[slot].faction == faction)
        Reroute(known, state.tick, state.WakeMind(slot).navigator);
    }
  }
}

}  // namespace enfilade
