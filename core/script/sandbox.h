// Runs a script's functions. Nothing lasts in it from one call to the next: the `state` table comes
// and goes as bytes. So a new Sandbox for the same script behaves exactly as an old one.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/defs/rules/mission_rules.h"
#include "core/script/host.h"
#include "core/script/lua/limits.h"

namespace google::protobuf {
class Message;
}

namespace enfilade {

// What a script defines. Each list is sorted.
struct ScriptOutline {
  std::vector<std::string> handlers;
  std::vector<std::string> timers;
  std::vector<std::string> conditions;
  std::string first_state;  // The `state` table as loading left it.
};

struct ScriptCall {
  const char* table = "on";  // Or "timer" or "condition".
  std::string function;
  // The arguments: the actor, if there is one, and then each field of the message, if there is one.
  // A Struct is one argument.
  const std::string* actor = nullptr;
  const google::protobuf::Message* fields = nullptr;
};

class Sandbox {
 public:
  // Runs the script's top level. Every error here and below begins "FILE:LINE: ".
  static absl::StatusOr<std::unique_ptr<Sandbox>> Load(const ScriptSource& source);

  ~Sandbox();

  const ScriptOutline& outline() const { return outline_; }

  // Returns whether the function's result was true. After an error, what it did before that stands,
  // except that a call which reaches a limit leaves `state` as it found it.
  absl::StatusOr<bool> Call(const ScriptCall& call, ScriptHost& host, std::string& state);

  // The last call's instructions, plus a charge for the work of setting it up and checking it.
  int64_t instructions() const { return instructions_; }
  bool reached_limit() const { return reached_limit_; }

  // Reads the functions without running them, for names that do not exist and for state that is
  // kept outside `state`.
  std::vector<std::string> FindFaults() const;

 private:
  class MissionMachine;

  explicit Sandbox(ScriptSource source);

  ScriptSource source_;
  ScriptOutline outline_;
  std::unique_ptr<MissionMachine> machine_;
  int64_t instructions_ = 0;
  bool reached_limit_ = false;
};

// The kinds of event that a script can handle.
std::vector<std::string> HandlerNames();

}  // namespace enfilade
