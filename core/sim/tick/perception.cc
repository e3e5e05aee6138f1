// The phases that turn the state of the world into beliefs.
#include "core/base/system/huge_pages.h"
#include "core/base/system/prefetch.h"
#include "core/senses/hearing.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/tick/phases.h"

namespace enfilade {
namespace {

void BuildBlackboard(const Rules& rules, const State& state, FactionId faction,
                     Blackboard& blackboard) {
  blackboard.Clear();
  const FactionSet friends = rules.factions[faction].friends;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (!Contains(friends, body.faction)) continue;
    if (body.life == Life::kDowned) blackboard.AddDowned(body.at);
    if (!body.alive()) continue;
    const bool announces = body.faction == faction && !body.is_player;
    blackboard.Add({slot, body.at, body.heading,
                    announces ? state.announcements[slot] : Announcement{.destination = body.at}});
  }
  blackboard.Finish(state.factions[faction].losses);
}

void Deliver(const Percept& percept, Slot slot, TickRate rate, State& state) {
  Mind& mind = state.minds[slot];
  Believe(percept, state.world.bodies[slot].position(), mind.target.track, rate, state.tick,
          mind.beliefs);
}

void PrefetchSensesOf(const State& state, Slot slot) {
  Prefetch(state.world.bodies[slot]);
  Prefetch(state.world.guns[slot].fired_tick);
  Prefetch(state.eyes[slot]);
  Prefetch(state.intents[slot].focus);
  const Mind& mind = state.minds[slot];
  Prefetch(mind.target.track);
  Prefetch(mind.orders.zone);
  ForEachLine(&mind.beliefs, mind.beliefs.contacts.begin() + 1, PrefetchLine);
}

// This reads what PrefetchSensesOf fetched.
void PrefetchSightsOf(const WorldContext& world, const State& state, Slot slot) {
  PrefetchFocus(world, state.eyes[slot]);
  if (IsScanDue(world, slot)) PrefetchStart(state.minds[slot].beliefs.contacts);
}

void KeepOnHugePages(const State& state, Scratch& scratch) {
  if (std::exchange(scratch.paged_slots, state.minds.capacity()) == state.minds.capacity()) return;
  PreferHugePages(state.world.bodies, state.world.guns, state.eyes, state.minds, state.intents,
                  state.announcements);
}

// When armies first meet, a tick has many times the usual events. Their room is given back.
void TrimBuffers(const Frame& frame) {
  constexpr Tick kTrimTicks = 256;
  std::vector<ChunkOutput>& chunks = frame.scratch.chunks;
  for (size_t i = frame.state.tick % kTrimTicks; i < chunks.size(); i += kTrimTicks) {
    chunks[i].events.shrink_to_fit();
    chunks[i].discoveries.shrink_to_fit();
  }
  if (frame.state.tick % kTrimTicks == 0) frame.state.events.shrink_to_fit();
}

// A player is told as much of an enemy's bullet as a soldier would know.
void WarnPlayer(const WorldContext& world, Slot slot, std::vector<Percept>& percepts,
                std::vector<Event>& events) {
  FeelFire(world, slot, Eyes(), percepts);
  if (percepts.empty()) return;
  events.push_back(
      {slot, ThreatenedEvent{.hits = percepts.front().kind == PerceptKind::kHurt ? 1 : 0,
                             .shooter = percepts.back().position,
                             .player = world.world.bodies[slot].position(),
                             .located = percepts.back().kind == PerceptKind::kShotAt}});
}

}  // namespace

void IndexBodies(const Frame& frame) {
  const Rules& rules = frame.model.rules;
  Scratch& scratch = frame.scratch;
  KeepOnHugePages(frame.state, scratch);
  TrimBuffers(frame);
  for (Zone& zone : frame.state.zones)
    zone.carrier = frame.state.roster.Find(zone.follow).value_or(kNoSlot);
  scratch.blackboards.resize(rules.factions.size());
  frame.executor.Run(static_cast<int>(rules.factions.size()) + 1, [&](int job, int /*worker*/) {
    if (job == 0) {
      scratch.index.Build(rules, frame.state.world.bodies);
      scratch.spatial_order.Build(frame.state.world.bodies);
      scratch.haze.Build(rules, frame.state.world.smoke, frame.state.tick);
      scratch.sounds.Build(frame.state.world.sounds);
    } else {
      BuildBlackboard(rules, frame.state, job - 1, scratch.blackboards[job - 1]);
    }
  });
}

void Sense(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  frame.ForEachLiving(
      [&](Slot slot, Upcoming upcoming, WorkerScratch& worker, ChunkOutput& output) {
        PrefetchSensesOf(state, upcoming.later);
        const Body& body = state.world.bodies[slot];
        worker.percepts.clear();
        if (body.is_player) {
          WarnPlayer(world, slot, worker.percepts, output.events);
          return;
        }
        const int zone = state.minds[slot].orders.zone;
        state.eyes[slot].zone_carrier = zone == kNoZone ? kNoSlot : state.zones[zone].carrier;
        if (IsScanDue(world, slot)) worker.sight.watched = state.minds[slot].beliefs.InSight();
        Look(world, frame.scratch.haze, slot, state.intents[slot], state.tracks[body.faction],
             state.eyes[slot], worker.sight, {worker.percepts, output.discoveries, output.events});
        PrefetchSightsOf(world, state, upcoming.next);
        Listen(world, frame.scratch.sounds, slot, state.eyes[slot], worker.percepts);
        FeelFire(world, slot, state.eyes[slot], worker.percepts);
        for (const Percept& percept : worker.percepts)
          Deliver(percept, slot, world.rules.rate, state);
      });

  for (ChunkOutput& output : frame.scratch.chunks) {
    for (const Discovery& discovery : output.discoveries) {
      const Slot slot = discovery.observer;
      TrackBook& tracks = state.tracks[state.world.bodies[slot].faction];
      Deliver(IssueTrack(discovery, tracks, state.eyes[slot]), slot, world.rules.rate, state);
    }
    output.discoveries.clear();
  }
  NoticeBlockers(frame);
  NoticeProjectiles(frame);
}

}  // namespace enfilade
