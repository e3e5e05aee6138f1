// The thread that advances one match at its tick rate.
#pragma once

#include <memory>
#include <stop_token>
#include <thread>

#include "core/base/executor.h"
#include "server/match/pacer.h"

namespace enfilade {

class Courier;
class Match;

class RealTimeDriver {
 public:
  // Starts at once.
  RealTimeDriver(std::shared_ptr<Match> match, Executor& executor, Courier& courier);

  // Returns once the tick in progress is done.
  PaceCounts Stop();

 private:
  void Run(const std::stop_token& stop);
  void WarnOfOverruns(Instant now);

  std::shared_ptr<Match> match_;
  Executor& executor_;
  Courier& courier_;
  Pacer pacer_;
  PaceCounts counts_at_report_;
  Instant reported_at_;
  std::jthread thread_;
};

}  // namespace enfilade
