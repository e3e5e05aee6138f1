#include "server/ops/signals.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <semaphore.h>

#include "server/ops/log.h"

namespace enfilade {
namespace {

// A POSIX semaphore is one of the few things that a signal handler may touch.
sem_t stop_semaphore;
std::atomic<int> stop_signal = 0;

void OnStopSignal(int number) {
  stop_signal = number;
  sem_post(&stop_semaphore);
}

void HandleNextStopSignals() {
  struct sigaction action{};
  action.sa_handler = OnStopSignal;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

}  // namespace

void ExitOnStopSignals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { std::_Exit(0); });
}

void CatchStopSignals() {
  sem_init(&stop_semaphore, 0, 0);
  HandleNextStopSignals();
  // A reader of the log that goes away must not take the match with it.
  std::signal(SIGPIPE, SIG_IGN);
}

std::string_view WaitForStopSignal() {
  while (stop_signal == 0) sem_wait(&stop_semaphore);
  return stop_signal == SIGINT ? "SIGINT" : "SIGTERM";
}

void CatchAnotherStopSignal() {
  stop_signal = 0;
  HandleNextStopSignals();
}

bool HasStopSignal() { return stop_signal != 0; }

void ExitAfter(std::chrono::milliseconds delay, int code) {
  std::thread([delay, code] {
    std::this_thread::sleep_for(delay);
    LogWarning("exiting without waiting for a bake or another long call");
    std::_Exit(code);
  }).detach();
}

}  // namespace enfilade
