// The C++ client of an Enfilade server.
//
//   enfilade::client::Client client("127.0.0.1:50051");
//   auto stream = client.Play({});
//   while (stream.ok() && (*stream)->Next().ok()) {
//     enfilade::v1::PlayerInput input = Decide((*stream)->view());
//     (*stream)->Send(input);
//   }
#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

#include "clients/cpp/snapshot_reader.h"
#include "enfilade/v1/match_service.pb.h"

namespace enfilade::client {

struct Endpoint;

// For one thread at a time, apart from Cancel. Destroying it leaves the match.
class WatchStream {
 public:
  virtual ~WatchStream() = default;

  // Acknowledges the last snapshot, unless Send has, and waits for the next. Once the stream is
  // over, this gives the server's reason.
  virtual absl::Status Next() = 0;

  // The match, the last snapshot and the characters in view.
  virtual const SnapshotReader& view() const = 0;

  // See SnapshotReader.
  virtual void LeaveEffectsPacked() = 0;

  // Of the messages so far, without framing.
  virtual uint64_t bytes_received() const = 0;

  // Ends the stream from any thread, so that Next returns.
  virtual void Cancel() = 0;
};

class PlayStream : public WatchStream {
 public:
  // Sends the input for one tick, and returns the sequence number that it gave it. If the stream is
  // over, Next will say why.
  virtual uint32_t Send(v1::PlayerInput input) = 0;

  // As PlayRequest.ask and PlayRequest.archetype. A refusal comes as a `command_rejected` event.
  virtual void Ask(v1::Ask ask) = 0;
  virtual void ChooseArchetype(const std::string& archetype) = 0;
};

struct ClientOptions {
  // A token or a ticket. It is sent with every call, unless it is empty.
  std::string token;
  // The certificates to trust, as PEM text. If there are none, the connection is not encrypted.
  std::string tls_ca;
  // The name that the server's certificate must bear, if it is not the target's host.
  std::string tls_name;
};

// Fails if gRPC could not use them. Every call of a Client with such options gives this error.
absl::Status CheckClientOptions(const ClientOptions& options);

// One connection, which it shares with no other Client. Any thread may use it.
class Client {
 public:
  // `target` is HOST:PORT. Nothing is connected until the first call.
  explicit Client(const std::string& target, const ClientOptions& options = {});
  ~Client();

  // These return once the server has sent the MatchInfo. A name can still be refused after that.
  absl::StatusOr<std::unique_ptr<PlayStream>> Play(const v1::Join& join);
  absl::StatusOr<std::unique_ptr<WatchStream>> Watch(const v1::WatchRequest& request);

  absl::StatusOr<v1::MatchInfo> GetMatch(const std::string& match_id = "");

  // With all its parts joined.
  absl::StatusOr<v1::GetLevelResponse> GetLevel(const std::string& match_id = "");

  // These do not wait, so that a player can go on sending inputs. Destroying the future does wait.
  std::future<absl::StatusOr<v1::FindPathResponse>> FindPath(v1::FindPathRequest request);
  std::future<absl::StatusOr<v1::CheckSightResponse>> CheckSight(v1::CheckSightRequest request);

 private:
  std::shared_ptr<Endpoint> endpoint_;  // Queries in flight share it.
};

}  // namespace enfilade::client
