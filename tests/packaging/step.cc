// Runs ten seconds of the demo in this process, and prints the hash of its state.
#include <iostream>

#include "core/api/match.h"
#include "core/base/hash.h"
#include "core/io/load/load.h"

int main() {
  enfilade::SerialExecutor executor;
  const auto model = enfilade::LoadModel({.input = "demo"}, executor, /*observer=*/nullptr);
  if (!model.ok()) {
    std::cerr << model.status() << '\n';
    return 1;
  }
  enfilade::Match match(*model, /*seed=*/1);
  for (int tick = 0; tick < 10 * match.model().rules.rate.hertz; ++tick) {
    match.Step(/*commands=*/{}, executor);
  }
  std::cout << enfilade::HashText(enfilade::HashState(match.state())) << '\n';
}
