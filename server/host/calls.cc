#include "server/host/calls.h"

#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"
#include "server/host/control.h"

namespace enfilade {
namespace {

void AddMatchCalls(CallTable& table, const MatchRegistry& registry) {
  const std::string service = "/enfilade.v1.MatchService/";
  table.Add<v1::GetMatchRequest>(
      service + "GetMatch", [&registry](const auto& request, const Caller& caller) {
        return caller.Answer(AnswerGetMatch(registry, caller.asker, request));
      });
  const auto get_level = [&registry](const auto& request, const Caller& caller) {
    return AnswerGetLevel(registry, caller.asker, request, caller.reply);
  };
  table.Add<v1::GetLevelRequest>(service + "GetLevel", get_level, Replies::kInParts);
  table.Add<v1::FindPathRequest>(
      service + "FindPath", [&registry](const auto& request, const Caller& caller) {
        return caller.Answer(AnswerFindPath(registry, caller.asker, request));
      });
  table.Add<v1::CheckSightRequest>(
      service + "CheckSight", [&registry](const auto& request, const Caller& caller) {
        return caller.Answer(AnswerCheckSight(registry, caller.asker, request));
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
  add("KickPlayer", &Control::KickPlayer);
  add("GetResults", &Control::GetResults);
  table.Add<v1::StepMatchRequest>(
      service + "StepMatch", [&control](const auto& request, const Caller& caller) {
        return caller.Answer(control.StepMatch(request, caller.has_left));
      });
}

}  // namespace

absl::StatusOr<const Call*> CallTable::Find(const std::string& path) const {
  if (const auto found = calls_.find(path); found != calls_.end()) return &found->second;
  return absl::NotFoundError("unknown call " + Quoted(path) + Suggestion(path, KeysOf(calls_)));
}

absl::StatusOr<const Call*> CallTable::FindMethod(const std::string& name) const {
  std::vector<std::string> names;
  for (const auto& [path, call] : calls_) {
    if (names.emplace_back(path.substr(path.rfind('/') + 1)) == name) return &call;
  }
  return absl::UnimplementedError("unknown method " + Quoted(name) + Suggestion(name, names));
}

CallTable MakeCallTable(const MatchRegistry& registry, Control& control) {
  CallTable table;
  AddMatchCalls(table, registry);
  AddControlCalls(table, control);
  return table;
}

}  // namespace enfilade
