#include "server/host/control.h"

#include <algorithm>
#include <exception>
#include <filesystem>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "core/api/match.h"
#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/defs/schema/faults.h"
#include "core/sim/model.h"
#include "server/host/hosted_match.h"
#include "server/host/matches/frame_listener.h"
#include "server/host/matches/live_match.h"
#include "server/host/matches/playback.h"
#include "server/host/matches/registry.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"

namespace enfilade {

absl::Status CheckMatchId(const std::string& id) {
  constexpr size_t kLongestId = 64;
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '-' || letter == '_' || letter == '.';
  };
  if (id.size() <= kLongestId && std::ranges::all_of(id, is_plain)) return absl::OkStatus();
  return BadInput("a match_id has at most %d letters, digits, '-', '_' or '.'", kLongestId);
}

namespace {

absl::Status CheckCreation(const v1::CreateMatchRequest& request) {
  RETURN_IF_ERROR(CheckMatchId(request.match_id()));
  if (request.input().empty() && request.scenario_yaml().empty()) {
    return BadInput("a match needs an input or a scenario_yaml");
  }
  if (request.stepped() && (request.paused() || request.has_speed())) {
    return BadInput("paused and speed are for a real-time match, and this one is stepped");
  }
  return request.has_speed() ? CheckSpeed(request.speed()) : absl::OkStatus();
}

// Running out of memory in one call must not take the other matches with it.
template <typename Call>
auto Contained(Call call) -> decltype(call()) {
  try {
    return call();
  } catch (const std::exception& failure) {
    LogError(absl::StrCat("a call failed: ", failure.what()));
    return absl::InternalError(failure.what());
  }
}

}  // namespace

Control::Control(MatchRegistry& registry, Executor& executor, FrameListener& listener,
                 ContentLoader loader, ControlOptions options)
    : registry_(registry),
      executor_(executor),
      listener_(listener),
      loader_(std::move(loader)),
      options_(std::move(options)) {}

Control::~Control() { Stop(absl::UnavailableError("the server is shutting down")); }

absl::StatusOr<v1::CreateMatchResponse> Control::CreateMatch(
    const v1::CreateMatchRequest& request) {
  return Host(request, loader_);
}

absl::StatusOr<v1::CreateMatchResponse> Control::Host(const v1::CreateMatchRequest& request,
                                                      const ContentLoader& loader) {
  RETURN_IF_ERROR(CheckCreation(request));
  ASSIGN_OR_RETURN(const std::string id, Reserve(request.match_id()));
  auto response = Contained([&] { return Open(id, request, loader); });
  if (!response.ok()) {
    const std::lock_guard lock(mutex_);
    matches_.erase(id);
  }
  return response;
}

// Reserves an id before the bake, so that the cap on matches also bounds the bakes at once.
absl::StatusOr<std::string> Control::Reserve(const std::string& wanted_id) {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(ending_);
  if (matches_.contains(wanted_id)) {
    return absl::AlreadyExistsError("there is already a match " + Quoted(wanted_id));
  }
  if (std::ssize(matches_) >= options_.max_matches) {
    CountRefusal(Refusal::kMatches);
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the server has %d matches, which is its limit; end one, or raise --max-matches",
        options_.max_matches));
  }
  std::string id = wanted_id;
  while (id.empty() || matches_.contains(id)) id = absl::StrCat("match-", ++ids_issued_);
  matches_[id] = nullptr;
  return id;
}

absl::StatusOr<v1::CreateMatchResponse> Control::Open(const std::string& id,
                                                      const v1::CreateMatchRequest& request,
                                                      const ContentLoader& loader) {
  ASSIGN_OR_RETURN(const MatchContent content, loader(request));
  ASSIGN_OR_RETURN(const std::shared_ptr<MatchSource> source, MakeShow(id, request, content));
  const Pace pace{request.stepped(), request.paused(), request.has_speed() ? request.speed() : 1,
                  request.stepped() && options_.steps_on_callers_thread};
  const auto hosted =
      std::make_shared<HostedMatch>(source, request.input(), executor_, listener_, pace);

  v1::CreateMatchResponse response;
  *response.mutable_summary() = hosted->Summary();
  response.mutable_warnings()->Add(content.warnings.begin(), content.warnings.end());
  if (const std::string& file = response.summary().record();
      !request.record().empty() && file != request.record())
    response.add_warnings(request.record() + " exists already, so the match is recorded in " +
                          file);
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(ending_);
  RETURN_IF_ERROR(registry_.Add(source));
  matches_[id] = hosted;
  LogInfo(absl::StrFormat("match %s began, %s", id, pace.stepped ? "stepped" : "in real time"));
  return response;
}

absl::StatusOr<std::shared_ptr<MatchSource>> Control::MakeShow(
    const std::string& id, const v1::CreateMatchRequest& request, MatchContent content) {
  if (request.has_seed() && (content.recording || content.start))
    return BadInput("a save or a recording has its own seed");
  if (content.recording) {
    if (!request.record().empty() || !content.record_path.empty())
      return BadInput("a recording cannot be recorded");
    return Playback::Open(id, std::move(content.recording));
  }
  if (!request.record().empty()) {
    ASSIGN_OR_RETURN(content.record_path, PathToWrite(request.record(), ".rec"));
  }
  ASSIGN_OR_RETURN(std::shared_ptr<const Model> model, Shared(std::move(content.model)));
  const MatchOptions options{.id = id,
                             .seed = request.has_seed() ? request.seed() : 1,
                             .max_players = options_.max_players,
                             .row_bytes_per_second = options_.row_bytes_per_second,
                             .provenance = content.provenance,
                             .on_results = options_.on_results};
  auto match = std::make_shared<LiveMatch>(std::move(model), options, content.start.get());
  if (!content.record_path.empty()) RETURN_IF_ERROR(match->Record(content.record_path));
  return match;
}

// A client names a file, and never a path.
absl::StatusOr<std::string> Control::PathToWrite(const std::string& name,
                                                 const std::string& extension) const {
  const std::filesystem::path path = std::filesystem::path(options_.content_folder) / name;
  if (!name.ends_with(extension) || name.starts_with('.') || !CheckMatchId(name).ok())
    return BadInput("%s must be at most 64 letters, digits, '-' and '_', and end in %s",
                    Quoted(name), extension);
  std::error_code ignored;
  if (std::filesystem::is_symlink(path, ignored))
    return absl::PermissionDeniedError(name + " is a link, and will not be written through");
  return path.string();
}

// Files are read for every match, so that an edit is seen. What is then found to be in use already
// is shared: the whole Model, or else its level.
absl::StatusOr<std::shared_ptr<const Model>> Control::Shared(std::shared_ptr<const Model> model) {
  std::shared_ptr<const Level> level = model->level;
  for (const std::shared_ptr<HostedMatch>& hosted : All()) {
    const absl::StatusOr<LiveMatch*> live = hosted->source().Live("sharing");
    if (!live.ok()) continue;
    const std::shared_ptr<const Model>& in_use = (*live)->shared_model();
    if (in_use->hash == model->hash) return in_use;
    if (in_use->level->hash() == level->hash()) level = in_use->level;
  }
  if (level == model->level) return model;
  return BuildModel(model->rules, std::move(level));
}

std::vector<std::shared_ptr<HostedMatch>> Control::All() {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<HostedMatch>> all;
  for (const auto& [id, hosted] : matches_) {
    if (hosted != nullptr) all.push_back(hosted);
  }
  return all;
}

absl::StatusOr<std::shared_ptr<HostedMatch>> Control::Find(const std::string& id) {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(ending_);
  ASSIGN_OR_RETURN(const std::shared_ptr<MatchSource> match, registry_.Find(id));
  const auto found = matches_.find(match->info().id());
  if (found != matches_.end() && found->second != nullptr) return found->second;
  return absl::FailedPreconditionError("match " + match->info().id() + " cannot be directed");
}

absl::StatusOr<v1::ListMatchesResponse> Control::ListMatches(
    const v1::ListMatchesRequest& /*request*/) {
  v1::ListMatchesResponse response;
  for (const auto& hosted : All()) *response.add_matches() = hosted->Summary();
  response.set_max_matches(options_.max_matches);
  return response;
}

absl::StatusOr<v1::SetPaceResponse> Control::SetPace(const v1::SetPaceRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->SetPace(request);
}

absl::StatusOr<v1::StepMatchResponse> Control::StepMatch(
    const v1::StepMatchRequest& request, const std::function<bool()>& is_abandoned) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->Step(request, is_abandoned);
}

absl::StatusOr<v1::SendCommandsResponse> Control::SendCommands(
    const v1::SendCommandsRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->SendCommands(request);
}

absl::StatusOr<v1::GetStateResponse> Control::GetState(const v1::GetStateRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->GetState(request);
}

absl::StatusOr<v1::ExplainResponse> Control::Explain(const v1::ExplainRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return Contained([&] { return hosted->Explain(request); });
}

absl::StatusOr<v1::StartRoundResponse> Control::StartRound(const v1::StartRoundRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->StartRound(request);
}

absl::StatusOr<v1::SaveMatchResponse> Control::SaveMatch(const v1::SaveMatchRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  ASSIGN_OR_RETURN(const std::string path, PathToWrite(request.file(), ".save"));
  return Contained([&]() -> absl::StatusOr<v1::SaveMatchResponse> {
    ASSIGN_OR_RETURN(Checkpoint moment,
                     hosted->CheckpointAt(request.has_at() ? &request.at() : nullptr));
    const Match match(std::move(moment));
    const IfTaken if_taken = request.overwrite() ? IfTaken::kReplace : IfTaken::kNextName;
    ASSIGN_OR_RETURN(const std::filesystem::path written,
                     match.Save(path, if_taken, hosted->source().provenance()));
    v1::SaveMatchResponse response;
    response.set_file(written.filename());
    response.set_tick(match.state().tick);
    response.set_hash(HashText(HashState(match.state())));
    return response;
  });
}

absl::StatusOr<v1::BranchMatchResponse> Control::BranchMatch(
    const v1::BranchMatchRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  const Provenance provenance = hosted->source().provenance();
  v1::CreateMatchRequest creation;
  creation.set_match_id(request.branch_id());
  creation.set_input("a branch of " + hosted->source().info().id());
  creation.set_stepped(request.stepped());
  creation.set_paused(request.paused());
  const auto load = [&](const v1::CreateMatchRequest&) -> absl::StatusOr<MatchContent> {
    ASSIGN_OR_RETURN(Checkpoint moment,
                     hosted->CheckpointAt(request.has_at() ? &request.at() : nullptr));
    RETURN_IF_ERROR(
        PatchCheckpoint(std::vector(request.sets().begin(), request.sets().end()), moment));
    return MatchContent{.model = moment.model,
                        .provenance = provenance,
                        .start = std::make_shared<State>(std::move(moment.state))};
  };
  ASSIGN_OR_RETURN(const v1::CreateMatchResponse created, Host(creation, load));
  v1::BranchMatchResponse response;
  *response.mutable_summary() = created.summary();
  return response;
}

absl::StatusOr<v1::GetTimelineResponse> Control::GetTimeline(
    const v1::GetTimelineRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  ASSIGN_OR_RETURN(const Playback* playback, hosted->source().Recorded("a timeline"));
  v1::GetTimelineResponse response;
  *response.mutable_timeline() = playback->timeline();
  return response;
}

absl::StatusOr<v1::SeekMatchResponse> Control::SeekMatch(const v1::SeekMatchRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  return hosted->Seek(request);
}

absl::StatusOr<v1::KickPlayerResponse> Control::KickPlayer(const v1::KickPlayerRequest& request) {
  constexpr size_t kLongestReasonBytes = 256;
  if (request.reason().size() > kLongestReasonBytes)
    return BadInput("reason has over %d bytes", kLongestReasonBytes);
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  ASSIGN_OR_RETURN(LiveMatch* const match, hosted->source().Live("kicking"));
  const Instant barred_until = request.has_bar_seconds()
                                   ? Clock::now() + std::chrono::seconds(request.bar_seconds())
                                   : Instant::max();
  RETURN_IF_ERROR(match->seat_table().Kick(request.name(), request.reason(), barred_until));
  LogInfo("match " + match->info().id() + ": " + Quoted(request.name()) + " was kicked");
  listener_.Notify();  // A halted match has no tick to wake the player's stream.
  return v1::KickPlayerResponse();
}

absl::StatusOr<v1::GetResultsResponse> Control::GetResults(const v1::GetResultsRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  ASSIGN_OR_RETURN(const LiveMatch* match, hosted->source().Live("GetResults"));
  v1::GetResultsResponse response;
  for (v1::Results& results : match->RecentResults()) *response.add_results() = std::move(results);
  return response;
}

absl::Status Control::Close(const std::shared_ptr<HostedMatch>& hosted, const absl::Status& why) {
  const std::string& id = hosted->source().info().id();
  {
    const std::lock_guard lock(mutex_);
    const auto found = matches_.find(id);
    if (found == matches_.end() || found->second != hosted) return why;  // Already removed.
    matches_.erase(found);
    registry_.Remove(id);
  }
  hosted->Stop(why);
  LogInfo(MessageOf(why));
  return absl::OkStatus();
}

absl::StatusOr<v1::EndMatchResponse> Control::EndMatch(const v1::EndMatchRequest& request) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  RETURN_IF_ERROR(
      Close(hosted, absl::AbortedError("match " + hosted->source().info().id() + " was ended")));
  v1::EndMatchResponse response;
  *response.mutable_summary() = hosted->Summary();
  return response;
}

absl::StatusOr<std::string> Control::Update(const v1::CreateMatchRequest& request,
                                            const MatchContent& content) {
  ASSIGN_OR_RETURN(const auto hosted, Find(request.match_id()));
  absl::Status retuned = hosted->Retune(content.model);
  if (retuned.ok()) return "";
  if (!absl::IsFailedPrecondition(retuned)) return retuned;
  RETURN_IF_ERROR(
      Close(hosted, absl::UnavailableError("match " + request.match_id() + " is starting again")));
  RETURN_IF_ERROR(Host(request, [&](const v1::CreateMatchRequest&) { return content; }).status());
  return MessageOf(retuned);
}

PaceCounts Control::Stop(const absl::Status& why) {
  std::map<std::string, std::shared_ptr<HostedMatch>> stopping;
  {
    const std::lock_guard lock(mutex_);
    ending_.Update(why);
    stopping.swap(matches_);
  }
  PaceCounts total;
  for (const auto& [id, hosted] : stopping) {
    if (hosted == nullptr) continue;
    const PaceCounts counts = hosted->Stop(why);
    total.ticks += counts.ticks;
    total.overruns += counts.overruns;
    total.dropped += counts.dropped;
  }
  return total;
}

}  // namespace enfilade
