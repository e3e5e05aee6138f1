// The verbs. Each is one file, NAME_command.cc.
#pragma once

#include <memory>

#include "server/cli/subcommand.h"

namespace enfilade {

std::unique_ptr<Subcommand> MakeServeCommand();
std::unique_ptr<Subcommand> MakeRunCommand();
std::unique_ptr<Subcommand> MakeReplayCommand();
std::unique_ptr<Subcommand> MakeBakeCommand();
std::unique_ptr<Subcommand> MakeQueryCommand();
std::unique_ptr<Subcommand> MakeCheckCommand();
std::unique_ptr<Subcommand> MakeTestCommand();
std::unique_ptr<Subcommand> MakeCompareCommand();
std::unique_ptr<Subcommand> MakeMergeCommand();
std::unique_ptr<Subcommand> MakeTuneCommand();
std::unique_ptr<Subcommand> MakeNewCommand();
std::unique_ptr<Subcommand> MakeListCommand();
std::unique_ptr<Subcommand> MakeHealthCommand();
std::unique_ptr<Subcommand> MakeTicketCommand();

}  // namespace enfilade
