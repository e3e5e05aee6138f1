// Watches each of some matches over a connection of its own, for scripts/checks/matches.py.
//
//   watch_bench ADDRESS MATCH...
#include <string>
#include <thread>
#include <vector>

#include "clients/cpp/client.h"

int main(int argc, char** argv) {
  std::vector<std::jthread> spectators;
  for (int i = 2; i < argc; ++i) {
    spectators.emplace_back([=] {
      enfilade::client::Client client(argv[1]);
      enfilade::v1::WatchRequest request;
      request.set_match_id(argv[i]);
      request.set_encoding(enfilade::v1::ENCODING_COMPACT);
      const auto stream = client.Watch(request).value();
      while (stream->Next().ok()) {
      }
    });
  }
}
