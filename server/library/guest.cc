// The program owns its process: it logs, counts for its metrics, watches for stuck work and asks
// for huge pages. The library is a guest in another's. It is linked with these definitions in place
// of the real ones, so it says nothing, leaves its host's memory alone, and has no shared counters.
#include "core/base/system/huge_pages.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/ops/watchdog.h"

namespace enfilade {

void PreferHugePagesFor(std::span<const std::byte> /*bytes*/) {}

void LogInfo(std::string_view /*message*/) {}
void LogWarning(std::string_view /*message*/) {}
void LogError(std::string_view /*message*/) {}

void CountRefusal(Refusal /*reason*/) {}
void CountTick(double /*seconds*/) {}
void CountLateTicks(int64_t /*overruns*/, int64_t /*dropped*/) {}
void CountRecordingFailure() {}
void CountTickThreadCpu() {}

PhaseClock::PhaseClock() : first_cpu_seconds_(0) {}
void PhaseClock::OnPhase(std::string_view /*name*/) {}
void PhaseClock::OnDone() {}

WatchedWork::WatchedWork() = default;
WatchedWork::~WatchedWork() {}

}  // namespace enfilade
