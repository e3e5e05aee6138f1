// The matches of a process, by id. Any thread may use it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "server/ops/access/tickets.h"

namespace enfilade {

class MatchSource;

class MatchRegistry {
 public:
  // The first match added is the default one, which the id "" finds.
  absl::Status Add(const std::shared_ptr<MatchSource>& match);
  void Remove(const std::string& id);
  absl::StatusOr<std::shared_ptr<MatchSource>> Find(const std::string& id) const;
  // A ticket reaches only its own match, which the id "" then finds.
  absl::StatusOr<std::shared_ptr<MatchSource>> FindFor(const std::optional<Ticket>& ticket,
                                                       const std::string& id) const;
  std::vector<std::shared_ptr<MatchSource>> All() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<MatchSource>> matches_;
  std::string default_id_;
};

}  // namespace enfilade
