// The one thread that touches a match's State. It runs ticks as they fall due, and between them
// errands: short functions that other threads hand to it.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "core/base/system/executor.h"
#include "server/host/pacer.h"

namespace enfilade {

class FrameListener;
class MatchSource;

struct Pace {
  bool stepped = false;
  bool paused = false;
  double speed = 1;
  // A stepped match can do without a thread. Errands then run on their callers', one at a time.
  bool threadless = false;

  // Whether ticks run only when an errand runs them.
  bool halted() const { return stepped || paused; }
};

class MatchDriver {
 public:
  // Starts at once.
  MatchDriver(std::shared_ptr<MatchSource> source, Executor& executor, FrameListener& listener,
              Pace pace = {});

  // Runs `errand` on the match's thread and waits for it. It holds up the next tick, so it must be
  // short. Fails if the match has stopped. An exception stops the match.
  absl::Status BetweenTicks(absl::FunctionRef<absl::Status()> errand);

  // Only an errand may call these two.
  void RunTick();
  void SetPace(Pace pace);

  Pace pace() const;
  MatchSource& source() const { return *source_; }

  // Returns once the tick in progress is done. Clients and waiting errands are told `why`.
  PaceCounts Stop(const absl::Status& why);

 private:
  struct Errand {
    absl::FunctionRef<absl::Status()> run;
    std::promise<absl::Status> done;
  };

  void Run(const std::stop_token& stop);
  void ServeErrandOrAwaitTick(const std::stop_token& stop);
  absl::Status Guarded(absl::FunctionRef<absl::Status()> work);
  void Close(const absl::Status& why);
  void WarnOfOverruns(Instant now);

  const std::shared_ptr<MatchSource> source_;
  Executor& executor_;
  FrameListener& listener_;
  Pacer pacer_;
  PaceCounts counts_at_report_;
  Instant reported_at_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Pace pace_;  // Only the match's thread changes it.
  std::deque<Errand> errands_;
  absl::Status ending_;
  std::jthread thread_;
};

}  // namespace enfilade
