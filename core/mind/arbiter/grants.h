// Decides between requests. Every budget is per faction, so that one side's needs tell the other
// nothing, and counts work and not time, so that a slow machine thinks the same thoughts.
#pragma once

#include <span>
#include <vector>

#include "core/agent/intent.h"
#include "core/mind/beliefs/blackboard.h"
#include "core/mind/soldier/requests.h"
#include "core/mind/state/activity.h"
#include "core/mind/state/mind.h"

namespace enfilade {

// Adds one tick's allowance of route search.
void AddRouteCredit(int living_members, TickRate rate, FactionMind& faction);

// Leaves only the requests that the credit covers, and charges their estimates. The others are
// made again in the next tick.
void GrantRoutes(std::vector<RouteRequest>& requests, std::span<FactionMind> factions);

// Clears `fire` for those beyond the limit of shooters at one target. Those who have been firing
// longest keep their turns.
void GrantShots(std::span<ShotClaim> claims, std::span<Intent> intents);

// Of those who claimed places within kClaimMeters of each other in one tick, the first by x and
// then by slot keeps its place, and the rest choose again.
void GrantPlaces(std::span<PlaceClaim> claims, std::span<Mind> minds,
                 std::span<Activity> activities);

void RecordSearches(const Requests& requests, Tick now, std::span<FactionMind> factions);

}  // namespace enfilade
