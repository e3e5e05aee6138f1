#include "core/base/system/thread_pool.h"

#include <algorithm>

#include <sched.h>

namespace enfilade {
namespace {

// The phases of a tick follow each other within microseconds, far sooner than a sleeping thread
// wakes, so a thread polls for about a tenth of a millisecond before it sleeps.
template <typename T>
void WaitWhileEquals(const std::atomic<T>& value, T old) {
  constexpr int kPolls = 4000;
  for (int poll = 0; poll < kPolls; ++poll) {
    if (value.load() != old) return;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  value.wait(old);
}

}  // namespace

int AvailableCores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

ThreadPool::ThreadPool(int threads) : workers_(threads > 0 ? threads : AvailableCores()) {
  for (int worker = 1; worker < workers_; ++worker) {
    helpers_.emplace_back([this, worker] { Help(worker); });
  }
}

ThreadPool::~ThreadPool() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
}

void ThreadPool::Run(int count, Job job) {
  if (count <= 1 || helpers_.empty() || busy_.exchange(true)) {
    SerialExecutor().Run(count, job);
    return;
  }
  job_ = &job;
  count_ = count;
  unfinished_ = count;
  untaken_ = count;
  ++round_;
  round_.notify_all();

  TakeJobs(0);
  for (int left = unfinished_; left > 0; left = unfinished_) WaitWhileEquals(unfinished_, left);
  busy_ = false;
}

void ThreadPool::Help(int worker) {
  for (uint32_t round = 0; !stopping_; round = round_) {
    TakeJobs(worker);
    if (!stopping_) WaitWhileEquals(round_, round);
  }
}

// Holding an unfinished job keeps Run from returning, and so keeps job_ and count_ valid.
void ThreadPool::TakeJobs(int worker) {
  int untaken = untaken_;
  while (untaken > 0) {
    // Neighbouring jobs use neighbouring memory, so they are taken in runs, which get shorter.
    const int run = std::max(untaken / (2 * workers_), 1);
    if (!untaken_.compare_exchange_weak(untaken, untaken - run)) continue;
    for (int job = 0; job < run; ++job) (*job_)(count_ - untaken + job, worker);
    if ((unfinished_ -= run) == 0) unfinished_.notify_one();
    untaken = untaken_;
  }
}

}  // namespace enfilade
