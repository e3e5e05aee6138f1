#include "server/replication/capture.h"

#include <algorithm>

#include "core/sim/event_messages.h"
#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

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
  frame->standing_blockers = state.world.overlay.standing;
  frame->locked_doors = LockedDoors(state.world);
  frame->grenades = ViewProjectiles(state);
  frame->smoke = ViewSmoke(model, state);
  frame->items = ViewItems(model, state);

  frame->rows.reserve(state.slots());
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.world.bodies[slot].life != Life::kAbsent)
      frame->rows.push_back(MakeRow(ViewCharacter(model, state, slot), match.tick));
  }
  // Slots are in order of id until one is used a second time.
  if (!std::ranges::is_sorted(frame->rows, {}, &Row::id))
    std::ranges::sort(frame->rows, {}, &Row::id);
  return frame;
}

FrameEvents CaptureEvents(const Model& model, const State& state) {
  const auto party = [&](Slot slot) -> FrameEvent::Party {
    if (slot == kNoSlot) return {};
    const CharacterView character = ViewCharacter(model, state, slot);
    return {character.id, character.faction, character.position,
            state.world.bodies[slot].is_puppet};
  };
  FrameEvents captured;
  captured.reserve(state.events.size());
  for (const Event& event : state.events) {
    captured.push_back({ToMessage(model, state, event), party(event.actor), party(event.other())});
  }
  return captured;
}

}  // namespace enfilade
