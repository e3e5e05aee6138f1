// One verb of the `enfilade` program. Only main.cc includes the flag parser, which is slow to
// compile; a verb declares its flags through this interface.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <absl/status/statusor.h>

namespace enfilade {

enum class ExitCode : uint8_t { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

// The exit code that a shell reports for a program that this signal ended.
inline ExitCode ExitCodeOfSignal(int number) { return static_cast<ExitCode>(128 + number); }

struct Flag {
  // Such as "--seed". A name without dashes, such as "INPUT", is a positional argument.
  std::string name;
  // A plain variable's value is the default. A bool is a switch, and a vector may be repeated.
  std::variant<bool*, int*, uint32_t*, double*, std::string*, std::optional<int>*,
               std::optional<uint32_t>*, std::optional<double>*, std::optional<std::string>*,
               std::vector<std::string>*>
      variable;
  std::string help;
  std::string value_name;  // For the help, such as "FILE".
  bool required = false;
  double min = 0;  // The bounds apply if `max` is the greater.
  double max = 0;
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;
  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  virtual std::vector<Flag> Flags() = 0;

  // The flags that ENFILADE_* variables and --config may set. It is asked after parsing.
  virtual std::vector<Flag> Settings() { return {}; }

  // An error is printed, and counts as bad input.
  virtual absl::StatusOr<ExitCode> Run() = 0;
};

}  // namespace enfilade
