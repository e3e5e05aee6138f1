#include "server/host/sessions/session.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "core/defs/schema/faults.h"
#include "core/sim/commands/commands.h"
#include "core/sim/lookup.h"
#include "server/host/matches/live_match.h"
#include "server/ops/log.h"
#include "server/replication/points.h"

namespace enfilade {
namespace {

absl::Status CheckEncoding(v1::Encoding encoding) {
  if (v1::Encoding_IsValid(encoding)) return absl::OkStatus();
  return BadInput("this server does not know the encoding %d", static_cast<int>(encoding));
}

absl::StatusOr<Audience> SpectatorAudience(const v1::MatchInfo& info,
                                           const v1::WatchRequest& request) {
  Audience audience;
  if (request.has_faction()) {
    audience.kind = Audience::Kind::kFaction;
    ASSIGN_OR_RETURN(audience.faction, FindClientFaction(info, request.faction()));
  } else if (request.has_region()) {
    audience.kind = Audience::Kind::kRegion;
    Box& region = audience.region;
    ASSIGN_OR_RETURN(region.min, ReadClientPoint(request.region().min(), "region.min"));
    ASSIGN_OR_RETURN(region.max, ReadClientPoint(request.region().max(), "region.max"));
    if (glm::min(region.min, region.max) != region.min) {
      return BadInput("region.min must not be greater than region.max on any axis");
    }
  }
  return audience;
}

// A player may repeat what its ticket says, and may not say otherwise.
absl::Status CheckClaim(const char* what, const std::string& asked, const std::string& granted) {
  if (asked.empty() || asked == granted) return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrFormat("the ticket is for the %s %s, and not for %s",
                                                     what, Quoted(granted), Quoted(asked)));
}

absl::Status SilenceError(const char* awaited) {
  return absl::DeadlineExceededError(
      absl::StrFormat("the client sent no %s for %g s", awaited, ToSeconds(kSilenceLimit)));
}

}  // namespace

void Session::Receive(const v1::PlayRequest& request, Instant now) {
  if (!ending_) EndOnError(Play(request, now));
  leaves_for_good_ = request.leave();
  if (leaves_for_good_) End(absl::OkStatus());
}

void Session::Receive(const v1::WatchAcknowledgedRequest& request, Instant now) {
  if (!ending_) EndOnError(CheckOpensOnce(request.has_watch(), "watch"));
  if (!ending_ && request.has_watch()) EndOnError(Watch(request.watch(), true));
  if (!ending_) EndOnError(replicator_->Acknowledge(request.ack(), now));
}

void Session::Receive(const v1::PuppeteerRequest& request, Instant now) {
  if (!ending_) EndOnError(Puppeteer(request, now));
}

absl::Status Session::Puppeteer(const v1::PuppeteerRequest& request, Instant now) {
  RETURN_IF_ERROR(CheckOpensOnce(request.has_watch(), "watch"));
  if (request.has_watch()) {
    RETURN_IF_ERROR(Watch(request.watch(), true, /*hosts_puppets=*/true));
    ASSIGN_OR_RETURN(match_, source_->Live("a puppet"));
    host_ = match_->puppet_table().AddHost();
  }
  for (const std::string& name : request.removed())
    RETURN_IF_ERROR(match_->puppet_table().Remove(host_, name));
  for (const v1::Puppet& puppet : request.puppets()) {
    RETURN_IF_ERROR(CheckSpelling(puppet.name()));
    RETURN_IF_ERROR(match_->puppet_table().Set(host_, puppet));
  }
  std::vector<v1::Command> reports;
  for (const auto& grenade : request.grenades())
    *reports.emplace_back().mutable_show_grenade() = grenade;
  for (const auto& burst : request.bursts()) *reports.emplace_back().mutable_burst() = burst;
  for (const auto& damage : request.damage()) *reports.emplace_back().mutable_damage() = damage;
  for (v1::Command& report : reports)
    RETURN_IF_ERROR(match_->puppet_table().Report(std::move(report)));
  return replicator_->Acknowledge(request.ack(), now);
}

void Session::Receive(const v1::WatchRequest& request, Instant /*now*/) {
  if (!ending_) EndOnError(Watch(request, false));
}

absl::Status Session::CheckOpensOnce(bool opens, const std::string& field) const {
  if (opens != replicator_.has_value()) return absl::OkStatus();
  return BadInput("'%s' must be in the first message, and in no other", field);
}

absl::Status Session::Play(const v1::PlayRequest& request, Instant now) {
  RETURN_IF_ERROR(CheckOpensOnce(request.has_join(), "join"));
  if (request.has_join()) RETURN_IF_ERROR(Join(request.join()));
  for (const v1::PlayerInput& input : request.inputs()) {
    RETURN_IF_ERROR(CheckInput(input));
    match_->seat_table().Push(replicator_->audience().seat, input);
  }
  for (const std::string& signal : request.signals())
    RETURN_IF_ERROR(match_->seat_table().Signal(replicator_->audience().seat, signal));
  if (request.has_ask()) match_->seat_table().Ask(replicator_->audience().seat, request.ask());
  if (!request.archetype().empty())
    match_->seat_table().ChooseArchetype(replicator_->audience().seat, request.archetype());
  return replicator_->Acknowledge(request.ack(), now);
}

absl::Status Session::Join(const v1::Join& join) {
  RETURN_IF_ERROR(CheckEncoding(join.encoding()));
  ASSIGN_OR_RETURN(source_, registry_.FindFor(ticket_, join.match_id()));
  ASSIGN_OR_RETURN(match_, source_->Live("playing"));
  Audience audience{.kind = Audience::Kind::kPlayer,
                    .row_bytes_per_second = match_->options().row_bytes_per_second};
  SeatTable& seat_table = match_->seat_table();
  const bool resumes = !join.resume_token().empty();
  ASSIGN_OR_RETURN(audience.seat, TakeSeat(join));
  Begin(audience, join.encoding(), true);
  if (join.chained()) replicator_->Chain();
  if (resumes || join.resumable()) {
    std::get<v1::MatchInfo>(outbox_.back())
        .set_resume_token(resumes ? join.resume_token() : seat_table.MakeResumable(audience.seat));
  }
  return absl::OkStatus();
}

absl::StatusOr<SeatId> Session::TakeSeat(const v1::Join& join) {
  SeatTable& seat_table = match_->seat_table();
  if (!join.resume_token().empty())
    return seat_table.Resume(join.resume_token(), ticket_, address_);
  if (!ticket_) return seat_table.Join(join.name(), join.faction(), address_);
  RETURN_IF_ERROR(CheckClaim("name", join.name(), ticket_->name));
  RETURN_IF_ERROR(CheckClaim("faction", join.faction(), ticket_->faction));
  return seat_table.Join(*ticket_, address_);
}

absl::Status Session::Watch(const v1::WatchRequest& request, bool acknowledged,
                            bool hosts_puppets) {
  RETURN_IF_ERROR(CheckEncoding(request.encoding()));
  ASSIGN_OR_RETURN(source_, registry_.Find(request.match_id()));
  ASSIGN_OR_RETURN(Audience audience, SpectatorAudience(source_->info(), request));
  audience.hosts_puppets = hosts_puppets;
  if (audience.kind == Audience::Kind::kFaction) {
    ASSIGN_OR_RETURN(match_, source_->Live("a faction's view"));
    match_->AddWatcher(audience.faction);
  }
  Begin(audience, request.encoding(), acknowledged);
  LogInfo(client_ + " is watching match " + source_->info().id());
  return absl::OkStatus();
}

void Session::Begin(const Audience& audience, v1::Encoding encoding, bool acknowledged) {
  replicator_.emplace(source_->info(), audience, encoding, acknowledged);
  // One frame back, so that someone who arrives between rounds sees how the last one ended.
  position_ = std::max<FeedPosition>(source_->feed().position(), 1) - 1;
  outbox_.emplace_back(source_->PresentInfo());
}

absl::Status Session::CheckAlive(Instant now) const {
  if (!replicator_) {
    return now - opened_at_ > kSilenceLimit ? SilenceError("first message") : absl::OkStatus();
  }
  if (std::optional<absl::Status> closed = source_->feed().closed()) return *std::move(closed);
  if (now - replicator_->waiting_since().value_or(now) > kSilenceLimit) return SilenceError("ack");
  const Audience& audience = replicator_->audience();
  if (audience.kind != Audience::Kind::kPlayer) return absl::OkStatus();
  return match_->seat_table().StatusOf(audience.seat);
}

absl::Status Session::Replicate(Instant now) {
  while (outbox_.empty() && replicator_->HasRoom() && position_ < source_->feed().position()) {
    ASSIGN_OR_RETURN(const News news, source_->feed().Since(position_));
    const uint64_t frames = news.position - std::exchange(position_, news.position);
    const Audience& audience = replicator_->audience();
    if (!IsReadyFor(*news.frame, audience)) continue;
    if (!has_begun_ && audience.kind == Audience::Kind::kPlayer) {
      const Row& row = news.frame->players.at(audience.seat).row;
      client_ = "player '" + row.name + "' (" + client_ + ")";
      LogInfo(client_ + " joined " + source_->info().factions(row.faction()).name());
    }
    const uint32_t skipped = std::exchange(has_begun_, true) ? frames - 1 : 0;
    for (v1::Snapshot& part : replicator_->Encode(news, skipped, now)) {
      outbox_.emplace_back(std::move(part));
    }
  }
  return absl::OkStatus();
}

std::optional<Outgoing> Session::Next(Instant now) {
  if (!ending_) EndOnError(CheckAlive(now));
  if (!ending_ && replicator_) EndOnError(Replicate(now));
  if (outbox_.empty()) return std::nullopt;
  Outgoing next = std::move(outbox_.front());
  outbox_.pop_front();
  return next;
}

void Session::EndOnError(const absl::Status& status) {
  if (!status.ok()) End(status);
}

void Session::End(const absl::Status& why) {
  if (ending_) return;
  ending_ = why;
  outbox_.clear();
  if (why.ok() || absl::IsCancelled(why)) {
    LogInfo(client_ + " left");
  } else if (!absl::IsUnavailable(why) && !(source_ && source_->feed().closed())) {
    LogWarning(client_ + " was dropped: " + MessageOf(why));
  }
  if (!replicator_) return;
  const Audience& audience = replicator_->audience();
  if (audience.kind == Audience::Kind::kPlayer)
    match_->seat_table().Leave(audience.seat, leaves_for_good_);
  if (host_ != 0) match_->puppet_table().RemoveHost(host_);
  if (audience.kind == Audience::Kind::kFaction) match_->RemoveWatcher(audience.faction);
  replicator_.reset();
}

}  // namespace enfilade
