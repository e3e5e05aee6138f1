// What the connections of one web server share. Like the other headers that include Beast, which
// is slow to compile, it is for web_server.cc alone.
#pragma once

#include <memory>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/host/calls.h"
#include "server/host/matches/registry.h"
#include "server/host/sessions/send_pool.h"
#include "server/ops/access/port_policy.h"
#include "server/ops/listen_address.h"

namespace enfilade::web {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

// Naming the executor's type spares every operation a type-erased one.
using IoExecutor = asio::io_context::executor_type;
using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, IoExecutor>;
using HttpRequest = http::request<http::string_body>;

// One client's connection. Pending operations keep it alive.
class Peer {
 public:
  virtual ~Peer() = default;

  // The server is stopping: finish what is being said, and close.
  virtual void Quit() = 0;
  // Close now.
  virtual void Drop() = 0;
};

struct Site {
  static constexpr int kCallThreads = 8;

  ListenAddress address;
  const MatchRegistry& registry;
  SendPool& send_pool;
  const CallTable calls;
  const PortPolicy policy;

  // One thread runs this context, and all sockets belong to that thread. It is shared because the
  // send pool may let go of a stream, and so destroy its socket, after the server is gone.
  const std::shared_ptr<asio::io_context> io = std::make_shared<asio::io_context>(1);
  // Calls may take long, so they run here and hold up no stream.
  asio::thread_pool call_threads{kCallThreads};
  std::vector<std::weak_ptr<Peer>> peers;
};

}  // namespace enfilade::web
