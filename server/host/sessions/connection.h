// A session that threads can share. A transport derives from it, reports what happens on its
// stream, and is told what to send: one message at a time, and nothing after the end.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "server/host/sessions/input_allowance.h"
#include "server/host/sessions/session.h"
#include "server/ops/metrics.h"

namespace enfilade {

class Connection {
 public:
  Connection(const MatchRegistry& registry, std::string peer, ClientKey address = {},
             std::optional<Ticket> ticket = {})
      : session_(registry, std::move(peer), Clock::now(), address, std::move(ticket)) {}
  virtual ~Connection();

  // Call it before the first request. A player or a spectator who sends faster is dropped.
  void LimitInputRate(int per_second) { allowance_.emplace(per_second, Clock::now()); }

  // Returns whether more requests are wanted.
  template <typename Request>
  bool OnRequest(const Request& request) {
    const std::lock_guard lock(mutex_);
    const Instant now = Clock::now();
    if (KindOf<Request>() != ClientKind::kPuppeteer) Charge(request, now);
    session_.Receive(request, now);
    CountAs(KindOf<Request>());
    PumpLocked(now);
    return !session_.ending();
  }

  // The last message has gone out, or cannot.
  void OnSent(bool ok);

  // Ends the stream, with OK if the client simply left.
  void End(const absl::Status& why);

  // Sends what there is to send, and enforces time limits.
  void Pump(Instant now);

 protected:
  // These run under the connection's lock. They must neither block nor call back.

  // Starts to send. OnSent must follow.
  virtual void Send(Outgoing message) = 0;
  // The last call, made once, and never while a message is being sent.
  virtual void Close(const absl::Status& why) = 0;
  // Breaks the stream, so that a send to a client that has stopped reading fails.
  virtual void Abort() = 0;

 private:
  template <typename Request>
  static constexpr ClientKind KindOf() {
    if (std::is_same_v<Request, v1::PlayRequest>) return ClientKind::kPlayer;
    const bool watches = std::is_same_v<Request, v1::WatchRequest> ||
                         std::is_same_v<Request, v1::WatchAcknowledgedRequest>;
    return watches ? ClientKind::kSpectator : ClientKind::kPuppeteer;
  }

  template <typename Request>
  void Charge(const Request& request, Instant now) {
    int inputs = 0;
    if constexpr (requires { request.inputs(); }) {
      inputs = request.inputs_size() + request.signals_size() + int{request.has_ask()} +
               int{!request.archetype().empty()};
    }
    ChargeFor(inputs, request.ByteSizeLong(), now);
  }

  void ChargeFor(int inputs, size_t bytes, Instant now);
  void CountAs(ClientKind kind);
  void Uncount();
  void PumpLocked(Instant now);

  std::mutex mutex_;
  Session session_;
  std::optional<Instant> sending_since_;
  std::optional<InputAllowance> allowance_;
  std::optional<ClientKind> counted_as_;
  bool closed_ = false;
};

}  // namespace enfilade
