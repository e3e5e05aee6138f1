// Runs ten seconds of the demo in this process, and prints the hash of its state.
#include <iostream>

#include "core/api/match.h"
#include "core/base/hash.h"

int main() {
  enfilade::SerialExecutor executor;
  auto match = enfilade::Match::Load({.input = "demo"}, /*seed=*/1, executor);
  if (!match.ok()) {
    std::cerr << match.status() << '\n';
    return 1;
  }
  for (int tick = 0; tick < 10 * match->model().rules.rate.hertz; ++tick) {
    match->Step(/*commands=*/{}, executor);
  }
  std::cout << enfilade::HashText(match->Hash()) << '\n';
}
