// The calls that take one request, by the path that gRPC also knows them under.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <google/protobuf/message.h>

#include "core/base/status.h"
#include "server/web/wire_format.h"

namespace enfilade {

class MatchRegistry;

// Takes each message of a reply in turn, and returns whether the client wants more.
using ReplySink = absl::FunctionRef<bool(const google::protobuf::Message&)>;

struct Call {
  bool in_parts = false;
  // It may block, and may run on several threads at once. It fails before it replies or not at all.
  std::function<absl::Status(const std::string& body, WireFormat, ReplySink)> answer;
};

class CallTable {
 public:
  // `answer` takes a Request and returns a StatusOr of the response.
  template <typename Request, typename Answer>
  void Add(const std::string& path, Answer answer) {
    AddInParts<Request>(path, [answer](const Request& request, ReplySink reply) {
      const auto response = answer(request);
      if (response.ok()) reply(*response);
      return response.status();
    });
    calls_[path].in_parts = false;
  }

  // `answer` takes a Request and a ReplySink, and returns a Status.
  template <typename Request, typename Answer>
  void AddInParts(const std::string& path, Answer answer) {
    calls_[path] = {true, [answer](const std::string& body, WireFormat format, ReplySink reply) {
                      Request request;
                      if (!body.empty()) RETURN_IF_ERROR(DecodeMessage(body, format, request));
                      return answer(request, reply);
                    }};
  }

  absl::StatusOr<const Call*> Find(const std::string& path) const;

 private:
  std::map<std::string, Call> calls_;
};

// `registry` must outlive the table.
void AddMatchCalls(const MatchRegistry& registry, CallTable& table);

}  // namespace enfilade
