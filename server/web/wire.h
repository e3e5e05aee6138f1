// A TCP connection with or without TLS, as one type of stream. Beast's operations are thereby
// compiled once and not twice, and those of TLS for one type of handler.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include "server/web/site.h"

namespace enfilade::web {

class Wire {
 public:
  // NOLINTNEXTLINE(readability-identifier-naming): Asio's name.
  using executor_type = IoExecutor;

  Wire(TcpSocket socket, const std::optional<TlsIdentity>& identity)
      : socket_(std::make_unique<TcpSocket>(std::move(socket))) {
    if (!identity) return;
    SSL_CTX_up_ref(identity->context.get());  // Asio's wrapper gives one reference up.
    asio::ssl::context context(identity->context.get());
    tls_ = std::make_unique<asio::ssl::stream<TcpSocket&>>(*socket_, context);
  }

  // Comes before any reading. Without TLS, it calls `done` at once.
  void Handshake(std::function<void(beast::error_code)> done) {
    if (!tls_) return done({});
    tls_->async_handshake(asio::ssl::stream_base::server, std::move(done));
  }

  void Close() {
    beast::error_code ignored;
    if (socket_) socket_->close(ignored);
  }

  TcpSocket& socket() { return *socket_; }

  // The rest is what Asio and Beast ask of a stream.

  executor_type get_executor() { return socket_->get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    asio::mutable_buffer first;
    for (const asio::mutable_buffer buffer : beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = buffer;
    }
    ReadSome(first, Erased(std::forward<Handler>(handler)));
  }

  // The parts are joined, so that a frame's head and body leave in one packet.
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    constexpr size_t kLargestWriteBytes = 64 << 10;
    outgoing_.resize(std::min(asio::buffer_size(buffers), kLargestWriteBytes));
    asio::buffer_copy(asio::buffer(outgoing_), buffers);
    WriteSome(Erased(std::forward<Handler>(handler)));
  }

  friend void beast_close_socket(Wire& wire) { wire.Close(); }

  // A WebSocket has its own closing handshake, and does not need that of TLS.
  template <typename Handler>
  friend void async_teardown(beast::role_type role, Wire& wire, Handler&& handler) {
    beast::websocket::async_teardown(role, wire.socket(), std::forward<Handler>(handler));
  }

 private:
  using Done = std::function<void(beast::error_code, size_t)>;

  // Beast's handlers cannot be copied, and a std::function must be.
  template <typename Handler>
  static Done Erased(Handler&& handler) {
    const auto held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler));
    return [held](beast::error_code error, size_t bytes) { (*held)(error, bytes); };
  }

  void ReadSome(asio::mutable_buffer buffer, Done done) {
    if (tls_) return tls_->async_read_some(buffer, std::move(done));
    socket_->async_read_some(buffer, std::move(done));
  }

  void WriteSome(Done done) {
    const asio::const_buffer buffer = asio::buffer(outgoing_);
    if (tls_) return tls_->async_write_some(buffer, std::move(done));
    socket_->async_write_some(buffer, std::move(done));
  }

  // On the heap, so that the Wire can move from an HTTP connection to its WebSocket.
  std::unique_ptr<TcpSocket> socket_;
  std::unique_ptr<asio::ssl::stream<TcpSocket&>> tls_;
  std::string outgoing_;
};

}  // namespace enfilade::web
