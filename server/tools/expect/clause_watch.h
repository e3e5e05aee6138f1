// Follows one `expect` clause through one match.
#pragma once

#include <span>
#include <string>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/events.pb.h"
#include "enfilade/v1/expectations.pb.h"

namespace enfilade {

struct Verdict {
  bool held = false;
  std::string evidence;  // What happened, for people.
};

class ClauseWatch {
 public:
  // Both must outlive this.
  ClauseWatch(const v1::Expectation& claim, const Rules& rules);

  // Call it after each step, with that step's events.
  void Observe(const State& state, std::span<const v1::Event> events);
  // Whether the rest of the match can no longer change the verdict.
  bool IsSettled(Tick now) const;
  // Once the match is over or the clause is settled.
  Verdict Judge(const State& state) const;

 private:
  void LookForStrays(const State& state);
  void Note(Tick now, const std::string& what);
  bool CountFits(int count) const { return count >= least_ && count <= most_; }
  Verdict JudgeOutcome(const State& state) const;

  const v1::Expectation& claim_;
  const Rules& rules_;
  Tick from_;
  Tick until_;  // The first tick that it does not look at.
  int least_ = 0;
  int most_ = 0;
  int count_ = 0;      // Of matching events, or of ticks with someone outside the zone.
  std::string first_;  // The first of those.
};

}  // namespace enfilade
