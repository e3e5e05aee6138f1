#include "server/library/local_host.h"

#include <algorithm>
#include <utility>

#include <google/protobuf/stubs/logging.h>

#include "core/api/match.h"
#include "core/defs/schema/faults.h"
#include "server/host/hosted_match.h"
#include "server/host/match_content.h"
#include "server/host/matches/live_match.h"

namespace enfilade {
namespace {

constexpr int kMostLocalMatches = 65'536;

ContentFolder ContentFolderOf(const enfilade_options& options) {
  return {options.content_folder != nullptr ? options.content_folder : ""};
}

bool IsEndlessStream(const std::string& method) {
  const auto* found =
      v1::GetMatchRequest::descriptor()->file()->service(0)->FindMethodByName(method);
  return found != nullptr && found->server_streaming();
}

}  // namespace

LocalHost::LocalHost(const enfilade_options& options)
    : pool_(static_cast<int>(options.threads)),
      control_(registry_, pool_, no_clients_,
               NetworkContentLoader(ContentFolderOf(options), DefaultCacheDir()),
               {.max_matches = kMostLocalMatches,
                .content_folder = options.content_folder != nullptr ? options.content_folder : ".",
                .steps_on_callers_thread = true}),
      calls_(MakeCallTable(registry_, control_)),
      steppers_(pool_.workers()) {}

absl::Status LocalHost::Call(const std::string& method, const std::string& request,
                             WireFormat format, std::string& reply) {
  const absl::StatusOr<const enfilade::Call*> call = calls_.FindMethod(method);
  if (!call.ok() && IsEndlessStream(method)) {
    return absl::UnimplementedError(method +
                                    " is a stream, which needs a server; here, send commands "
                                    "with StepMatch, and read its snapshot");
  }
  RETURN_IF_ERROR(call.status());
  CatchUp();

  const google::protobuf::LogSilencer silencer;  // It would complain of text that is not UTF-8.
  std::unique_ptr<google::protobuf::Message> whole;
  const auto take = [&](const google::protobuf::Message& message) {
    if ((*call)->replies == Replies::kOnce) {
      reply = EncodeMessage(message, format);
    } else {
      if (whole == nullptr) whole.reset(message.New());
      whole->MergeFrom(message);
    }
    return true;
  };
  RETURN_IF_ERROR((*call)->answer(request, format, {.reply = take}));
  if (whole != nullptr) reply = EncodeMessage(*whole, format);
  return absl::OkStatus();
}

void LocalHost::CatchUp() {
  agents_matches_.clear();  // Or it would keep an ended match in memory.
  for (const std::shared_ptr<HostedMatch>& hosted : std::exchange(behind_, {})) {
    const auto catch_up = [](LiveMatch& match) {
      match.CatchUp(Clock::now());
      return absl::OkStatus();
    };
    hosted->WithSteppedMatch(catch_up).IgnoreError();  // A match that has failed says so itself.
  }
}

absl::StatusOr<std::shared_ptr<HostedMatch>> LocalHost::FindToAdvance(const char* match_id) {
  ASSIGN_OR_RETURN(std::shared_ptr<HostedMatch> hosted, control_.Find(id_.assign(match_id)));
  behind_.insert(hosted);
  return hosted;
}

absl::Status LocalHost::Step(const char* match_id, std::span<const enfilade_puppet> puppets,
                             enfilade_frame& frame) {
  ASSIGN_OR_RETURN(const std::shared_ptr<HostedMatch> hosted, FindToAdvance(match_id));
  return hosted->WithSteppedMatch([&](LiveMatch& match) -> absl::Status {
    const bool runs = !match.RoundIsOver();
    if (runs) {
      ASSIGN_OR_RETURN(const auto commands, puppets_.Make(match.simulation(), puppets));
      match.AdvanceUnwatched(commands, pool_);
    }
    frame = arrays_.Fill(match.simulation());
    if (!runs) frame.event_count = 0;  // The last tick's have been given already.
    return absl::OkStatus();
  });
}

absl::Status LocalHost::DescribeEvent(const char* match_id, size_t index, std::string& json) {
  ASSIGN_OR_RETURN(const std::shared_ptr<HostedMatch> hosted, control_.Find(match_id));
  return hosted->WithSteppedMatch([&](LiveMatch& match) {
    const std::vector<Event>& events = match.simulation().state().events;
    if (index >= events.size()) {
      return absl::OutOfRangeError(
          absl::StrFormat("index is %d, and the last tick had %d events", index, events.size()));
    }
    json = EncodeMessage(match.simulation().Describe(events[index]), WireFormat::kJson);
    return absl::OkStatus();
  });
}

absl::Status LocalHost::FindAgentsMatches(std::span<const enfilade_agent> agents) {
  agents_matches_.clear();
  sorted_matches_.clear();
  for (const enfilade_agent& agent : agents) {
    if (agent.match_id == nullptr || agent.name == nullptr || agent.faction == nullptr) {
      return BadInput("agents[%d]: its match_id, name or faction is a null pointer",
                      agents_matches_.size());
    }
    ASSIGN_OR_RETURN(std::shared_ptr<HostedMatch> hosted, FindToAdvance(agent.match_id));
    sorted_matches_.push_back(hosted.get());
    agents_matches_.push_back({std::move(hosted)});
  }
  std::ranges::sort(sorted_matches_);
  const auto shared = std::ranges::adjacent_find(sorted_matches_);
  if (shared == sorted_matches_.end()) return absl::OkStatus();
  return BadInput("two agents have the match %s, and each needs its own",
                  Quoted((*shared)->source().info().id()));
}

absl::Status LocalHost::StepAgents(std::span<const enfilade_agent> agents,
                                   const enfilade_action* actions, uint32_t ticks,
                                   enfilade_observation* observations, enfilade_outcome* outcomes) {
  if (ticks < 1 || ticks > HostedMatch::kMostTicksInStep)
    return BadInput("ticks is %d, and must be from 1 to %d", ticks, HostedMatch::kMostTicksInStep);
  RETURN_IF_ERROR(FindAgentsMatches(agents));
  const auto where = [&](size_t index) { return absl::StrFormat("agents[%d]", index); };
  for (size_t index = 0; index < agents.size(); ++index) {
    if (!IsFinite(actions[index]))
      return BadInput("%s: its action has a value that is not a finite number", where(index));
  }

  pool_.Run(static_cast<int>(agents.size()), [&](int job, int worker) {
    AgentsMatch& one = agents_matches_[job];
    one.status = one.hosted->WithSteppedMatch([&](LiveMatch& match) {
      return steppers_[worker].Step(match, agents[job], actions[job], ticks, observations[job],
                                    outcomes[job]);
    });
  });
  for (size_t index = 0; index < agents.size(); ++index) {
    if (!agents_matches_[index].status.ok())
      return Within(where(index), agents_matches_[index].status);
  }
  return absl::OkStatus();
}

}  // namespace enfilade
