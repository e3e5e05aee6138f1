// One HTTP connection: request after request, until it closes or becomes a WebSocket.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <poll.h>

#include "server/web/access.h"
#include "server/web/assets.h"
#include "server/web/pages.h"
#include "server/web/socket_stream.h"

namespace enfilade::web {

class HttpConnection final : public Peer, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Site& site, TcpSocket socket, const IpAddress& peer)
      : site_(site),
        peer_(peer),
        descriptor_(socket.native_handle()),
        stream_(std::move(socket), site.policy.tls),
        deadline_(site.io->get_executor()) {}

  // One limit covers the handshake and the first request, so a silent client soon loses its place.
  void Start() {
    DropAfter(kSilenceLimit);
    stream_.Handshake([self = shared_from_this()](beast::error_code error) {
      error ? self->Drop() : self->Read();
    });
  }

  void Quit() override {
    keep_alive_ = false;
    if (!answering_) Drop();
  }

  void Drop() override {
    dropped_ = true;
    stream_.Close();
  }

 private:
  static constexpr std::chrono::seconds kIdleLimit{60};
  static constexpr uint32_t kMostHeaderBytes = 8 << 10;
  static constexpr unsigned kHttp11 = 11;
  static constexpr std::string_view kJsonType = "application/json";
  static constexpr std::string_view kJsonLinesType = "application/x-ndjson";
  static constexpr std::string_view kBinaryType = "application/x-protobuf";

  // Drops the connection after `limit`, unless the deadline is first cancelled or set again.
  void DropAfter(Duration limit) {
    deadline_.expires_after(limit);
    deadline_.async_wait([weak = weak_from_this()](beast::error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->Drop();
    });
  }

  void Read() {
    answering_ = false;
    parser_.emplace();
    parser_->body_limit(site_.policy.caps.message_bytes);
    parser_->header_limit(kMostHeaderBytes);
    http::async_read_header(
        stream_, buffer_, *parser_,
        [self = shared_from_this()](beast::error_code error, size_t) { self->OnHeader(error); });
  }

  // A client that expects 100 Continue holds its body back until it has that.
  void OnHeader(beast::error_code error) {
    if (error || parser_->is_done()) return OnRead(error);
    const HttpRequest& head = parser_->get();
    if (head.version() < kHttp11 || !beast::iequals(head[http::field::expect], "100-continue")) {
      return ReadBody();
    }
    Write("HTTP/1.1 100 Continue\r\n\r\n", [this](bool ok) {
      if (!ok) return Drop();
      DropAfter(kSilenceLimit);
      ReadBody();
    });
  }

  void ReadBody() {
    http::async_read(
        stream_, buffer_, *parser_,
        [self = shared_from_this()](beast::error_code error, size_t) { self->OnRead(error); });
  }

  void OnRead(beast::error_code error) {
    deadline_.cancel();
    answering_ = true;
    keep_alive_ = false;
    request_ = parser_->release();
    if (error) return RefuseUnread(error);
    const beast::string_view expected = request_[http::field::expect];
    if (!expected.empty() && !beast::iequals(expected, "100-continue")) {
      return Refuse(BadInput("Expect can only be 100-continue"), 417);
    }
    client_ = site_.policy.addresses.KeyOf(peer_, JoinedHeader("X-Forwarded-For"));
    if (!site_.policy.connections->Reassign(descriptor_, client_)) {
      return Refuse(absl::ResourceExhaustedError(
          absl::StrFormat("one address may have %d connections (--max-connections-per-address)",
                          site_.policy.caps.connections_per_address)));
    }
    keep_alive_ = request_.keep_alive() && request_.version() >= kHttp11;
    if (const absl::Status routed = Route(); !routed.ok()) Refuse(routed);
  }

  void RefuseUnread(beast::error_code error) {
    if (error == http::error::body_limit) {
      CountRefusal(Refusal::kMessageSize);
      return Refuse(absl::ResourceExhaustedError(
          absl::StrFormat("a request may have at most %d bytes", site_.policy.caps.message_bytes)));
    }
    if (error == http::error::header_limit) {
      CountRefusal(Refusal::kMessageSize);
      return Refuse(absl::ResourceExhaustedError(absl::StrFormat(
                        "a request's headers may have at most %d bytes", kMostHeaderBytes)),
                    431);
    }
    const beast::error_code closed = http::error::end_of_stream;
    const bool is_gone = error.category() != closed.category() || error == closed ||
                         error == http::error::partial_message;
    is_gone ? Drop() : Refuse(BadInput("the request is not HTTP: %s", error.message()));
  }

  // A header that comes several times is one list.
  std::string JoinedHeader(beast::string_view name) const {
    std::string list;
    for (auto [field, end] = request_.equal_range(name); field != end; ++field) {
      list += (list.empty() ? "" : ",") + std::string(field->value());
    }
    return list;
  }

  // On success, the answer has been sent or is on its way. On failure, the caller sends the error.
  absl::Status Route() {
    RETURN_IF_ERROR(CheckSender());
    const std::string path = request_.target().substr(0, request_.target().find('?'));
    // The viewer's files are for anyone, since it is the viewer that asks for a token.
    if (const std::optional<Asset> asset = FindAsset(path)) {
      return ReplyToGet(path, 200, asset->content_type, asset->bytes);
    }
    const std::string token = Token();
    RETURN_IF_ERROR(site_.policy.tokens.Authorize(token, path));

    if (path == "/v1/play") return Upgrade(SocketStream::Kind::kPlay);
    if (path == "/v1/watch") return Upgrade(SocketStream::Kind::kWatch);
    if (path == "/v1/puppeteer") return Upgrade(SocketStream::Kind::kPuppeteer);
    if (const std::optional<Page> page = MakePage(path, token, site_.registry, site_.policy)) {
      return ReplyToGet(path, page->status, page->content_type, page->body);
    }
    ASSIGN_OR_RETURN(const Call* call, site_.calls.Find(path));
    if (request_.method() != http::verb::post) return BadInput("%s takes POST", path);
    ASSIGN_OR_RETURN(const WireFormat format, RequestFormat());
    asio::post(
        site_.call_threads,
        [self = shared_from_this(), call, format, keep_alive = keep_alive_,
         busy = asio::make_work_guard(*site_.io)] { self->Answer(*call, format, keep_alive); });
    return absl::OkStatus();
  }

  absl::Status CheckSender() const {
    std::optional<std::string> origin;
    if (request_.count(http::field::origin) > 0) origin = request_[http::field::origin];
    // HTTP/1.0 may leave Host out, as some health checkers do. A browser never does.
    const size_t hosts = request_.count(http::field::host);
    if (hosts > 1 || (hosts == 0 && request_.version() >= kHttp11)) {
      return BadInput("a request needs one Host");
    }
    const std::string host =
        hosts == 0 ? site_.address.ToString() : std::string(request_[http::field::host]);
    absl::Status checked =
        CheckHostAndOrigin(site_.address, host, origin,
                           {JoinedHeader("X-Forwarded-Host"), site_.policy.public_origins});
    if (!checked.ok()) CountRefusal(Refusal::kOrigin);
    return checked;
  }

  std::string Token() const {
    const std::string token = BearerToken(request_[http::field::authorization]);
    return token.empty() ? TokenInSubprotocols(request_[http::field::sec_websocket_protocol])
                         : token;
  }

  absl::Status ReplyToGet(const std::string& path, unsigned status, std::string_view type,
                          std::string_view body) {
    if (request_.method() != http::verb::get && request_.method() != http::verb::head) {
      return BadInput("%s takes GET", path);
    }
    Reply(status, type, body);
    return absl::OkStatus();
  }

  absl::StatusOr<WireFormat> RequestFormat() const {
    const beast::string_view header = request_[http::field::content_type];
    const std::string type = absl::AsciiStrToLower(std::string(header.substr(0, header.find(';'))));
    if (type == kJsonType) return WireFormat::kJson;
    if (type == kBinaryType) return WireFormat::kBinary;
    return BadInput("Content-Type must be %s or %s", std::string(kJsonType),
                    std::string(kBinaryType));
  }

  absl::Status Upgrade(SocketStream::Kind kind) {
    if (!beast::websocket::is_upgrade(request_)) return BadInput("this path takes a WebSocket");
    beast::error_code ignored;
    std::ostringstream peer;
    peer << "ws:" << stream_.socket().remote_endpoint(ignored);
    const auto socket =
        std::make_shared<SocketStream>(site_, std::move(stream_), kind, peer.str(), client_,
                                       site_.policy.tokens.TicketIn(Token()));
    site_.peers.push_back(socket);
    socket->Accept(request_);
    return absl::OkStatus();
  }

  // Whether the client hung up or was dropped, so that a long call can give up. For any thread.
  bool HasLeft() const {
    pollfd hangup{.fd = descriptor_, .events = POLLRDHUP, .revents = 0};
    return dropped_ || poll(&hangup, 1, 0) > 0;
  }

  // Runs on a call thread, while the connection does nothing else.
  void Answer(const Call& call, WireFormat format, bool keep_alive) {
    const bool json = format == WireFormat::kJson;
    const bool in_parts = call.replies == Replies::kInParts;
    const std::string_view json_type = in_parts ? kJsonLinesType : kJsonType;
    const std::string_view type = json ? json_type : kBinaryType;
    std::string whole;
    std::string unsent_head = in_parts ? Head(200, type, std::nullopt, keep_alive) : "";
    const auto reply = [&](const google::protobuf::Message& message) {
      std::string bytes = EncodeMessage(message, format) + (json ? "\n" : "");
      if (!in_parts) {
        whole = std::move(bytes);
        return true;
      }
      // An empty chunk would end the body.
      return bytes.empty() || WriteAndWait(std::exchange(unsent_head, "") + Chunk(bytes));
    };
    const Asker asker = AskerWith(site_.policy.tokens, Token(), client_);
    const absl::Status status =
        call.answer(request_.body(), format, {reply, [&] { return HasLeft(); }, asker});
    asio::post(*site_.io, [=, self = shared_from_this()] {
      if (!status.ok()) return self->Refuse(status);
      in_parts ? self->Finish(unsent_head + self->Chunk("")) : self->Reply(200, type, whole);
    });
  }

  // Blocks until written, so that one part at a time is in memory however slowly the client reads.
  bool WriteAndWait(std::string bytes) {
    const auto written = std::make_shared<std::promise<bool>>();
    asio::post(*site_.io, [this, written, bytes = std::move(bytes)]() mutable {
      Write(std::move(bytes), [written](bool ok) { written->set_value(ok); });
    });
    return written->get_future().get();
  }

  // HTTP/1.0 has no chunks. There, a body of unknown length ends when the connection does.
  bool TakesChunks() const { return request_.version() >= kHttp11; }

  std::string Chunk(const std::string& bytes) const {
    if (!TakesChunks()) return bytes;
    return absl::StrFormat("%x\r\n%s\r\n", bytes.size(), bytes);
  }

  // With no length, the body comes in parts.
  std::string Head(unsigned status, std::string_view type, std::optional<size_t> length,
                   bool keep_alive) const {
    http::response<http::string_body> response;
    response.result(status);
    response.set(http::field::content_type, type);
    response.set(http::field::cache_control, "no-cache");
    response.set("X-Content-Type-Options", "nosniff");
    response.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
    if (status == 401) response.set(http::field::www_authenticate, "Bearer");
    response.keep_alive(keep_alive);
    length ? response.content_length(*length) : response.chunked(TakesChunks());
    std::ostringstream text;
    text << response.base();
    return text.str();
  }

  void Refuse(const absl::Status& why) { Refuse(why, HttpStatusOf(why)); }

  void Refuse(const absl::Status& why, unsigned status) {
    const bool as_200 = request_.target().ends_with("?errors=200");
    Reply(as_200 ? 200 : status, kJsonType, ErrorJson(why) + "\n");
  }

  void Reply(unsigned status, std::string_view type, std::string_view body) {
    std::string bytes = Head(status, type, body.size(), keep_alive_);
    if (request_.method() != http::verb::head) bytes += body;
    Finish(std::move(bytes));
  }

  void Finish(std::string bytes) {
    Write(std::move(bytes), [this](bool ok) {
      if (!ok) return Drop();
      if (keep_alive_) {
        DropAfter(kIdleLimit);
        return Read();
      }
      answering_ = false;
      beast::error_code ignored;
      stream_.socket().shutdown(TcpSocket::shutdown_send, ignored);
      DropAfter(std::chrono::seconds(1));
      Drain();
    });
  }

  // Closing with a request still unread would reset the connection, and lose the reply.
  void Drain() {
    constexpr size_t kSipBytes = 64 << 10;
    stream_.socket().async_read_some(buffer_.prepare(kSipBytes),
                                     [self = shared_from_this()](beast::error_code error, size_t) {
                                       if (!error) self->Drain();
                                     });
  }

  void Write(std::string bytes, std::function<void(bool)> then) {
    writing_ = std::move(bytes);
    DropAfter(kSilenceLimit);
    asio::async_write(
        stream_, asio::buffer(writing_),
        [self = shared_from_this(), then = std::move(then)](beast::error_code error, size_t) {
          self->deadline_.cancel();
          then(!error);
        });
  }

  Site& site_;
  const IpAddress peer_;
  ClientKey client_;  // The client of the present request, which a proxy may have passed on.
  const int descriptor_;
  Wire stream_;
  asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, IoExecutor> deadline_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  std::string writing_;
  std::atomic<bool> dropped_ = false;
  bool answering_ = false;
  bool keep_alive_ = true;
};

}  // namespace enfilade::web
