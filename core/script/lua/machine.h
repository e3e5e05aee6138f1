// One Lua state with one script loaded, in which no call can leave anything behind.
#pragma once

#include <clocale>
#include <string>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "core/defs/rules/mission_rules.h"
#include "core/script/lua/context.h"
#include "core/script/lua/fingerprint.h"

namespace enfilade {

class Machine {
 public:
  Machine() : lua_(NewLimitedState(context_)) {}
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  // Reads the functions without running them, for names that do not exist and for changes to what
  // is not saved.
  std::vector<std::string> FindFaults() const;
  // An error if the last call changed anything but the table that is saved.
  absl::Status CheckUnchanged();

 protected:
  // `add_names` gets the globals on top of the stack. `inspect` runs after the script's top level.
  absl::Status Load(const ScriptSource& source, absl::FunctionRef<void()> add_names,
                    absl::FunctionRef<void()> inspect);
  // Every use of Lua goes through here, as any can raise an error. Errors begin "FILE:LINE: ".
  absl::Status Protected(absl::FunctionRef<void()> work);
  void RunLimited(int arguments, int results = 1);
  void PushGlobals();
  int LineOfFunction();  // The first line of the function on top of the stack.

  // NOLINTBEGIN(*-non-private-member-variables-in-classes)
  ScriptContext context_;
  lua_State* lua_;
  Checksum checksum_;
  int function_line_ = 1;  // The first line of the last function that was called.
                           // NOLINTEND(*-non-private-member-variables-in-classes)

 private:
  std::string LocatedError() const;
  void PushEnvironment();

  locale_t locale_ = newlocale(LC_ALL_MASK, "C", nullptr);
  std::string bytecode_;
  std::vector<std::string> globals_;
  Fingerprint fingerprint_;
};

}  // namespace enfilade
