// What an enfilade_host is: a server's matches and calls, without its network.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "server/host/calls.h"
#include "server/host/control.h"
#include "server/host/matches/frame_listener.h"
#include "server/host/matches/registry.h"
#include "server/library/agent_step.h"
#include "server/library/enfilade.h"
#include "server/library/frame_arrays.h"
#include "server/library/puppet_commands.h"
#include "server/library/rethrowing_pool.h"

namespace enfilade {

// For one thread at a time. enfilade.h says what each call does.
class LocalHost {
 public:
  explicit LocalHost(const enfilade_options& options);

  absl::Status Call(const std::string& method, const std::string& request, WireFormat format,
                    std::string& reply);
  absl::Status Step(const char* match_id, std::span<const enfilade_puppet> puppets,
                    enfilade_frame& frame);
  absl::Status DescribeEvent(const char* match_id, size_t index, std::string& json);
  // The other arrays are as long as `agents`.
  absl::Status StepAgents(std::span<const enfilade_agent> agents, const enfilade_action* actions,
                          uint32_t ticks, enfilade_observation* observations,
                          enfilade_outcome* outcomes);

 private:
  struct NoClients final : FrameListener {
    void Notify() override {}
  };

  struct AgentsMatch {
    std::shared_ptr<HostedMatch> hosted;
    absl::Status status;
  };

  absl::StatusOr<std::shared_ptr<HostedMatch>> FindToAdvance(const char* match_id);
  absl::Status FindAgentsMatches(std::span<const enfilade_agent> agents);
  void CatchUp();

  RethrowingPool pool_;
  NoClients no_clients_;
  MatchRegistry registry_;
  Control control_;
  const CallTable calls_;

  // Those that have been stepped through arrays since the last message, and so have a stale frame.
  std::set<std::shared_ptr<HostedMatch>> behind_;

  // These are kept from call to call for their memory.
  std::string id_;
  PuppetCommands puppets_;
  FrameArrays arrays_;
  std::vector<AgentsMatch> agents_matches_;
  std::vector<const HostedMatch*> sorted_matches_;
  std::vector<AgentStepper> steppers_;  // By worker.
};

}  // namespace enfilade
