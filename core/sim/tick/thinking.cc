// The phases that turn beliefs into intents and routes.
#include <tuple>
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
          .magazines = gun.magazines,
          .held = gun.held,
          .rounds = gun.armed() ? gun.magazine().loaded : 0,
          .reloading = gun.reloading,
          .switching = gun.ticks_to_drawn > 0,
          .reload_ticks_left = gun.ticks_to_reloaded,
          .may_fire = gun.ready(),
          .suppression = body.under_fire.suppression,
          .pinned = body.under_fire.pinned,
          .on_link = body.traversal.active(),
          .queued = body.traversal.queued,
          .held_up = body.asking.until >= now,
          .grenades = gun.pouch.counts,
          .may_throw = now >= gun.pouch.ready_tick,
          .weapon_skill = gun.has_rounds() ? WeaponSkillOf(rules, gun) : nullptr,
          .difficulty = &rules.difficulties[body.difficulty],
          .health = body.health,
          .turret = body.turret,
          .swinging = IsSwinging(rules.archetypes[body.archetype], body, now),
          .name = &state.roster.characters[slot].name};
}

enum class Turn : uint8_t { kThought, kAction };

// Gives `use` all that one soldier may know, and nothing more.
template <typename Use>
void WithSoldier(const Frame& frame, Slot slot, Workspace& workspace, ChunkOutput& output,
                 Turn turn, Use use) {
  const Model& model = frame.model;
  State& state = frame.state;
  const Body& body = state.world.bodies[slot];
  const MindContext context{model.rules, *model.level, model.covers, model.links, model.ai,
                            state.zones, state.squads, state.seed,   state.tick};
  const Self self = SelfOf(model.rules, state, slot);
  Mind& mind = state.minds[slot];
  Activity& activity = state.activities[slot];
  const bool thinks = turn == Turn::kThought;
  Intent& intent = state.intents[slot];
  MutableSoldier soldier{
      {.context = context,
       .archetype = model.rules.archetypes[body.archetype],
       .behavior = model.rules.behaviors[thinks ? mind.orders.behavior : activity.behavior],
       .self = self,
       .blackboard = frame.scratch.blackboards[body.faction],
       .faction = state.factions[body.faction],
       .mind = mind,
       .activity = activity,
       .intent = intent,
       .workspace = workspace,
       .why = thinks && slot == frame.inquiry.slot ? frame.inquiry.explanation : nullptr,
       .last_turn = thinks ? activity.thought_tick : state.tick - 1},
      mind,
      activity,
      intent,
      state.announcements[slot],
      output.requests,
      output.events};
  if (!frame.scratch.neutrals.empty()) soldier.neutrals = frame.scratch.neutrals[slot];
  if (const CommanderOrder* order = state.commanders[body.faction].OrderFor(slot))
    soldier.order = mind.IsFreeForOrders() ? order : nullptr;
  use(soldier);
}

void PrefetchRoute(const Navigator& navigator) {
  if (!navigator.waypoints.empty()) PrefetchLine(&navigator.waypoints.back());
  if (!navigator.corridor.empty()) PrefetchLine(&navigator.corridor[navigator.cursor]);
}

// What a thought reads first is fetched two soldiers ahead, and what that points to, one ahead.
void PrefetchMinds(const State& state, Upcoming upcoming) {
  const Mind& next = state.minds[upcoming.next];
  PrefetchStart(next.beliefs.contacts);
  PrefetchStart(next.memories.bytes);
  PrefetchStart(next.projectiles.known);
  Prefetch(state.world.bodies[upcoming.next]);
  Prefetch(state.world.guns[upcoming.next]);
  Prefetch(state.activities[upcoming.next]);
  PrefetchRoute(next.navigator);

  const Mind& mind = state.minds[upcoming.later];
  ForEachLine(&mind, &mind.beliefs.deaths, PrefetchLine);
  Prefetch(state.announcements[upcoming.later]);
}

bool IsDueToThink(const State& state, Slot slot) {
  const Activity& activity = state.activities[slot];
  const Body& body = state.world.bodies[slot];
  return state.tick >= activity.next_thought || body.traversal.active() ||
         activity.pinned != body.under_fire.pinned ||
         activity.reloading != state.world.guns[slot].reloading;
}

bool Steers(const Activity& activity, Tick now) {
  return activity.ongoing.footwork == Footwork::kJourney && now >= activity.ongoing.steer_tick;
}

bool IsDueToAct(const State& state, Slot slot) {
  const Activity& activity = state.activities[slot];
  return state.tick >= activity.next_action || activity.target.tick == state.tick ||
         (activity.ongoing.gunwork > Gunwork::kAimAtTarget && !activity.fire_control.lane_blocked &&
          state.world.guns[slot].ready()) ||
         state.world.bodies[slot].asking.until >= state.tick;
}

// A soldier who is asked for its reasons between two thoughts goes over the last one again. All
// that this writes is put back.
void Review(const Frame& frame, Slot slot, Workspace& workspace) {
  State& state = frame.state;
  auto own = std::tie(state.minds[slot], state.activities[slot], state.intents[slot],
                      state.announcements[slot]);
  const std::tuple<Mind, Activity, Intent, Announcement> before = own;
  ChunkOutput unused;
  WithSoldier(frame, slot, workspace, unused, Turn::kThought, [&](MutableSoldier& soldier) {
    soldier.reviewing = true;
    soldier.last_turn = state.tick;
    Think(soldier);
  });
  own = before;
}

// Those who need no thought act. The rest are listed in `scratch.thinking`.
void ActOrQueue(const Frame& frame) {
  const State& state = frame.state;
  frame.ForEachChunkOf(state.slots(), [&](Chunk chunk, WorkerScratch& worker, ChunkOutput& output) {
    FixedVector<Slot, Frame::kSlotsPerChunk> acting;
    for (Slot slot = chunk.begin; slot < chunk.end; ++slot) {
      const Body& body = state.world.bodies[slot];
      if (!body.alive() || body.is_player) continue;
      if (IsDueToThink(state, slot)) {
        output.thinking.push_back(slot);
        continue;
      }
      if (slot == frame.inquiry.slot) Review(frame, slot, worker.workspace);
      const Activity& activity = state.activities[slot];
      output.engaged += activity.target.visible ? 1 : 0;
      if (!IsDueToAct(state, slot)) continue;
      acting.push_back(slot);
      const Navigator& navigator = state.minds[slot].navigator;
      if (Steers(activity, state.tick))
        ForEachLine(&navigator, &navigator.local_detour.plugged, PrefetchLine);
    }
    for (const Slot slot : acting) {
      if (Steers(state.activities[slot], state.tick)) PrefetchRoute(state.minds[slot].navigator);
    }
    for (const Slot slot : acting)
      WithSoldier(frame, slot, worker.workspace, output, Turn::kAction, Act);
  });
  Scratch& scratch = frame.scratch;
  scratch.thinking.clear();
  for (ChunkOutput& output : scratch.chunks) {
    scratch.thinking.insert(scratch.thinking.end(), output.thinking.begin(), output.thinking.end());
    output.thinking.clear();
  }
  scratch.spatial_order.Sort(scratch.index, scratch.thinking);
}

void ListMembers(const Rules& rules, const Squad& squad, State& state,
                 std::vector<Member>& members) {
  members.clear();
  for (const Slot slot : squad.members) {
    Prefetch(state.world.bodies[slot]);
    Prefetch(state.activities[slot]);
    const Mind& mind = state.minds[slot];
    ForEachLine(&mind.orders, &mind.post, PrefetchLine);
    Prefetch(mind.arbiter.allowed);
    ForEachLine(&mind.beliefs.fallen, &mind.beliefs.deaths, PrefetchLine);
  }
  for (const Slot slot : squad.members) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive()) continue;
    members.push_back({SelfOf(rules, state, slot), Length(Flat(body.velocity)),
                       &state.intents[slot], &state.announcements[slot], &state.minds[slot],
                       &state.activities[slot]});
  }
}

}  // namespace

void PlanSquads(const Frame& frame) {
  State& state = frame.state;
  const Tick period = frame.model.rules.rate.Period(kSquadSeconds);
  frame.ForEachIndex(state.squads.size(), [&](uint32_t index, WorkerScratch& worker,
                                              ChunkOutput& output) {
    if (!IsDue(state.tick, index, period)) return;
    Squad& squad = state.squads[index];
    // In a melee it has no plan to keep up, and little time to talk.
    if (state.tick < squad.firefight.melee_until && squad.plan.maneuver == Maneuver::kNone &&
        !IsDue(state.tick, index, 2 * period))
      return;
    ListMembers(frame.model.rules, squad, state, worker.members);
    if (worker.members.empty()) {
      squad = {std::move(squad.members)};
      return;
    }
    WithSoldier(frame, LeaderOf(squad, worker.members), worker.workspace, output, Turn::kThought,
                [&](MutableSoldier& leader) { RunSquad(leader, worker.members, squad); });
  });
}

void DecideIntents(const Frame& frame) {
  State& state = frame.state;
  ActOrQueue(frame);
  frame.ForEachOf(frame.scratch.thinking,
                  [&](Slot slot, Upcoming upcoming, WorkerScratch& worker, ChunkOutput& output) {
                    PrefetchMinds(state, upcoming);
                    WithSoldier(frame, slot, worker.workspace, output, Turn::kThought, Think);
                    if (state.activities[slot].target.visible) ++output.engaged;
                  });

  TickCounts& counts = frame.scratch.counts;
  counts.living = 0;
  counts.engaged = 0;
  counts.thinking = static_cast<int>(frame.scratch.thinking.size());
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
  GrantPlaces(requests.places, state.minds, state.activities);
  RecordSearches(requests, state.tick, state.factions);
}

void FindRoutes(const Frame& frame) {
  State& state = frame.state;
  Scratch& scratch = frame.scratch;
  const std::vector<RouteRequest>& granted = scratch.requests.routes;
  scratch.counts.route_waits.resize(granted.size());
  scratch.route_expansions.resize(granted.size());

  frame.executor.Run(static_cast<int>(granted.size()), [&](int job, int worker) {
    ChunkOutput unused;
    WithSoldier(frame, granted[job].slot, scratch.workers[worker].workspace, unused, Turn::kThought,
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
