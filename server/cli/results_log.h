// Where the results of a server's matches go: a file of JSON Lines, and Agones.
#pragma once

#include <fstream>
#include <mutex>
#include <string>

#include <absl/status/status.h>

#include "enfilade/v1/results.pb.h"

namespace enfilade {

// Any thread may use it, once it is open.
class ResultsLog {
 public:
  // Lines are added to what the file has. Without this call, none are written.
  absl::Status Open(const std::string& path);

  // A line that cannot be written goes to the server's log instead.
  void Add(const v1::Results& results);

  // The line of the last round in which anyone but bots played, or "".
  std::string LastWithPlayers() const;

 private:
  mutable std::mutex mutex_;
  std::string path_;
  std::ofstream file_;
  std::string last_with_players_;
};

}  // namespace enfilade
