#include "server/replication/fog/blocker_fog.h"

#include <algorithm>

#include "core/sim/entities/blocking.h"
#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {
namespace {

// Makes `known` agree with `source` on whether that site stands.
void Learn(uint32_t site, const std::vector<uint32_t>& source, std::vector<uint32_t>& known) {
  std::erase(known, site);
  if (std::ranges::binary_search(source, site))
    known.insert(std::ranges::lower_bound(known, site), site);
}

bool IsBroken(const Model& model, const State& state, uint32_t site) {
  const uint32_t blocker = model.blocker_sites[site].blocker;
  return model.rules.blockers[blocker].breakable() && state.world.blockers[blocker].health == 0;
}

}  // namespace

std::vector<uint32_t> BlockerFog::MistakesOf(FactionId side, const State& state) const {
  const auto found = sides_.find(side);
  if (found == sides_.end()) return {};
  return InOnlyOne(found->second.known, state.world.overlay.standing);
}

void BlockerFog::Apply(const Model& model, const State& state, TickFrame& frame) {
  for (const SpawnRules& spawn : model.rules.player_spawns) {
    const std::vector<uint32_t>& believed = state.factions[spawn.faction].overlay.standing;
    if (sides_.empty()) common_ = believed;
    if (!sides_.contains(spawn.faction)) sides_[spawn.faction] = {believed, believed};
  }
  const std::vector<uint32_t>& truth = state.world.overlay.standing;
  for (const auto& [seat, player] : frame.players) {
    for (const uint32_t site : player.noticed_blockers)
      Learn(site, truth, sides_.at(player.row.faction()).known);
  }
  for (auto& [faction, side] : sides_) {
    const std::vector<uint32_t>& believed = state.factions[faction].overlay.standing;
    for (const uint32_t site : InOnlyOne(side.known_to_ai, believed))
      Learn(site, believed, side.known);
    side.known_to_ai = believed;
    for (const uint32_t site : MistakesOf(faction, state)) {
      if (IsBroken(model, state, site)) Learn(site, truth, side.known);
    }
    frame.seen_blockers[faction] = side.known;
  }

  if (sides_.empty()) return;
  const std::vector<uint32_t>& first = sides_.begin()->second.known;
  for (const uint32_t site : InOnlyOne(common_, first)) {
    const auto agrees = [&](const auto& entry) {
      return std::ranges::binary_search(entry.second.known, site) ==
             std::ranges::binary_search(first, site);
    };
    if (std::ranges::all_of(sides_, agrees)) Learn(site, first, common_);
  }
  frame.commonly_seen_blockers = common_;
}

}  // namespace enfilade
