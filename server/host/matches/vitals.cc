#include "server/host/matches/vitals.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/base/status.h"
#include "server/host/matches/match_source.h"
#include "server/ops/watchdog.h"

namespace enfilade {
namespace {

std::vector<std::shared_ptr<Show>> OpenShows(const MatchRegistry& registry) {
  std::vector<std::shared_ptr<Show>> shows = registry.All();
  std::erase_if(shows, [](const std::shared_ptr<Show>& show) {
    return show->feed().closed() || show->feed().latest() == nullptr;
  });
  return shows;
}

}  // namespace

absl::Status CheckHealth(const MatchRegistry& registry) {
  constexpr double kStuckSeconds = 10;
  if (const double seconds = WatchedWork::LongestSeconds(); seconds > kStuckSeconds) {
    return absl::UnavailableError(absl::StrFormat("a match has been stuck for %.0f s", seconds));
  }
  const absl::StatusOr<std::shared_ptr<Show>> show = registry.Find("");
  if (show.ok() && absl::IsInternal((*show)->feed().closed().value_or(absl::OkStatus()))) {
    return absl::UnavailableError("the default match has failed");
  }
  return absl::OkStatus();
}

absl::Status CheckReadiness(const MatchRegistry& registry, const JoinGate& joins) {
  RETURN_IF_ERROR(CheckHealth(registry));
  RETURN_IF_ERROR(joins.CheckOpen());
  if (OpenShows(registry).empty()) return absl::UnavailableError("there is no match to serve");
  return absl::OkStatus();
}

Census TakeCensus(const MatchRegistry& registry) {
  const auto is_alive = [](const Row& row) {
    return row[v1::CompactCharacters::COLUMN_HEALTH] > 0;
  };
  Census census;
  for (const std::shared_ptr<Show>& show : OpenShows(registry)) {
    const std::shared_ptr<const TickFrame> frame = show->feed().latest();
    ++census.matches;
    census.soldiers += static_cast<int>(std::ranges::count_if(frame->rows, is_alive));
  }
  return census;
}

std::set<std::string> PlayerNames(const MatchRegistry& registry) {
  std::set<std::string> names;
  for (const std::shared_ptr<Show>& show : OpenShows(registry)) {
    const std::shared_ptr<const TickFrame> frame = show->feed().latest();
    for (const auto& [seat, player] : frame->players) {
      names.insert(show->info().id() + "/" + player.row.name);
    }
  }
  return names;
}

std::map<std::string, uint32_t> RoundsInPlay(const MatchRegistry& registry) {
  std::map<std::string, uint32_t> rounds;
  for (const std::shared_ptr<Show>& show : OpenShows(registry)) {
    const std::shared_ptr<const TickFrame> frame = show->feed().latest();
    if (!frame->ended && !frame->players.empty()) rounds[show->info().id()] = frame->round;
  }
  return rounds;
}

}  // namespace enfilade
