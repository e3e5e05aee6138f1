// Runs independent jobs. Results may depend neither on which worker takes a job nor on the order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <absl/functional/function_ref.h>

namespace enfilade {

class Executor {
 public:
  // `worker` is below workers(), and no two jobs of one Run hold the same one at once.
  using Job = absl::FunctionRef<void(int job, int worker)>;

  virtual ~Executor() = default;
  virtual int workers() const = 0;

  // Calls `job` once for each index below `count`, and returns when all are done.
  virtual void Run(int count, Job job) = 0;
};

class SerialExecutor final : public Executor {
 public:
  int workers() const override { return 1; }
  void Run(int count, Job job) override;
};

// A run of consecutive items that one job handles.
struct Chunk {
  int index;
  int worker;
  uint32_t begin;
  uint32_t end;
};

inline int ChunkCount(size_t items, size_t chunk_size) {
  return static_cast<int>((items + chunk_size - 1) / chunk_size);
}

// Chunks do not depend on the number of workers, so output joined in chunk order does not either.
template <typename Visit>
void ForEachChunk(Executor& executor, size_t items, size_t chunk_size, Visit&& visit) {
  executor.Run(ChunkCount(items, chunk_size), [&](int job, int worker) {
    const size_t begin = job * chunk_size;
    const size_t end = std::min(items, begin + chunk_size);
    visit(Chunk{job, worker, static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
  });
}

}  // namespace enfilade
