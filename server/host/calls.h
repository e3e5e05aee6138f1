// The calls that take one request, by the path that gRPC also knows them under.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include <absl/status/statusor.h>
#include <google/protobuf/message.h>

#include "core/base/status.h"
#include "server/host/matches/level_calls.h"
#include "server/host/wire_format.h"

namespace enfilade {

class Control;
class MatchRegistry;

// The client that is waiting for an answer.
struct Caller {
  // Takes each message of the answer in turn, and returns whether the client wants more.
  std::function<bool(const google::protobuf::Message&)> reply;
  std::function<bool()> has_left;
  Asker asker;

  template <typename Response>
  absl::Status Answer(const absl::StatusOr<Response>& response) const {
    if (response.ok()) reply(*response);
    return response.status();
  }
};

enum class Replies : uint8_t { kOnce, kInParts };

struct Call {
  Replies replies = Replies::kOnce;
  // It may block, and may run on several threads at once. It fails before it replies or not at all.
  std::function<absl::Status(const std::string& body, WireFormat, const Caller&)> answer;
};

class CallTable {
 public:
  // `answer` takes a Request and a Caller, and returns a Status.
  template <typename Request, typename Answer>
  void Add(const std::string& path, Answer answer, Replies replies = Replies::kOnce) {
    calls_[path] = {
        replies,
        [answer](const std::string& body, WireFormat format, const Caller& caller) -> absl::Status {
          Request request;
          if (!body.empty()) RETURN_IF_ERROR(DecodeMessage(body, format, request));
          return answer(request, caller);
        }};
  }

  absl::StatusOr<const Call*> Find(const std::string& path) const;
  // By the last part of its path, such as "StepMatch".
  absl::StatusOr<const Call*> FindMethod(const std::string& name) const;

 private:
  std::map<std::string, Call> calls_;
};

// The calls of MatchService and ControlService. The arguments must outlive the table.
CallTable MakeCallTable(const MatchRegistry& registry, Control& control);

}  // namespace enfilade
