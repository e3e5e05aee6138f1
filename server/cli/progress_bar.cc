#include "server/cli/progress_bar.h"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>

#include <absl/strings/str_format.h>
#include <unistd.h>

namespace enfilade {

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::OnPhase(std::string_view name) {
  phase_ = name;
  shown_percent_ = -1;
  OnProgress(0, 1);
}

void ProgressBar::OnProgress(int done, int total) {
  if (!on_terminal_) return;
  constexpr int kWidth = 30;
  const auto percent = static_cast<int>(int64_t{100} * done / std::max(total, 1));
  const std::scoped_lock lock(mutex_);
  if (percent <= shown_percent_) return;
  shown_percent_ = percent;
  drawn_ = true;
  std::cerr << absl::StrFormat("\r\033[K[%-*s] %3d%% %s", kWidth,
                               std::string(percent * kWidth / 100, '#'), percent,
                               std::string(phase_));
}

void ProgressBar::Erase() {
  if (drawn_) std::cerr << "\r\033[K";
  drawn_ = false;
}

}  // namespace enfilade
