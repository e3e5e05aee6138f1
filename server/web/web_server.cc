#include "server/web/web_server.h"

#include <future>
#include <utility>

#include <boost/asio/steady_timer.hpp>

#include "server/ops/log.h"
#include "server/web/http_connection.h"

namespace enfilade::web {
namespace {

constexpr std::chrono::seconds kShutdownGrace(1);
constexpr std::chrono::milliseconds kAcceptPause(100);

class BeastServer final : public WebServer {
 public:
  BeastServer(ListenAddress address, const MatchRegistry& registry, SendPool& send_pool,
              CallTable calls, const PortPolicy& policy)
      : site_{std::move(address), registry, send_pool, std::move(calls), policy},
        acceptor_(site_.io->get_executor()),
        pause_(*site_.io) {}

  absl::Status Listen() {
    ASSIGN_OR_RETURN(const int listener, ListenOn(site_.address));
    const bool is_ipv6 = asio::ip::make_address(site_.address.host).is_v6();
    acceptor_.assign(is_ipv6 ? asio::ip::tcp::v6() : asio::ip::tcp::v4(), listener);
    Accept();
    running_ = std::async(std::launch::async, [this] { site_.io->run(); });
    return absl::OkStatus();
  }

  // The thread ends by running out of work, so that no handler is left holding a peer.
  ~BeastServer() override {
    if (!running_.valid()) return;
    asio::post(*site_.io, [this] {
      beast::error_code ignored;
      acceptor_.close(ignored);
      TellPeers(&Peer::Quit);
    });
    if (running_.wait_for(kShutdownGrace) == std::future_status::timeout) {
      asio::post(*site_.io, [this] { TellPeers(&Peer::Drop); });
    }
    running_.wait();
    site_.call_threads.join();
  }

  const ListenAddress& address() const override { return site_.address; }

 private:
  void TellPeers(void (Peer::*what)()) {
    for (const std::weak_ptr<Peer>& peer : site_.peers) {
      if (const std::shared_ptr<Peer> live = peer.lock()) (*live.*what)();
    }
  }

  void Accept() {
    acceptor_.async_accept([this](beast::error_code error, TcpSocket socket) {
      if (!acceptor_.is_open()) return;
      if (!error) {
        Admit(std::move(socket));
        return Accept();
      }
      // Probably out of file descriptors, and trying again at once would only spin.
      LogWarning("cannot accept an HTTP connection: " + error.message());
      pause_.expires_after(kAcceptPause);
      pause_.async_wait([this](beast::error_code) { Accept(); });
    });
  }

  void Admit(TcpSocket socket) {
    const IpAddress peer = PeerOfSocket(socket.native_handle());
    const PortPolicy& policy = site_.policy;
    if (!policy.connections->Admit(socket.native_handle(), policy.addresses.KeyOf(peer))) return;
    std::erase_if(site_.peers, [](const auto& known) { return known.expired(); });
    beast::error_code ignored;
    socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    const auto connection = std::make_shared<HttpConnection>(site_, std::move(socket), peer);
    site_.peers.push_back(connection);
    connection->Start();
  }

  Site site_;
  asio::basic_socket_acceptor<asio::ip::tcp, IoExecutor> acceptor_;
  asio::steady_timer pause_;
  std::future<void> running_;
};

}  // namespace
}  // namespace enfilade::web

namespace enfilade {

absl::StatusOr<std::unique_ptr<WebServer>> WebServer::Start(const ListenAddress& address,
                                                            const MatchRegistry& registry,
                                                            SendPool& send_pool, CallTable calls,
                                                            const PortPolicy& policy) {
  auto server =
      std::make_unique<web::BeastServer>(address, registry, send_pool, std::move(calls), policy);
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace enfilade
