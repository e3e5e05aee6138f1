// All that one phase of a tick works with, and its parallel loops.
#pragma once

#include <iterator>
#include <span>

#include "core/base/system/executor.h"
#include "core/sim/model.h"
#include "core/sim/scratch.h"
#include "core/sim/state.h"

namespace enfilade {

// A request to explain one soldier.
struct Inquiry {
  Slot slot = kNoSlot;
  Explanation* explanation = nullptr;
};

// The soldiers that a loop will visit after the present one, for prefetching.
struct Upcoming {
  Slot next;   // At the end of a chunk, this is the soldier itself.
  Slot later;  // Another thread may be writing this one, so only addresses may be taken.
};

struct Frame {
  static constexpr Slot kSlotsPerChunk = 32;

  const Model& model;
  State& state;
  Scratch& scratch;
  Executor& executor;
  Inquiry inquiry;

  WorldContext world() const {
    return {model.rules,   *model.level, model.covers, state.world,
            scratch.index, state.seed,   state.tick};
  }

  // Calls `visit(slot, worker, output)` for every slot, in parallel, and joins the events.
  template <typename Visit>
  void ForEachSlot(Visit&& visit) const {
    ForEachIndex(state.slots(), visit);
  }

  // Visits some of the slots in parallel, and in the order given. `visit` gets an Upcoming after
  // the slot.
  template <typename Visit>
  void ForEachOf(std::span<const Slot> slots, Visit&& visit) const {
    ForEachIndex(slots.size(), [&](size_t stop, WorkerScratch& worker, ChunkOutput& output) {
      const size_t chunk_end =
          std::min(stop - stop % kSlotsPerChunk + kSlotsPerChunk, slots.size());
      const auto ahead = [&](size_t by, size_t end) {
        return slots[stop + by < end ? stop + by : stop];
      };
      visit(slots[stop], Upcoming{ahead(1, chunk_end), ahead(2, slots.size())}, worker, output);
    });
  }

  // Visits each index below `count` in parallel. `count` must not exceed the number of slots.
  template <typename Visit>
  void ForEachIndex(size_t count, Visit&& visit) const {
    ForEachChunkOf(count, [&](Chunk chunk, WorkerScratch& worker, ChunkOutput& output) {
      for (Slot index = chunk.begin; index < chunk.end; ++index) visit(index, worker, output);
    });
  }

  // Likewise, for a visitor that takes a chunk at a time.
  template <typename Visit>
  void ForEachChunkOf(size_t count, Visit&& visit) const {
    scratch.workers.resize(executor.workers());
    // Serial work puts its effects in the last chunk, so there is one even in an empty match.
    scratch.chunks.resize(ChunkCount(std::max<size_t>(state.slots(), 1), kSlotsPerChunk));
    ForEachChunk(executor, count, kSlotsPerChunk, [&](Chunk chunk) {
      visit(chunk, scratch.workers[chunk.worker], scratch.chunks[chunk.index]);
    });
    for (ChunkOutput& output : scratch.chunks) {
      std::ranges::move(output.events, std::back_inserter(state.events));
      output.events.clear();
    }
  }
};

}  // namespace enfilade
