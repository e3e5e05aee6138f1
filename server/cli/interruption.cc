#include "server/cli/interruption.h"

#include <atomic>
#include <csignal>

namespace enfilade {
namespace {

std::atomic<int> interruption = 0;

}  // namespace

void NoteInterruptions() {
  // Without SA_RESTART, so that a write to a pipe that nobody reads gives up.
  struct sigaction action{};
  action.sa_handler = [](int number) { interruption = number; };
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup it is ignored already, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

int Interruption() { return interruption; }

}  // namespace enfilade
