#include "core/base/system/executor.h"

#include <numeric>
#include <utility>
#include <vector>

#include "core/base/random.h"

namespace enfilade {

void SerialExecutor::Run(int count, Job job) {
  for (int index = 0; index < count; ++index) job(index, 0);
}

void ShuffledExecutor::Run(int count, Job job) {
  Random random(seed_, 0, runs_++, "shuffle");
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int left = count; left > 0; --left) {
    std::swap(order[left - 1], order[random.Below(left)]);
    job(order[left - 1], static_cast<int>(random.Below(workers())));
  }
}

}  // namespace enfilade
