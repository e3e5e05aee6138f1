// The Control service, whatever carries it: control_service.proto says what each call does. Calls
// may come from any thread and may take long, so a transport makes them where it can afford to
// wait.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/system/executor.h"
#include "core/io/stored/stored_model.h"
#include "enfilade/v1/control_service.pb.h"
#include "server/host/pacer.h"
#include "server/host/seats/seat_table.h"
#include "server/replication/interest.h"

namespace enfilade {

class FrameListener;
class HostedMatch;
class MatchRegistry;
class Recording;
class MatchSource;
struct State;

inline constexpr int kDefaultMaxMatches = 64;

// A scenario has only a model, a save also a start, and a recording neither.
struct MatchContent {
  std::shared_ptr<const Model> model;
  Provenance provenance;
  std::vector<std::string> warnings;
  std::shared_ptr<const State> start;
  std::shared_ptr<const Recording> recording;
  std::string record_path;  // Where to record it, if the request does not say.
};

struct ControlOptions {
  int max_matches = kDefaultMaxMatches;
  std::string content_folder = ".";      // Where saves and recordings are written.
  int max_players = kDefaultMaxPlayers;  // In each match.
  // If set, each match calls it on its own thread, for every round that is played to its end.
  std::function<void(const v1::Results&)> on_results;
  int row_bytes_per_second = kDefaultRowBytesPerSecond;  // For each player.
  // Stepped matches get no thread. Calls on one must then take turns, and it can have no clients.
  bool steps_on_callers_thread = false;
};

absl::Status CheckMatchId(const std::string& id);

// Reads and bakes what a request names, on the caller's thread. Several may run at once.
using ContentLoader = std::function<absl::StatusOr<MatchContent>(const v1::CreateMatchRequest&)>;

class Control {
 public:
  // `registry`, `executor` and `listener` must outlive the Control.
  Control(MatchRegistry& registry, Executor& executor, FrameListener& listener,
          ContentLoader loader, ControlOptions options = {});
  ~Control();

  absl::StatusOr<v1::CreateMatchResponse> CreateMatch(const v1::CreateMatchRequest& request);
  absl::StatusOr<v1::ListMatchesResponse> ListMatches(const v1::ListMatchesRequest& request);
  absl::StatusOr<v1::SetPaceResponse> SetPace(const v1::SetPaceRequest& request);
  // A long step gives up once `is_abandoned`, which may be empty, says that its caller has gone.
  absl::StatusOr<v1::StepMatchResponse> StepMatch(const v1::StepMatchRequest& request,
                                                  const std::function<bool()>& is_abandoned = {});
  absl::StatusOr<v1::SendCommandsResponse> SendCommands(const v1::SendCommandsRequest& request);
  absl::StatusOr<v1::GetStateResponse> GetState(const v1::GetStateRequest& request);
  absl::StatusOr<v1::ExplainResponse> Explain(const v1::ExplainRequest& request);
  absl::StatusOr<v1::StartRoundResponse> StartRound(const v1::StartRoundRequest& request);
  absl::StatusOr<v1::EndMatchResponse> EndMatch(const v1::EndMatchRequest& request);

  absl::StatusOr<v1::SaveMatchResponse> SaveMatch(const v1::SaveMatchRequest& request);
  absl::StatusOr<v1::BranchMatchResponse> BranchMatch(const v1::BranchMatchRequest& request);
  absl::StatusOr<v1::GetTimelineResponse> GetTimeline(const v1::GetTimelineRequest& request);
  absl::StatusOr<v1::SeekMatchResponse> SeekMatch(const v1::SeekMatchRequest& request);

  absl::StatusOr<v1::KickPlayerResponse> KickPlayer(const v1::KickPlayerRequest& request);
  absl::StatusOr<v1::GetResultsResponse> GetResults(const v1::GetResultsRequest& request);

  absl::StatusOr<std::shared_ptr<HostedMatch>> Find(const std::string& id);

  // CreateMatch, with content from elsewhere than the loader.
  absl::StatusOr<v1::CreateMatchResponse> Host(const v1::CreateMatchRequest& request,
                                               const ContentLoader& loader);

  // Gives a running match new definitions. If it cannot take them, it is started again and its
  // clients are told to reconnect. Returns the change that it could not take, or "".
  absl::StatusOr<std::string> Update(const v1::CreateMatchRequest& request,
                                     const MatchContent& content);

  // Ends every match and refuses new ones. Returns the sum of their counts.
  PaceCounts Stop(const absl::Status& why);

 private:
  absl::Status Close(const std::shared_ptr<HostedMatch>& hosted, const absl::Status& why);
  absl::StatusOr<std::string> Reserve(const std::string& wanted_id);
  absl::StatusOr<v1::CreateMatchResponse> Open(const std::string& id,
                                               const v1::CreateMatchRequest& request,
                                               const ContentLoader& loader);
  absl::StatusOr<std::shared_ptr<MatchSource>> MakeShow(const std::string& id,
                                                        const v1::CreateMatchRequest& request,
                                                        MatchContent content);
  absl::StatusOr<std::string> PathToWrite(const std::string& name,
                                          const std::string& extension) const;
  absl::StatusOr<std::shared_ptr<const Model>> Shared(std::shared_ptr<const Model> model);
  std::vector<std::shared_ptr<HostedMatch>> All();

  MatchRegistry& registry_;
  Executor& executor_;
  FrameListener& listener_;
  const ContentLoader loader_;
  const ControlOptions options_;

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<HostedMatch>> matches_;  // Null while one is loading.
  uint64_t ids_issued_ = 0;
  absl::Status ending_;
};

}  // namespace enfilade
