// The executor that uses real threads. The caller of Run works too, as worker 0.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "core/base/system/executor.h"

namespace enfilade {

// The number of cores that this process may run on.
int AvailableCores();

// Threads may share a pool: while it is busy, a second caller runs its jobs by itself.
class ThreadPool final : public Executor {
 public:
  // `threads` counts the caller; 0 means one for each available core.
  explicit ThreadPool(int threads);
  ~ThreadPool() override;

  int workers() const override { return workers_; }
  void Run(int count, Job job) override;

 private:
  void Help(int worker);
  void TakeJobs(int worker);

  const int workers_;
  std::atomic<bool> busy_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<uint32_t> round_ = 0;  // Idle workers sleep on this.
  // Run waits for jobs and not for workers, so a worker that wakes late delays nobody.
  alignas(64) std::atomic<int> untaken_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  const Job* job_ = nullptr;
  int count_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace enfilade
