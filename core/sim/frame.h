// All that one phase of a tick works with, and its parallel loops.
#pragma once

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
  static constexpr Slot kSlotsPerChunk = 64;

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

  // Visits the living in parallel and in spatial order, since neighbours read the same parts of the
  // level and the same bodies. `visit` gets an Upcoming after the slot.
  template <typename Visit>
  void ForEachLiving(Visit&& visit) const {
    const std::vector<Slot>& spatial_order = scratch.spatial_order.slots();
    ForEachIndex(
        spatial_order.size(), [&](size_t stop, WorkerScratch& worker, ChunkOutput& output) {
          const size_t chunk_end =
              std::min(stop - stop % kSlotsPerChunk + kSlotsPerChunk, spatial_order.size());
          const auto ahead = [&](size_t by, size_t end) {
            return spatial_order[stop + by < end ? stop + by : stop];
          };
          visit(spatial_order[stop], Upcoming{ahead(1, chunk_end), ahead(3, spatial_order.size())},
                worker, output);
        });
  }

  // Visits each index below `count` in parallel. `count` must not exceed the number of slots.
  template <typename Visit>
  void ForEachIndex(size_t count, Visit&& visit) const {
    scratch.workers.resize(executor.workers());
    scratch.chunks.resize(ChunkCount(state.slots(), kSlotsPerChunk));
    ForEachChunk(executor, count, kSlotsPerChunk, [&](Chunk chunk) {
      WorkerScratch& worker = scratch.workers[chunk.worker];
      ChunkOutput& output = scratch.chunks[chunk.index];
      for (Slot slot = chunk.begin; slot < chunk.end; ++slot) visit(slot, worker, output);
    });
    for (ChunkOutput& output : scratch.chunks) {
      for (Event& event : output.events) state.events.push_back(std::move(event));
      output.events.clear();
    }
  }
};

}  // namespace enfilade
