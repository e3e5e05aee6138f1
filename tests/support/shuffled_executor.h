// An executor for tests of determinism.
#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/system/executor.h"

namespace enfilade {

// One thread that takes jobs in a random order as random workers, to expose order dependence.
class ShuffledExecutor final : public Executor {
 public:
  explicit ShuffledExecutor(uint64_t seed) : seed_(seed) {}
  int workers() const override { return 5; }

  void Run(int count, Job job) override {
    Random random(seed_, 0, runs_++, "shuffle");
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int left = count; left > 0; --left) {
      std::swap(order[left - 1], order[random.Below(left)]);
      job(order[left - 1], static_cast<int>(random.Below(workers())));
    }
  }

 private:
  uint64_t seed_;
  int64_t runs_ = 0;
};

}  // namespace enfilade
