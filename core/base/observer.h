// How the simulation and the bake report on themselves, so that clocks stay outside core/.
#pragma once

#include <string_view>

namespace enfilade {

class Observer {
 public:
  virtual ~Observer() = default;

  // A phase begins, and the one before it ends. `name` is a string literal.
  virtual void OnPhase(std::string_view /*name*/) {}

  // The last phase has ended.
  virtual void OnDone() {}

  // Progress within the present phase. Workers may call this at the same time.
  virtual void OnProgress(int /*done*/, int /*total*/) {}
};

}  // namespace enfilade
