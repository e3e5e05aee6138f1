// What soldiers tell their friends. A call is an event for players, and changes no mind.
#pragma once

#include <cstdint>
#include <string>

#include "core/sim/frame.h"

namespace enfilade {

// Saves hold these numbers, so new ones go at the end.
enum class CallKind : uint8_t {
  // By voice.
  kContact,
  kReloading,
  kGrenade,
  kSmoke,
  kFlankingLeft,
  kFlankingRight,
  kCovering,
  kFallingBack,
  kManDown,
  kFollowing,
  kHolding,
  // By radio: what it has been told to do.
  kAttacking,
  kDefending,
  kGathering,
  kFetching,
  kEscorting,
  kIntercepting,
  // By radio: news.
  kObjectiveWon,
  kObjectiveLost,
  kObjectiveThreatened,
  kCarrierSeen,
};

struct SpokenCall {
  CallKind kind = CallKind::kContact;
  std::string text;
  std::string reason;
  Vec3 at{0};
  int objective = kNoObjective;
};

// Says nothing if friends have just heard the same, or someone else is still speaking.
void CallOut(const Model& model, Slot speaker, const SpokenCall& call, State& state);

// Likewise, by the living bot of that faction who is nearest to what it is about.
void CallOutByNearest(const Model& model, FactionId faction, const SpokenCall& call, State& state);

// As a soldier would say it: "B", or "the red flag".
std::string SpokenName(const ObjectiveSetup& objective);

// The calls that this tick's fighting gives rise to.
void CallOutTheFight(const Frame& frame);

}  // namespace enfilade
