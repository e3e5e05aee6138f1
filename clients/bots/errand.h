// What a bot does for the objectives, from what its snapshots say of them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::bots {

struct Errand {
  // What to do on getting there.
  enum class Work : uint8_t { kStand, kUse, kShoot };

  v1::Vec3 place;
  double near_meters = 0;  // Within this distance, the bot has arrived.
  Work work = Work::kStand;
  bool carries = false;  // It has something to deliver, and does not stop to fight.
};

// To deliver what the player carries; or else to go to an objective that needs something; or else
// to guard one. It prefers the near ones, and `taste` spreads a crowd over them. Nothing if no
// objective is in play.
std::optional<Errand> ChooseErrand(const v1::Snapshot& snapshot,
                                   const std::vector<v1::SpawnInfo>& spawns, uint32_t taste);

}  // namespace enfilade::bots
