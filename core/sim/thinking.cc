// From beliefs to intents and routes.
#include <utility>

#include "core/mind/decide.h"
#include "core/mind/grants.h"
#include "core/sim/phases.h"

namespace enfilade {
namespace {

Self SelfOf(Slot slot, const Body& body, const Gun& gun) {
  return {.slot = slot,
          .faction = body.faction,
          .position = body.position(),
          .polygon = body.at.poly,
          .eye = body.eye(),
          .facing_degrees = body.facing_degrees,
          .rounds = gun.armed() ? gun.magazine().loaded : 0,
          .reloading = gun.reloading,
          .may_fire = gun.ready()};
}

}  // namespace

void DecideIntents(const Frame& frame) {
  const Model& model = frame.model;
  State& state = frame.state;
  const MindContext context{model.rules, *model.level, model.playbook, state.seed, state.tick};
  frame.ForEachSlot([&](Slot slot, WorkerScratch& /*worker*/, ChunkOutput& output) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive() || body.is_player) return;
    const Self self = SelfOf(slot, body, state.world.guns[slot]);
    Soldier soldier{.context = context,
                    .archetype = model.rules.archetypes[body.archetype],
                    .self = self,
                    .board = frame.scratch.boards[body.faction],
                    .faction = state.factions[body.faction],
                    .mind = state.minds[slot],
                    .intent = state.intents[slot],
                    .notice = state.notices[slot],
                    .requests = output.requests,
                    .events = output.events,
                    .why = slot == frame.inquiry.slot ? frame.inquiry.explanation : nullptr};
    Decide(soldier);
    if (soldier.notice.sees_target) ++output.engaged;
  });

  TickCounts& counts = frame.scratch.counts;
  counts.living = 0;
  counts.engaged = 0;
  for (const Score& score : state.scores) counts.living += score.alive;
  for (ChunkOutput& output : frame.scratch.chunks)
    counts.engaged += std::exchange(output.engaged, 0);
}

void GrantRequests(const Frame& frame) {
  State& state = frame.state;
  Requests& requests = frame.scratch.requests;
  requests.Clear();
  for (ChunkOutput& output : frame.scratch.chunks) requests.Take(output.requests);

  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    AddRouteCredit(state.scores[faction].alive, frame.model.rules.rate, state.factions[faction]);
  }
  GrantRoutes(requests.routes, state.factions);
  GrantShots(requests.shots, state.intents);
  RecordSearches(requests.marks, state.tick, state.factions);
}

void FindRoutes(const Frame& frame) {
  State& state = frame.state;
  Scratch& scratch = frame.scratch;
  const std::vector<RouteRequest>& granted = scratch.requests.routes;
  scratch.counts.route_waits.resize(granted.size());
  scratch.route_expansions.resize(granted.size());

  frame.executor.Run(static_cast<int>(granted.size()), [&](int job, int worker) {
    const RouteRequest& request = granted[job];
    std::optional<RouteSearch>& search = scratch.workers[worker].route_search;
    if (!search) search.emplace(frame.model.level->navmesh());
    Navigator& navigator = state.minds[request.slot].navigator;
    scratch.counts.route_waits[job] = state.tick - navigator.asked_tick;
    scratch.route_expansions[job] =
        FindRoute(*search, state.world.bodies[request.slot].at,
                  state.factions[request.faction].overlay, state.tick, navigator);
  });

  // The grant charged an estimate; now the real cost is known.
  for (size_t i = 0; i < granted.size(); ++i) {
    const int refund = granted[i].estimated_expansions - scratch.route_expansions[i];
    state.factions[granted[i].faction].route_credit += refund;
  }
}

}  // namespace enfilade
