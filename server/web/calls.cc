#include "server/web/calls.h"

#include <vector>

#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "server/host/control.h"
#include "server/host/matches/live_match.h"
#include "server/host/matches/registry.h"

namespace enfilade {
namespace {

// `answer` takes the match that the request names, the Request and the Caller.
template <typename Request, typename Answer>
void AddMatchCall(CallTable& table, const MatchRegistry& registry, const std::string& name,
                  Answer answer, Replies replies = Replies::kOnce) {
  const auto with_match = [&registry, answer](const Request& request,
                                              const Caller& caller) -> absl::Status {
    ASSIGN_OR_RETURN(const auto match, registry.Find(request.match_id()));
    return answer(*match, request, caller);
  };
  table.Add<Request>("/enfilade.v1.MatchService/" + name, with_match, replies);
}

void AddMatchCalls(CallTable& table, const MatchRegistry& registry) {
  AddMatchCall<v1::GetMatchRequest>(
      table, registry, "GetMatch",
      [](MatchSource& source, const auto& /*request*/, const Caller& caller) {
        v1::GetMatchResponse response;
        *response.mutable_match() = source.PresentInfo();
        caller.reply(response);
        return absl::OkStatus();
      });
  AddMatchCall<v1::GetLevelRequest>(
      table, registry, "GetLevel",
      [](MatchSource& source, const auto& /*request*/, const Caller& caller) {
        return AnswerGetLevel(source, caller.asker, caller.reply);
      },
      Replies::kInParts);
  AddMatchCall<v1::FindPathRequest>(
      table, registry, "FindPath",
      [](MatchSource& source, const auto& request, const Caller& caller) -> absl::Status {
        return caller.Answer(AnswerFindPath(source, caller.asker, request));
      });
  AddMatchCall<v1::CheckSightRequest>(
      table, registry, "CheckSight",
      [](MatchSource& source, const auto& request, const Caller& caller) -> absl::Status {
        return caller.Answer(AnswerCheckSight(source, caller.asker, request));
      });
}

void AddControlCalls(CallTable& table, Control& control) {
  const std::string service = "/enfilade.v1.ControlService/";
  const auto add = [&]<typename Request, typename Reply>(const char* name,
                                                         Reply (Control::*method)(const Request&)) {
    table.Add<Request>(service + name,
                       [&control, method](const Request& request, const Caller& caller) {
                         return caller.Answer((control.*method)(request));
                       });
  };
  add("CreateMatch", &Control::CreateMatch);
  add("ListMatches", &Control::ListMatches);
  add("SetPace", &Control::SetPace);
  add("SendCommands", &Control::SendCommands);
  add("GetState", &Control::GetState);
  add("Explain", &Control::Explain);
  add("StartRound", &Control::StartRound);
  add("EndMatch", &Control::EndMatch);
  add("SaveMatch", &Control::SaveMatch);
  add("BranchMatch", &Control::BranchMatch);
  add("GetTimeline", &Control::GetTimeline);
  add("SeekMatch", &Control::SeekMatch);
  table.Add<v1::StepMatchRequest>(
      service + "StepMatch", [&control](const auto& request, const Caller& caller) {
        return caller.Answer(control.StepMatch(request, caller.has_left));
      });
}

}  // namespace

absl::StatusOr<const Call*> CallTable::Find(const std::string& path) const {
  if (const auto found = calls_.find(path); found != calls_.end()) return &found->second;
  std::vector<std::string> paths;
  paths.reserve(calls_.size());
  for (const auto& [known, call] : calls_) paths.push_back(known);
  return absl::NotFoundError("unknown call " + Quoted(path) + Suggestion(path, paths));
}

CallTable MakeCallTable(const MatchRegistry& registry, Control& control) {
  CallTable table;
  AddMatchCalls(table, registry);
  AddControlCalls(table, control);
  return table;
}

}  // namespace enfilade
