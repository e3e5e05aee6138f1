#include "core/sim/step.h"

#include <string_view>

#include "core/sim/commands.h"
#include "core/sim/grenades.h"

namespace enfilade {

const std::vector<Event>& Step(const Model& model, State& state,
                               std::span<const v1::Command> commands, Scratch& scratch,
                               Executor& executor, Observer* observer, Inquiry inquiry) {
  static const std::vector<Event> kNoEvents;
  if (state.outcome.ended) return kNoEvents;
  ++state.tick;
  state.events.clear();

  const Frame frame{model, state, scratch, executor, inquiry};
  const auto run = [&](std::string_view name, const auto& phase) {
    if (state.outcome.ended) return;
    if (observer != nullptr) observer->OnPhase(name);
    phase(frame);
  };
  run("commands", [&](const Frame& /*frame*/) { ApplyCommands(frame, commands); });
  run("index", IndexBodies);
  run("sense", Sense);
  run("plan", PlanSquads);
  run("decide", DecideIntents);
  run("grant", GrantRequests);
  run("route", FindRoutes);
  run("move", Move);
  run("fire", Fire);
  run("grenades", FlyGrenades);
  run("damage", ApplyDamage);
  run("respawn", ClearAndRespawn);
  run("judge", JudgeMatch);

  if (observer != nullptr) observer->OnDone();
  return state.events;
}

void ThinkAhead(const Frame& frame) {
  ++frame.state.tick;
  for (const auto phase :
       {IndexBodies, Sense, PlanSquads, DecideIntents, GrantRequests, FindRoutes})
    phase(frame);
}

}  // namespace enfilade
