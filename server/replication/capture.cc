#include "server/replication/capture.h"

#include <algorithm>

#include "core/sim/event_messages.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/sim/views/mode_views.h"

namespace enfilade {
namespace {

// All but the scoreboard, which is the same for every side.
ModeFields CaptureMode(const Model& model, const State& state, std::optional<FactionId> side) {
  v1::Snapshot status;
  if (std::optional<v1::ModeStatus> mode = ViewMode(model, state, side))
    *status.mutable_mode() = *std::move(mode);
  v1::Snapshot objectives;
  for (v1::ObjectiveState& objective : ViewObjectives(model, state, side))
    *objectives.add_objectives() = std::move(objective);
  return {ShareField(std::move(status)), ShareField(std::move(objectives))};
}

bool IsSecretOfSide(const State& state, const v1::Event& event) {
  return event.has_called_out() ||
         (event.has_objective_changed() &&
          !IsObjectivePublic(state, event.objective_changed().objective()));
}

}  // namespace

std::shared_ptr<TickFrame> CaptureFrame(const Model& model, const State& state, uint32_t round) {
  MatchView match = ViewMatch(model, state);
  auto frame = std::make_shared<TickFrame>();
  frame->round = round;
  frame->seed = match.seed;
  frame->tick = match.tick;
  frame->ended = match.ended;
  frame->winner = match.winner;
  frame->scores = std::move(match.scores);
  frame->captions = std::move(match.captions);
  frame->players_awaited = match.players_awaited;
  frame->start_tick = match.start_tick;
  frame->mode = CaptureMode(model, state, std::nullopt);
  if (frame->has_mode()) {
    v1::Snapshot holder;
    *holder.mutable_scoreboard() = ViewScoreboard(model, state, /*with_absent=*/false);
    frame->mode.scoreboard = ShareField(std::move(holder));
  }
  frame->standing_blockers = state.world.overlay.standing;
  frame->locked_doors = LockedDoors(state.world);
  frame->grenades = ViewProjectiles(state);
  frame->smoke = ViewSmoke(model, state);
  frame->items = ViewItems(model, state);

  frame->rows.reserve(state.slots());
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.world.bodies[slot].life != Life::kAbsent)
      frame->rows.push_back(MakeRow(ViewCharacter(model, state, slot)));
  }
  // Slots are in order of id until one is used a second time.
  if (!std::ranges::is_sorted(frame->rows, {}, &Row::id))
    std::ranges::sort(frame->rows, {}, &Row::id);
  return frame;
}

void CaptureSideMode(const Model& model, const State& state, FactionId side, TickFrame& frame) {
  const auto [entry, is_new] = frame.side_modes.try_emplace(side);
  if (!is_new) return;
  entry->second = CaptureMode(model, state, side);
  entry->second.scoreboard = frame.mode.scoreboard;
}

FrameEvents CaptureEvents(const Model& model, const State& state) {
  const auto party = [&](Slot slot) -> FrameEvent::Party {
    if (slot == kNoSlot) return {};
    const Body& body = state.world.bodies[slot];
    return {state.roster.characters[slot].id,
            body.faction,
            body.position(),
            slot,
            body.is_puppet,
            body.is_player};
  };
  FrameEvents captured;
  captured.reserve(state.events.size());
  for (const Event& event : state.events) {
    captured.push_back({ToMessage(model, state, event), party(event.actor), party(event.other())});
    FrameEvent& last = captured.back();
    if (IsSecretOfSide(state, last.message))
      last.secret_of = last.actor.id != 0 ? model.rules.factions[last.actor.faction].friends : 0;
  }
  return captured;
}

}  // namespace enfilade
