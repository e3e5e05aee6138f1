#include "core/sim/tick/step.h"

#include <string_view>

#include "core/sim/commands/commands.h"
#include "core/sim/entities/items.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/entities/outcome.h"
#include "core/sim/event_messages.h"
#include "core/sim/mission/triggers.h"
#include "core/sim/mode/call_outs.h"
#include "core/sim/mode/commanding.h"
#include "core/sim/mode/objective_news.h"
#include "core/sim/mode/objectives.h"
#include "core/sim/mode/referee.h"
#include "core/sim/tick/phases.h"
#include "core/sim/tick/scripting.h"
#include "core/sim/tuning.h"

namespace enfilade {

namespace {

// Commands and the script may change the definitions, which hold still for the rest of the tick.
const Model& TakeOrders(const Model& base, std::span<const v1::Command> commands,
                        const Frame& frame, Observer* observer) {
  State& state = frame.state;
  const std::shared_ptr<const Model> kept_for_frame = frame.scratch.tuned;
  if (observer != nullptr) observer->OnPhase("commands");
  const std::vector<v1::Event> news = NewsForScript(frame.model, state);
  ++state.tick;
  state.events.clear();
  ApplyCommands(frame, commands);
  if (observer != nullptr) observer->OnPhase("script");
  if (!state.outcome.ended) RunMission(frame, news);

  const Model& live = LiveModel(base, state, frame.scratch);
  if (&live != &frame.model) ApplyNewRules(frame.model, live, state);
  if (std::exchange(state.mission.retuned, false)) {
    v1::Event event;
    event.mutable_definitions_changed();
    AddEvent(kNoSlot, event, state);
  }
  return live;
}

void PlayForObjectives(const Frame& frame) {
  WorkObjectives(frame);
  NoticeObjectives(frame);
}

void Judge(const Frame& frame) {
  JudgeMatch(frame);
  Referee(frame);
}

}  // namespace

const std::vector<Event>& Step(const Model& model, State& state,
                               std::span<const v1::Command> commands, Scratch& scratch,
                               Executor& executor, Observer* observer, Inquiry inquiry) {
  static const std::vector<Event> kNoEvents;
  if (state.outcome.ended) return kNoEvents;
  const Model& live = TakeOrders(
      model, commands, {LiveModel(model, state, scratch), state, scratch, executor}, observer);

  const Frame frame{live, state, scratch, executor, inquiry};
  const auto run = [&](std::string_view name, const auto& phase) {
    if (state.outcome.ended) return;
    if (observer != nullptr) observer->OnPhase(name);
    phase(frame);
  };
  const bool started = state.mission.stage == MissionStage::kRunning;
  const bool has_commanders = live.rules.mode || !state.mode.objectives.empty();
  run("index", IndexBodies);
  if (started) {
    run("sense", Sense);
    if (has_commanders) run("command", RunCommanders);
    run("plan", PlanSquads);
    run("decide", DecideIntents);
    run("grant", GrantRequests);
    run("route", FindRoutes);
  }
  run("move", Move);
  run("fire", Fire);
  run("grenades", FlyProjectiles);
  run("damage", ApplyDamage);
  if (started) run("pickups", TakeItems);
  run("respawn", ClearAndRespawn);
  if (started) {
    if (has_commanders) run("objectives", PlayForObjectives);
    if (live.rules.call_outs) run("call_outs", CallOutTheFight);
    run("triggers", WatchForTriggers);
    run("judge", Judge);
  }

  if (observer != nullptr) observer->OnDone();
  return state.events;
}

void ThinkAhead(const Frame& frame) {
  ++frame.state.tick;
  for (const auto phase :
       {IndexBodies, Sense, RunCommanders, PlanSquads, DecideIntents, GrantRequests, FindRoutes})
    phase(frame);
}

}  // namespace enfilade
