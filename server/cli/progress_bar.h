// Shows long work on standard error, if that is a terminal.
#pragma once

#include <mutex>
#include <string_view>

#include "core/base/observer.h"

namespace enfilade {

class ProgressBar final : public Observer {
 public:
  ProgressBar();
  ~ProgressBar() override { Erase(); }

  void OnPhase(std::string_view name) override;
  void OnProgress(int done, int total) override;
  void OnDone() override { Erase(); }

 private:
  void Erase();

  const bool on_terminal_;
  std::mutex mutex_;
  std::string_view phase_;
  int shown_percent_ = -1;
  bool drawn_ = false;
};

}  // namespace enfilade
