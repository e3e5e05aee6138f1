// The phases that turn beliefs into intents and routes.
#include <utility>

#include "core/base/system/prefetch.h"
#include "core/mind/arbiter/decide.h"
#include "core/mind/arbiter/grants.h"
#include "core/mind/squad/planner.h"
#include "core/sim/tick/phases.h"
#include "core/world/weapons/striking.h"

namespace enfilade {
namespace {

Self SelfOf(const Rules& rules, const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const Gun& gun = state.world.guns[slot];
  const Tick now = state.tick;
  return {.slot = slot,
          .faction = body.faction,
          .position = body.position(),
          .polygon = body.at.poly,
          .eye = body.eye(),
          .velocity = Flat(body.velocity),
          .facing_degrees = body.facing_degrees,
          .rounds = gun.armed() ? gun.magazine().loaded : 0,
          .reloading = gun.reloading,
          .may_fire = gun.ready(),
          .suppression = body.under_fire.suppression,
          .pinned = body.under_fire.pinned,
          .on_link = body.traversal.active(),
          .queued = body.traversal.queued,
          .held_up = body.asking.until >= now,
          .grenades = gun.pouch.counts,
          .may_throw = now >= gun.pouch.ready_tick,
          .weapon_skill = WeaponSkillOf(rules, body),
          .health = body.health,
          .turret = body.turret,
          .swinging = IsSwinging(rules.archetypes[body.archetype], body, now),
          .name = &state.roster.characters[slot].name};
}

// Gives `think` all that one soldier may know, and nothing more.
template <typename Think>
void WithSoldier(const Frame& frame, Slot slot, Workspace& workspace, ChunkOutput& output,
                 Think think) {
  const Model& model = frame.model;
  State& state = frame.state;
  const Body& body = state.world.bodies[slot];
  const MindContext context{model.rules, *model.level, model.covers, model.links, model.ai,
                            state.zones, state.squads, state.seed,   state.tick};
  const Self self = SelfOf(model.rules, state, slot);
  Mind& mind = state.minds[slot];
  const Soldier view{.context = context,
                     .archetype = model.rules.archetypes[body.archetype],
                     .behavior = model.rules.behaviors[mind.orders.behavior],
                     .self = self,
                     .blackboard = frame.scratch.blackboards[body.faction],
                     .faction = state.factions[body.faction],
                     .mind = mind,
                     .intent = state.intents[slot],
                     .workspace = workspace,
                     .why = slot == frame.inquiry.slot ? frame.inquiry.explanation : nullptr};
  MutableSoldier soldier{
      view, mind, state.intents[slot], state.announcements[slot], output.requests, output.events};
  think(soldier);
}

void QueueMinds(const State& state, Upcoming upcoming, PrefetchQueue& queue) {
  queue.Clear();
  const Mind& next = state.minds[upcoming.next];
  if (!next.navigator.waypoints.empty()) queue.Add(next.navigator.waypoints.back());
  if (!next.projectiles.known.empty()) queue.Add(next.projectiles.known.front());
  if (!next.memories.bytes.empty())
    queue.Add(next.memories.bytes.front(), next.memories.bytes.back());
  const Slot slot = upcoming.later;
  const Mind& mind = state.minds[slot];
  queue.Add(state.world.bodies[slot]);
  queue.Add(state.world.guns[slot]);
  queue.Add(state.intents[slot]);
  queue.Add(state.announcements[slot]);
  queue.Add(mind, mind.beliefs.contacts[0]);
  queue.IssueSome();
}

void ListMembers(const Rules& rules, const Squad& squad, State& state,
                 std::vector<Member>& members) {
  members.clear();
  for (const Slot slot : squad.members) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive()) continue;
    members.push_back({SelfOf(rules, state, slot), Length(Flat(body.velocity)),
                       &state.intents[slot], &state.announcements[slot], &state.minds[slot]});
  }
}

}  // namespace

void PlanSquads(const Frame& frame) {
  State& state = frame.state;
  const Tick period = frame.model.rules.rate.Period(kSquadSeconds);
  frame.ForEachIndex(
      state.squads.size(), [&](uint32_t index, WorkerScratch& worker, ChunkOutput& output) {
        if (!IsDue(state.tick, index, period)) return;
        Squad& squad = state.squads[index];
        ListMembers(frame.model.rules, squad, state, worker.members);
        if (worker.members.empty()) {
          squad = {std::move(squad.members)};
          return;
        }
        WithSoldier(frame, LeaderOf(squad, worker.members), worker.workspace, output,
                    [&](MutableSoldier& leader) { RunSquad(leader, worker.members, squad); });
      });
}

void DecideIntents(const Frame& frame) {
  State& state = frame.state;
  frame.ForEachLiving(
      [&](Slot slot, Upcoming upcoming, WorkerScratch& worker, ChunkOutput& output) {
        QueueMinds(state, upcoming, worker.workspace.upcoming);
        if (state.world.bodies[slot].is_player) return;
        WithSoldier(frame, slot, worker.workspace, output, Decide);
        if (state.announcements[slot].sees_target) ++output.engaged;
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
    ForgetOldLosses(frame.model.rules.rate, state.tick, state.factions[faction]);
  }
  GrantRoutes(requests.routes, state.factions);
  GrantShots(requests.shots, state.intents);
  GrantPlaces(requests.places, state.minds);
  RecordSearches(requests.marks, state.tick, state.factions);
}

void FindRoutes(const Frame& frame) {
  State& state = frame.state;
  Scratch& scratch = frame.scratch;
  const std::vector<RouteRequest>& granted = scratch.requests.routes;
  scratch.counts.route_waits.resize(granted.size());
  scratch.route_expansions.resize(granted.size());

  frame.executor.Run(static_cast<int>(granted.size()), [&](int job, int worker) {
    ChunkOutput unused;
    WithSoldier(frame, granted[job].slot, scratch.workers[worker].workspace, unused,
                [&](MutableSoldier& soldier) {
                  scratch.counts.route_waits[job] = state.tick - soldier.mind.navigator.asked_tick;
                  scratch.route_expansions[job] = AnswerRouteRequest(soldier);
                });
  });

  // The grant charged an estimate; now the real cost is known.
  for (size_t i = 0; i < granted.size(); ++i) {
    const int refund = granted[i].estimated_expansions - scratch.route_expansions[i];
    state.factions[granted[i].faction].route_credit += refund;
  }
}

}  // namespace enfilade
