#include <iostream>

#include "core/base/status.h"
#include "core/sim/lookup.h"
#include "server/cli/port_flags.h"
#include "server/cli/verbs/subcommands.h"
#include "server/host/control.h"
#include "server/ops/clock.h"

namespace enfilade {
namespace {

class TicketCommand final : public Subcommand {
 public:
  std::string name() const override { return "ticket"; }
  std::string summary() const override { return "Prints a ticket that admits one player"; }

  std::vector<Flag> Flags() override {
    constexpr double kYearSeconds = 365 * 24 * 3600;
    return {{"NAME", &ticket_.name, "The player's name", "", /*required=*/true},
            {"FACTION", &ticket_.faction, "Its side", "", /*required=*/true},
            {"--match-id", &ticket_.match, "The match, as `serve` or CreateMatch named it", "ID"},
            {"--seconds", &seconds_, "How long it is good for", "SECONDS", false, 1, kYearSeconds},
            {"--subject", &ticket_.subject, "Your own id for the player, for the results", "TEXT"},
            TicketKeyFlag(&key_path_)};
  }

  // So that, in a server's environment, it makes tickets for that server.
  std::vector<Flag> Settings() override {
    std::vector<Flag> flags = Flags();
    std::erase_if(flags, [](const Flag& flag) {
      return flag.name != "--match-id" && flag.name != "--ticket-key-file";
    });
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    RETURN_IF_ERROR(Within("NAME", CheckSpelling(ticket_.name)));
    RETURN_IF_ERROR(Within("FACTION", CheckSpelling(ticket_.faction)));
    if (ticket_.match.empty()) return BadInput("--match-id: it cannot be empty");
    RETURN_IF_ERROR(Within("--match-id", CheckMatchId(ticket_.match)));
    ASSIGN_OR_RETURN(const std::optional<TicketKey> key, TicketKey::Load(key_path_));
    if (!key)
      return BadInput("a ticket needs a key: give --ticket-key-file or ENFILADE_TICKET_KEY");
    ticket_.expires = UnixSeconds() + seconds_;
    ASSIGN_OR_RETURN(const std::string token, key->Sign(ticket_));
    std::cout << token << '\n';
    return ExitCode::kSuccess;
  }

 private:
  Ticket ticket_{.match = "default"};
  int seconds_ = 3600;
  std::optional<std::string> key_path_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeTicketCommand() { return std::make_unique<TicketCommand>(); }

}  // namespace enfilade
