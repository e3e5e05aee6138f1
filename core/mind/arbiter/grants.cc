#include "core/mind/arbiter/grants.h"

#include <algorithm>
#include <tuple>

#include "core/mind/positions/positions.h"

namespace enfilade {
namespace {

constexpr int64_t kExpansionsPerFactionSecond = 60'000;
constexpr int64_t kExpansionsPerSoldierSecond = 300;

}  // namespace

void AddRouteCredit(int living_members, TickRate rate, FactionMind& faction) {
  const int64_t allowance =
      (kExpansionsPerFactionSecond + kExpansionsPerSoldierSecond * living_members) / rate.hertz;
  // Unused credit lapses, or a quiet minute would end in one very long tick.
  faction.route_credit = std::min(faction.route_credit + allowance, allowance);
}

void GrantRoutes(std::vector<RouteRequest>& requests, std::span<FactionMind> factions) {
  std::ranges::sort(requests, {},
                    [](const RouteRequest& one) { return std::pair(one.rank, one.slot); });
  size_t granted = 0;
  for (const RouteRequest request : requests) {
    int64_t& credit = factions[request.faction].route_credit;
    if (credit <= 0) continue;
    credit -= request.estimated_expansions;
    requests[granted++] = request;
  }
  requests.resize(granted);
}

void GrantShots(std::span<ShotClaim> claims, std::span<Intent> intents) {
  std::ranges::sort(claims, {}, [](const ShotClaim& claim) {
    return std::tuple(claim.faction, claim.target, claim.since, claim.slot);
  });
  int shooters = 0;
  for (size_t i = 0; i < claims.size(); ++i) {
    const ShotClaim& claim = claims[i];
    const bool same_target =
        i > 0 && claims[i - 1].faction == claim.faction && claims[i - 1].target == claim.target;
    if (!same_target) shooters = 0;
    if (shooters < claim.most_shooters) {
      ++shooters;
    } else {
      intents[claim.slot].fire = false;
    }
  }
}

void GrantPlaces(std::span<PlaceClaim> claims, std::span<Mind> minds,
                 std::span<Activity> activities) {
  std::ranges::sort(claims, {}, [](const PlaceClaim& claim) {
    return std::tuple(claim.faction, claim.position.x, claim.slot);
  });
  for (size_t i = 1; i < claims.size(); ++i) {
    const PlaceClaim& claim = claims[i];
    for (size_t back = 1; back <= i; ++back) {
      const PlaceClaim& rival = claims[i - back];
      if (rival.faction != claim.faction || claim.position.x - rival.position.x >= kClaimMeters)
        break;
      if (Distance(claim.position, rival.position) >= kClaimMeters) continue;
      minds[claim.slot].position.chosen = false;
      minds[claim.slot].position.cover = kNoCover;
      activities[claim.slot].Wake();
    }
  }
}

void RecordSearches(const Requests& requests, Tick now, std::span<FactionMind> factions) {
  for (const SearchMark& mark : requests.marks)
    factions[mark.faction].searched_ticks[mark.landmark] = now;
  for (const RoomMark& mark : requests.rooms)
    factions[mark.faction].rooms.NoteCleared(mark.room, now);
}

}  // namespace enfilade
