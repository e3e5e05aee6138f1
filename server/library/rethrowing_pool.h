// A thread pool that hands a job's exception to the caller. On a helper thread it would end the
// process, which is not the library's to end.
#pragma once

#include <exception>
#include <mutex>

#include "core/base/system/thread_pool.h"

namespace enfilade {

class RethrowingPool final : public Executor {
 public:
  explicit RethrowingPool(int threads) : pool_(threads) {}

  int workers() const override { return pool_.workers(); }

  void Run(int count, Job job) override {
    if (count <= 1 || workers() == 1) return SerialExecutor().Run(count, job);
    std::mutex mutex;
    std::exception_ptr failure;
    pool_.Run(count, [&](int index, int worker) {
      try {
        job(index, worker);
      } catch (...) {
        const std::lock_guard lock(mutex);
        failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
  }

 private:
  ThreadPool pool_;
};

}  // namespace enfilade
