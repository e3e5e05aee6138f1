// The process's counters, and their text for Prometheus. Any thread may count. Every label comes
// from a fixed list, so nothing that a client chooses reaches the output.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/observer.h"
#include "core/base/system/executor.h"

namespace enfilade {

enum class Refusal : uint8_t {
  kToken,
  kRole,
  kOrigin,
  kConnections,
  kMatches,
  kMessageSize,
  kInputRate,
  kBadMessage,
  kTooSlow,
  kAddressConnections,
  kAddressPlayers,
  kAddressJoins,
};

enum class ClientKind : uint8_t { kPlayer, kSpectator, kPuppeteer };

void CountRefusal(Refusal reason);
void CountClients(ClientKind kind, int change);
void CountSkippedSnapshots(int64_t count);
void CountSentBytes(size_t bytes);
void CountReceivedBytes(size_t bytes);
void CountTick(double seconds);
void CountLateTicks(int64_t overruns, int64_t dropped);
void CountRecordingFailure();
int64_t RecordingFailures();

// Adds the CPU time that the calling thread has used since it last called this.
void CountTickThreadCpu();
// From now on, the CPU time of the pool's threads is added too. The pool must be idle.
void CountPoolCpu(Executor& pool);

// Give it to one step, and it counts the time of each phase, and the CPU time of them all.
class PhaseClock final : public Observer {
 public:
  PhaseClock();
  void OnPhase(std::string_view name) override;
  void OnDone() override;

 private:
  double first_cpu_seconds_;
  std::string_view phase_;
  std::chrono::steady_clock::time_point began_;
};

// What is looked up at the time of a scrape, and not counted.
struct Census {
  int matches = 0;
  int soldiers = 0;
  int connections = 0;
};

std::string MetricsText(const Census& census);

}  // namespace enfilade
