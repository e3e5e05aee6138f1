// The phases that turn the state of the world into beliefs.
#include "core/base/system/huge_pages.h"
#include "core/base/system/prefetch.h"
#include "core/senses/hearing.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/bystanders.h"
#include "core/sim/entities/items.h"
#include "core/sim/tick/phases.h"

namespace enfilade {
namespace {

void BuildBlackboard(const Rules& rules, const State& state, const BodyIndex& index,
                     FactionId faction, Blackboard& blackboard) {
  blackboard.Clear();
  const FactionSet friends = rules.factions[faction].friends;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Figure& figure = index.figure(slot);
    if (!Contains(friends, figure.faction)) continue;
    const NavPoint& at = index[slot].at;
    if (figure.life == Life::kDowned) blackboard.AddDowned(at);
    if (!figure.alive()) continue;
    if (figure.faction == faction && !figure.is_player) {
      blackboard.Add(slot, at, index.heading(slot), state.announcements[slot]);
    } else {
      blackboard.Add(slot, at, index.heading(slot), {.destination = at});
    }
  }
  blackboard.Finish(state.factions[faction].losses);
}

// Whether it has to think at once. With its target in sight, the sounds and glimpses of a battle
// can wait for the next regular thought, and so can a bullet from the target, or one of many.
bool CallsForThought(const Percept& percept, const Activity& activity, const Beliefs& beliefs,
                     TickRate rate, Tick now) {
  constexpr float kUnderFireSeconds = 0.5F;
  switch (percept.kind) {
    case PerceptKind::kHurt:
      return true;
    case PerceptKind::kShotAt:
    case PerceptKind::kShotAtUnheard:
      if (activity.target.visible && percept.track == activity.target.track) return false;
      return now - beliefs.shot_at_tick > rate.Ticks(kUnderFireSeconds);
    default:
      return !activity.target.visible || percept.track == activity.target.track;
  }
}

void Deliver(std::span<const Percept> percepts, Slot slot, TickRate rate, State& state) {
  Activity& activity = state.activities[slot];
  Mind& mind = state.minds[slot];
  for (const Percept& percept : percepts) {
    const bool of_target = percept.track == activity.target.track && activity.target.visible;
    if (of_target && percept.kind == PerceptKind::kSeen) {
      activity.target = ContactInSight(percept, state.tick);
      continue;
    }
    if (of_target && percept.kind == PerceptKind::kLostSight) mind.beliefs.Refresh(activity.target);
    if (CallsForThought(percept, activity, mind.beliefs, rate, state.tick)) activity.Wake();
    Believe(percept, state.world.bodies[slot].position(), activity.target.track, rate, state.tick,
            mind.beliefs);
    if (mind.beliefs.news_tick == state.tick) activity.Wake();
  }
}

void PrefetchSensesOf(const State& state, Slot slot) {
  Prefetch(state.world.bodies[slot]);
  Prefetch(state.world.guns[slot].fired_tick);
  Prefetch(state.eyes[slot]);
  Prefetch(state.intents[slot].focus);
  Prefetch(state.activities[slot].target);
  Prefetch(state.minds[slot].orders.zone);
  Prefetch(state.minds[slot].beliefs);
}

// This reads what PrefetchSensesOf fetched.
void PrefetchSightsOf(const WorldContext& world, const State& state, Slot slot) {
  PrefetchFocus(world, state.eyes[slot]);
  PrefetchStart(state.eyes[slot].timers);
}

void KeepOnHugePages(const State& state, Scratch& scratch) {
  if (std::exchange(scratch.paged_slots, state.minds.capacity()) == state.minds.capacity()) return;
  PreferHugePages(state.world.bodies, state.world.guns, state.eyes, state.minds, state.activities,
                  state.intents, state.announcements);
}

// When armies first meet, a tick has many times the usual events. Their room is given back.
void TrimBuffers(const Frame& frame) {
  constexpr Tick kTrimTicks = 256;
  std::vector<ChunkOutput>& chunks = frame.scratch.chunks;
  for (size_t i = frame.state.tick % kTrimTicks; i < chunks.size(); i += kTrimTicks) {
    chunks[i].events.shrink_to_fit();
    chunks[i].discoveries.shrink_to_fit();
    chunks[i].near_misses.shrink_to_fit();
    chunks[i].sounds.shrink_to_fit();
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

void ListThoseScanning(const Frame& frame) {
  const State& state = frame.state;
  Scratch& scratch = frame.scratch;
  const Tick period = frame.model.rules.rate.think_period();
  scratch.scanning.clear();
  for (auto slot = static_cast<Slot>((period - state.tick % period) % period); slot < state.slots();
       slot += period) {
    if (scratch.index.figure(slot).alive() && !scratch.index.figure(slot).is_player &&
        IsScanDue(frame.world(), slot, state.eyes[slot]))
      scratch.scanning.push_back(slot);
  }
  scratch.spatial_order.Sort(scratch.index, scratch.scanning);
}

// Between its scans, a soldier only keeps its eyes on its target and feels bullets.
void WatchTargets(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  frame.ForEachSlot([&](Slot slot, WorkerScratch& worker, ChunkOutput& output) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive()) return;
    worker.percepts.clear();
    if (body.is_player) return WarnPlayer(world, slot, worker.percepts, output.events);
    const bool under_fire =
        std::max(body.under_fire.last_shot.tick, body.last_wound.tick) == state.tick - 1;
    const bool looks =
        IsLookDue(state.intents[slot], state.world.guns[slot], state.eyes[slot], state.tick);
    if ((!looks && !under_fire) || IsScanDue(world, slot, state.eyes[slot])) return;
    Watch({world, frame.scratch.haze, slot, state.intents[slot], state.tracks[body.faction],
           state.eyes[slot], worker.percepts, output.discoveries, output.events});
    if (under_fire) FeelFire(world, slot, state.eyes[slot], worker.percepts);
    Deliver(worker.percepts, slot, world.rules.rate, state);
  });
}

void ScanAndListen(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  frame.ForEachOf(frame.scratch.scanning,
                  [&](Slot slot, Upcoming upcoming, WorkerScratch& worker, ChunkOutput& output) {
                    PrefetchSensesOf(state, upcoming.later);
                    Eyes& eyes = state.eyes[slot];
                    const int zone = state.minds[slot].orders.zone;
                    eyes.zone_carrier = zone == kNoZone ? kNoSlot : state.zones[zone].carrier;
                    worker.percepts.clear();
                    PrefetchStart(state.minds[slot].beliefs.contacts);
                    Scan({world, frame.scratch.haze, slot, state.intents[slot],
                          state.tracks[state.world.bodies[slot].faction], eyes, worker.percepts,
                          output.discoveries, output.events},
                         worker.sight);
                    PrefetchSightsOf(world, state, upcoming.next);
                    Listen(world, frame.scratch.sounds, slot, eyes, worker.percepts);
                    FeelFire(world, slot, eyes, worker.percepts);
                    Deliver(worker.percepts, slot, world.rules.rate, state);
                  });
}

// Tracks are numbered in the order of discovery, so this is done by one thread.
void IssueTracks(const Frame& frame) {
  State& state = frame.state;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (const Discovery& discovery : output.discoveries) {
      const Slot slot = discovery.observer;
      TrackBook& tracks = state.tracks[state.world.bodies[slot].faction];
      const Percept percept = IssueTrack(discovery, tracks, state.eyes[slot]);
      Deliver({&percept, 1}, slot, frame.model.rules.rate, state);
    }
    output.discoveries.clear();
  }
}

}  // namespace

void IndexBodies(const Frame& frame) {
  const Rules& rules = frame.model.rules;
  Scratch& scratch = frame.scratch;
  KeepOnHugePages(frame.state, scratch);
  TrimBuffers(frame);
  for (Zone& zone : frame.state.zones)
    zone.carrier = frame.state.roster.Find(zone.follow).value_or(kNoSlot);
  scratch.index.Resize(frame.state.slots());
  frame.ForEachSlot([&](Slot slot, WorkerScratch& /*worker*/, ChunkOutput& /*output*/) {
    scratch.index.Copy(slot, frame.state.world.bodies[slot], frame.state.tick);
  });
  scratch.blackboards.resize(rules.factions.size());
  const int factions = static_cast<int>(rules.factions.size());
  frame.executor.Run(factions + 2, [&](int job, int /*worker*/) {
    if (job == 0) {
      scratch.index.Finish(rules);
    } else if (job <= factions) {
      BuildBlackboard(rules, frame.state, scratch.index, job - 1, scratch.blackboards[job - 1]);
    } else {
      scratch.haze.Build(rules, frame.state.world.smoke, frame.state.tick);
      scratch.sounds.Build(frame.state.world.sounds);
    }
  });
}

void Sense(const Frame& frame) {
  WatchTargets(frame);
  IssueTracks(frame);
  ListThoseScanning(frame);
  ScanAndListen(frame);
  IssueTracks(frame);
  NoticeBlockers(frame);
  NoticeItems(frame);
  NoticeRemains(frame);
  NoticeNeutrals(frame);
  NoticeProjectiles(frame);
}

}  // namespace enfilade
