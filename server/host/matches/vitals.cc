#include "server/host/matches/vitals.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/base/status.h"
#include "server/host/matches/match_source.h"
#include "server/ops/watchdog.h"

namespace enfilade {
namespace {

std::vector<std::shared_ptr<MatchSource>> OpenSources(const MatchRegistry& registry) {
  std::vector<std::shared_ptr<MatchSource>> shows = registry.All();
  std::erase_if(shows, [](const std::shared_ptr<MatchSource>& source) {
    return source->feed().closed() || source->feed().latest() == nullptr;
  });
  return shows;
}

}  // namespace

absl::Status CheckHealth(const MatchRegistry& registry) {
  constexpr double kStuckSeconds = 10;
  if (const double seconds = WatchedWork::LongestSeconds(); seconds > kStuckSeconds) {
    return absl::UnavailableError(absl::StrFormat("a match has been stuck for %.0f s", seconds));
  }
  const absl::StatusOr<std::shared_ptr<MatchSource>> source = registry.Find("");
  if (source.ok() && absl::IsInternal((*source)->feed().closed().value_or(absl::OkStatus()))) {
    return absl::UnavailableError("the default match has failed");
  }
  return absl::OkStatus();
}

absl::Status CheckReadiness(const MatchRegistry& registry, const JoinGate& joins) {
  RETURN_IF_ERROR(CheckHealth(registry));
  RETURN_IF_ERROR(joins.CheckOpen());
  if (OpenSources(registry).empty()) return absl::UnavailableError("there is no match to serve");
  return absl::OkStatus();
}

Census TakeCensus(const MatchRegistry& registry) {
  const auto is_alive = [](const Row& row) {
    return row[v1::CompactCharacters::COLUMN_HEALTH] > 0;
  };
  Census census;
  for (const std::shared_ptr<MatchSource>& source : OpenSources(registry)) {
    const std::shared_ptr<const TickFrame> frame = source->feed().latest();
    ++census.matches;
    census.soldiers += static_cast<int>(std::ranges::count_if(frame->rows, is_alive));
  }
  return census;
}

std::set<std::string> PlayerNames(const MatchRegistry& registry) {
  std::set<std::string> names;
  for (const std::shared_ptr<MatchSource>& source : OpenSources(registry)) {
    const std::shared_ptr<const TickFrame> frame = source->feed().latest();
    for (const auto& [seat, player] : frame->players) {
      names.insert(source->info().id() + "/" + player.row.name);
    }
  }
  return names;
}

std::map<std::string, uint32_t> RoundsInPlay(const MatchRegistry& registry) {
  std::map<std::string, uint32_t> rounds;
  for (const std::shared_ptr<MatchSource>& source : OpenSources(registry)) {
    const std::shared_ptr<const TickFrame> frame = source->feed().latest();
    if (!frame->ended && !frame->players.empty()) rounds[source->info().id()] = frame->round;
  }
  return rounds;
}

}  // namespace enfilade
