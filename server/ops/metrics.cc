#include "server/ops/metrics.h"

#include <array>
#include <atomic>
#include <ctime>
#include <fstream>
#include <latch>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <pthread.h>
#include <unistd.h>

namespace enfilade {
namespace {

constexpr std::array kRefusalLabels = {
    "token",           "role",         "origin",      "connections", "matches",
    "message_size",    "input_rate",   "bad_message", "too_slow",    "address_connections",
    "address_players", "address_joins"};
constexpr std::array kClientLabels = {"player", "spectator", "puppeteer"};
// Among them are the lengths of a tick at 128, 60, 30 and 10 Hz.
constexpr std::array kTickBounds = {0.0005, 0.001,  0.002, 0.004, 0.0078, 0.0167,
                                    0.025,  0.0333, 0.05,  0.1,   0.25,   1.0};

using Count = std::atomic<int64_t>;

struct Counters {
  std::array<Count, kRefusalLabels.size()> refusals{};
  std::array<Count, kClientLabels.size()> clients{};
  Count skipped_snapshots = 0;
  Count sent_bytes = 0;
  Count received_bytes = 0;
  Count overruns = 0;
  Count dropped_ticks = 0;
  Count recording_failures = 0;

  std::mutex mutex;  // Guards the fields below.
  prometheus::Histogram tick_seconds{std::vector<double>(kTickBounds.begin(), kTickBounds.end())};
  std::map<std::string_view, double> phase_seconds;
  double match_thread_cpu_seconds = 0;
  double step_cpu_seconds = 0;
  std::vector<clockid_t> pool_clocks;
};

// Never destroyed, because gRPC's threads may count while the program exits.
Counters& TheCounters() {
  static auto* const counters = new Counters;
  return *counters;
}

double SecondsOnClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

int64_t ResidentBytes() {
  int64_t all_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// The families of one scrape.
class Exposition {
 public:
  void Begin(const char* name, prometheus::MetricType type, const char* help) {
    families_.push_back({name, help, type, {}});
  }

  void Add(prometheus::ClientMetric sample) {
    families_.back().metric.push_back(std::move(sample));
  }

  // The serializer reads whichever value the family's type calls for.
  void Add(double value, std::vector<prometheus::ClientMetric::Label> labels = {}) {
    Add({.label = std::move(labels), .counter = {value}, .gauge = {value}});
  }

  void Counter(const char* name, const char* help, double value) {
    Begin(name, prometheus::MetricType::Counter, help);
    Add(value);
  }

  void Gauge(const char* name, const char* help, double value) {
    Begin(name, prometheus::MetricType::Gauge, help);
    Add(value);
  }

  std::string Text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void ExposeTicks(Counters& counters, Exposition& out) {
  const std::lock_guard lock(counters.mutex);
  const prometheus::ClientMetric ticks = counters.tick_seconds.Collect();
  out.Counter("enfilade_ticks_total", "Ticks run, in all matches.", ticks.histogram.sample_count);
  out.Counter("enfilade_tick_overruns_total", "Ticks that finished after the next was due.",
              counters.overruns);
  out.Counter("enfilade_ticks_dropped_total", "Ticks of real time that were given up.",
              counters.dropped_ticks);

  out.Begin("enfilade_tick_seconds", prometheus::MetricType::Histogram,
            "How long a tick took, with its frame.");
  out.Add(ticks);

  out.Begin("enfilade_tick_phase_seconds_total", prometheus::MetricType::Counter,
            "Time in each phase of the tick.");
  for (const auto& [phase, seconds] : counters.phase_seconds)
    out.Add(seconds, {{"phase", std::string(phase)}});

  double cpu_seconds = counters.match_thread_cpu_seconds;
  for (const clockid_t clock : counters.pool_clocks) cpu_seconds += SecondsOnClock(clock);
  out.Counter("enfilade_tick_thread_cpu_seconds_total",
              "CPU time of the matches' threads and the worker pool.", cpu_seconds);
  out.Counter("enfilade_step_cpu_seconds_total",
              "The part of that which the matches' own threads spent simulating.",
              counters.step_cpu_seconds);
}

void ExposeClients(const Counters& counters, Exposition& out) {
  out.Begin("enfilade_clients", prometheus::MetricType::Gauge, "Open streams.");
  for (size_t index = 0; index < kClientLabels.size(); ++index) {
    out.Add(counters.clients[index], {{"kind", kClientLabels[index]}});
  }
  out.Counter("enfilade_snapshots_skipped_total", "Snapshots left out for slow clients.",
              counters.skipped_snapshots);
  out.Counter("enfilade_sent_bytes_total", "Bytes of messages sent on streams.",
              counters.sent_bytes);
  out.Counter("enfilade_received_bytes_total", "Bytes of messages received on streams.",
              counters.received_bytes);
  out.Begin("enfilade_refusals_total", prometheus::MetricType::Counter,
            "Connections, calls and streams turned away.");
  for (size_t index = 0; index < kRefusalLabels.size(); ++index) {
    out.Add(counters.refusals[index], {{"reason", kRefusalLabels[index]}});
  }
}

}  // namespace

void CountRefusal(Refusal reason) { ++TheCounters().refusals[static_cast<size_t>(reason)]; }

void CountClients(ClientKind kind, int change) {
  TheCounters().clients[static_cast<size_t>(kind)] += change;
}

void CountSkippedSnapshots(int64_t count) { TheCounters().skipped_snapshots += count; }
void CountSentBytes(size_t bytes) { TheCounters().sent_bytes += static_cast<int64_t>(bytes); }

void CountReceivedBytes(size_t bytes) {
  TheCounters().received_bytes += static_cast<int64_t>(bytes);
}

void CountTick(double seconds) {
  Counters& counters = TheCounters();
  const std::lock_guard lock(counters.mutex);
  counters.tick_seconds.Observe(seconds);
}

void CountLateTicks(int64_t overruns, int64_t dropped) {
  TheCounters().overruns += overruns;
  TheCounters().dropped_ticks += dropped;
}

void CountRecordingFailure() { ++TheCounters().recording_failures; }
int64_t RecordingFailures() { return TheCounters().recording_failures; }

void CountTickThreadCpu() {
  thread_local double counted_seconds = 0;
  const double seconds = SecondsOnClock(CLOCK_THREAD_CPUTIME_ID);
  const std::lock_guard lock(TheCounters().mutex);
  TheCounters().match_thread_cpu_seconds += seconds - std::exchange(counted_seconds, seconds);
}

void CountPoolCpu(Executor& pool) {
  // No job ends until all have begun, so each worker gets one.
  std::latch all_begun(pool.workers());
  pool.Run(pool.workers(), [&](int /*job*/, int worker) {
    all_begun.arrive_and_wait();
    clockid_t clock{};
    const bool is_caller = worker == 0;
    if (is_caller || pthread_getcpuclockid(pthread_self(), &clock) != 0) return;
    const std::lock_guard lock(TheCounters().mutex);
    TheCounters().pool_clocks.push_back(clock);
  });
}

PhaseClock::PhaseClock() : first_cpu_seconds_(SecondsOnClock(CLOCK_THREAD_CPUTIME_ID)) {}

void PhaseClock::OnDone() {
  OnPhase("");
  const double seconds = SecondsOnClock(CLOCK_THREAD_CPUTIME_ID) - first_cpu_seconds_;
  const std::lock_guard lock(TheCounters().mutex);
  TheCounters().step_cpu_seconds += seconds;
}

void PhaseClock::OnPhase(std::string_view name) {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(began_, now);
  const std::string_view ended = std::exchange(phase_, name);
  if (ended.empty()) return;
  const std::lock_guard lock(TheCounters().mutex);
  TheCounters().phase_seconds[ended] += elapsed.count();
}

std::string MetricsText(const Census& census) {
  Exposition out;
  ExposeTicks(TheCounters(), out);
  out.Gauge("enfilade_matches", "Matches that have not failed.", census.matches);
  out.Gauge("enfilade_soldiers", "Living characters in all matches.", census.soldiers);
  out.Gauge("enfilade_connections", "TCP connections on both ports.", census.connections);
  ExposeClients(TheCounters(), out);
  out.Counter("enfilade_recording_failures_total", "Recordings that stopped on an error.",
              TheCounters().recording_failures);
  out.Counter("process_cpu_seconds_total", "User and system CPU time.",
              SecondsOnClock(CLOCK_PROCESS_CPUTIME_ID));
  out.Gauge("process_resident_memory_bytes", "Resident memory.", ResidentBytes());
  return out.Text();
}

}  // namespace enfilade
