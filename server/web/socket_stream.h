// Carries a Connection over a WebSocket, a message a frame.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/host/sessions/connection.h"
#include "server/host/sessions/join_check.h"
#include "server/web/access.h"
#include "server/web/endings.h"
#include "server/web/site.h"
#include "server/web/wire.h"

namespace enfilade::web {

class SocketStream final : public Connection,
                           public Peer,
                           public std::enable_shared_from_this<SocketStream> {
 public:
  enum class Kind : uint8_t { kPlay, kWatch, kPuppeteer };

  SocketStream(Site& site, Wire wire, Kind kind, std::string peer, const ClientKey& client,
               std::optional<Ticket> ticket)
      : Connection(site.registry, std::move(peer), client, std::move(ticket)),
        io_(site.io),
        send_pool_(site.send_pool),
        kind_(kind),
        join_check_(site.policy.joins, client),
        socket_(std::move(wire)) {
    LimitInputRate(site.policy.caps.inputs_per_second);
    socket_.read_message_max(site.policy.caps.message_bytes);
  }

  void Accept(const HttpRequest& upgrade) {
    socket_.auto_fragment(false);
    // A paused match sends nothing. Beast pings a client that has been silent for half this time,
    // which finds one that has gone, and keeps a proxy from closing the connection.
    constexpr std::chrono::seconds kUnansweredLimit(40);
    socket_.set_option(beast::websocket::stream_base::timeout{.handshake_timeout = kSilenceLimit,
                                                              .idle_timeout = kUnansweredLimit,
                                                              .keep_alive_pings = true});
    if (OffersOurSubprotocol(upgrade[http::field::sec_websocket_protocol])) {
      socket_.set_option(
          beast::websocket::stream_base::decorator([](beast::websocket::response_type& response) {
            response.set(http::field::sec_websocket_protocol, kSubprotocol);
          }));
    }
    socket_.async_accept(upgrade, [self = shared_from_this()](beast::error_code error) {
      if (error) return self->Drop();
      self->send_pool_.Add(self);
      self->open_ = true;
      self->Read();
    });
  }

  void Quit() override {
    if (!open_) return Drop();
    End(absl::UnavailableError("the server is shutting down"));
  }

  void Drop() override { socket_.next_layer().Close(); }

 private:
  void Read() {
    socket_.async_read(buffer_, [self = shared_from_this()](beast::error_code error, size_t) {
      self->OnRead(error);
    });
  }

  void OnRead(beast::error_code error) {
    if (error) {
      // Beast has already answered a close, a broken frame or an oversized one.
      open_ = false;
      if (error == beast::websocket::error::message_too_big) {
        CountRefusal(Refusal::kMessageSize);
        return End(absl::ResourceExhaustedError(error.message()));
      }
      const bool broke_protocol = error == beast::websocket::condition::protocol_violation;
      return End(broke_protocol ? BadInput("%s", error.message()) : absl::OkStatus());
    }
    const WireFormat format = socket_.got_text() ? WireFormat::kJson : WireFormat::kBinary;
    if (!std::exchange(has_format_, true)) reply_format_ = format;
    const std::string frame = beast::buffers_to_string(buffer_.data());
    buffer_.clear();
    CountReceivedBytes(frame.size());
    bool wants_more = false;
    if (kind_ == Kind::kPlay) wants_more = Receive<v1::PlayRequest>(frame, format);
    if (kind_ == Kind::kWatch) wants_more = Receive<v1::WatchAcknowledgedRequest>(frame, format);
    if (kind_ == Kind::kPuppeteer) wants_more = Receive<v1::PuppeteerRequest>(frame, format);
    if (wants_more) Read();
  }

  template <typename Request>
  bool Receive(const std::string& frame, WireFormat format) {
    Request request;
    absl::Status checked = DecodeMessage(frame, format, request);
    if (checked.ok()) checked = join_check_.Check(request);
    if (!checked.ok()) End(checked);
    return checked.ok() && OnRequest(request);
  }

  template <typename Response>
  std::string Encode(Outgoing message) const {
    Response response;
    WriteResponse(std::move(message), response);
    return EncodeMessage(response, reply_format_);
  }

  // The caller's thread encodes, and the socket's own thread writes.
  void Send(Outgoing message) override {
    // The responses of all three kinds of stream have the same fields.
    frame_ = Encode<v1::PlayResponse>(std::move(message));
    CountSentBytes(frame_.size());
    asio::post(*io_, [self = shared_from_this()] {
      self->socket_.text(self->reply_format_ == WireFormat::kJson);
      self->socket_.async_write(asio::buffer(self->frame_),
                                [self](beast::error_code error, size_t) { self->OnSent(!error); });
    });
  }

  void Close(const absl::Status& why) override {
    asio::post(*io_, [self = shared_from_this(), why] {
      if (!self->open_) return self->Drop();
      beast::websocket::close_reason reason(CloseCodeOf(why));
      reason.reason = CloseReasonOf(why);
      self->socket_.async_close(reason, [self](beast::error_code) { self->Drop(); });
    });
  }

  void Abort() override {
    asio::post(*io_, [self = shared_from_this()] { self->Drop(); });
  }

  const std::shared_ptr<asio::io_context> io_;
  SendPool& send_pool_;
  const Kind kind_;
  JoinCheck join_check_;
  beast::websocket::stream<Wire, /*deflateSupported=*/false> socket_;
  beast::flat_buffer buffer_;
  std::string frame_;  // Being written.
  bool open_ = false;
  // The format of the client's first frame, which comes before anything is sent.
  WireFormat reply_format_ = WireFormat::kBinary;
  bool has_format_ = false;
};

}  // namespace enfilade::web
