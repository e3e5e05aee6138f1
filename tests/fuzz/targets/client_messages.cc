// Each line is one message and is followed by a tick. Its first letter says what it is: a capital
// for JSON, and a small one for protobuf's binary form.

#include <array>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "enfilade/v1/control_service.pb.h"
#include "server/host/matches/level_calls.h"
#include "server/host/matches/live_match.h"
#include "server/host/sessions/session.h"
#include "server/host/wire_format.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/targets/small_match.h"

namespace enfilade {
namespace {

class FuzzedServer {
 public:
  FuzzedServer() { registry_.Add(match_).IgnoreError(); }

  bool Take(char kind, const std::string& bytes) {
    const WireFormat format = absl::ascii_isupper(kind) ? WireFormat::kJson : WireFormat::kBinary;
    const auto decode = [&](auto request, auto handle) {
      return DecodeMessage(bytes, format, request).ok() && handle(request);
    };
    const auto stream = [&](Session& session) {
      return [this, &session](const auto& request) {
        session.Receive(request, now_);
        return !session.ending();
      };
    };
    switch (absl::ascii_tolower(kind)) {
      case 'p':
        return decode(v1::PlayRequest(), stream(sessions_[0]));
      case 'w':
        return decode(v1::WatchRequest(), stream(sessions_[1]));
      case 'a':
        return decode(v1::WatchAcknowledgedRequest(), stream(sessions_[2]));
      case 'u':
        return decode(v1::PuppeteerRequest(), stream(sessions_[3]));
      case 'f':
        return decode(v1::FindPathRequest(), [&](const auto& request) {
          return AnswerFindPath(registry_, Asker(), request).ok();
        });
      case 's':
        return decode(v1::CheckSightRequest(), [&](const auto& request) {
          return AnswerCheckSight(registry_, Asker(), request).ok();
        });
      default:
        return decode(v1::SendCommandsRequest(),
                      [&](const auto& request) { return match_->Queue(request.commands()).ok(); });
    }
  }

  void Tick() {
    now_ += std::chrono::milliseconds(33);
    match_->Advance(executor_, now_);
    for (Session& session : sessions_) {
      while (session.Next(now_)) {
      }
    }
  }

 private:
  SerialExecutor executor_;
  Instant now_;
  std::shared_ptr<LiveMatch> match_ = std::make_shared<LiveMatch>(SmallModel(), MatchOptions());
  MatchRegistry registry_;
  std::array<Session, 4> sessions_ = {
      Session(registry_, "player", now_), Session(registry_, "watcher", now_),
      Session(registry_, "acknowledger", now_), Session(registry_, "puppeteer", now_)};
};

}  // namespace

bool FuzzClientMessages(std::string_view bytes) {
  FuzzedServer server;
  bool all_taken = true;
  const std::string text(bytes);
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    all_taken &= server.Take(line.front(), std::string(line.substr(1)));
    server.Tick();
  }
  server.Tick();
  return all_taken;
}

}  // namespace enfilade
