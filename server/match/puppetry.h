// What host games want of their puppets. Sessions fill it from any thread, and the tick thread
// turns it into commands.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "enfilade/v1/commands.pb.h"

namespace enfilade {

struct State;

class Puppetry {
 public:
  // Of two for one tick the later counts, but for a shot, a noise or a health that only the earlier
  // has.
  void Set(const v1::Puppet& puppet);
  void Remove(const std::string& name);

  std::vector<v1::Command> TakeCommands(const State& state);

 private:
  std::mutex mutex_;
  std::map<std::string, v1::Puppet> waiting_;
  std::set<std::string> leaving_;
};

}  // namespace enfilade
