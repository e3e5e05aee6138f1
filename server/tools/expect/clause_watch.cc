#include "server/tools/expect/clause_watch.h"

#include <algorithm>
#include <limits>

#include <absl/strings/str_format.h>

#include "server/tools/expect/event_match.h"

namespace enfilade {
namespace {

constexpr int kAnyNumber = std::numeric_limits<int>::max();

int CountLiving(const Rules& rules, const State& state, const std::string& actor) {
  int living = 0;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    const bool lives = !character.removed() && state.world.bodies[slot].in_play();
    if (lives && IsActor(rules, character, actor)) ++living;
  }
  return living;
}

}  // namespace

ClauseWatch::ClauseWatch(const v1::Expectation& claim, const Rules& rules)
    : claim_(claim),
      rules_(rules),
      from_(rules.rate.Ticks(claim.after_seconds())),
      until_(claim.has_before_seconds() ? rules.rate.Ticks(claim.before_seconds()) : kNever) {
  if (claim.has_ends_within()) until_ = rules.rate.Ticks(claim.ends_within()) + 1;
  if (claim.has_happens() || claim.has_alive()) {
    least_ = claim.has_at_least() || claim.has_at_most() ? claim.at_least() : 1;
    most_ = claim.has_at_most() ? claim.at_most() : kAnyNumber;
  }
}

void ClauseWatch::Observe(const State& state, std::span<const v1::Event> events) {
  if (state.tick < from_ || IsSettled(state.tick - 1)) return;
  if (claim_.has_stays_in()) LookForStrays(state);
  if (!claim_.has_happens() && !claim_.has_never()) return;
  const v1::EventPattern& pattern = claim_.has_happens() ? claim_.happens() : claim_.never();
  for (const v1::Event& event : events) {
    if (Matches(pattern, event, rules_, state.roster)) Note(state.tick, EventText(event));
  }
}

bool ClauseWatch::IsSettled(Tick now) const {
  const bool has_enough = claim_.has_happens() && most_ == kAnyNumber && count_ >= least_;
  return now + 1 >= until_ || count_ > most_ || has_enough;
}

Verdict ClauseWatch::Judge(const State& state) const {
  if (claim_.has_winner() || claim_.has_ends_within()) return JudgeOutcome(state);
  if (claim_.has_alive()) {
    const int living = CountLiving(rules_, state, claim_.alive());
    return {CountFits(living), absl::StrFormat("%d alive at the end", living)};
  }
  if (count_ == 0)
    return {CountFits(0), claim_.has_stays_in() ? "nobody left" : "it never happened"};
  if (count_ == 1) return {CountFits(1), first_};
  return {CountFits(count_), absl::StrFormat("%d times, first %s", count_, first_)};
}

void ClauseWatch::LookForStrays(const State& state) {
  const v1::Confinement& confinement = claim_.stays_in();
  const auto zone = std::ranges::find(state.zones, confinement.zone(), &Zone::name);
  if (zone == state.zones.end()) return;  // The script has yet to define it.
  Cylinder shape = zone->shape;
  if (zone->carrier != kNoSlot) shape.base = state.world.bodies[zone->carrier].position();

  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    const Body& body = state.world.bodies[slot];
    if (character.removed() || !body.alive() || !IsActor(rules_, character, confinement.actor()))
      continue;
    const Vec3 at = body.position();
    if (shape.Contains(at, -static_cast<float>(confinement.margin()))) continue;
    return Note(state.tick, absl::StrFormat("%s was outside, at [%.1f, %.1f, %.1f]", character.name,
                                            at.x, at.y, at.z));
  }
}

void ClauseWatch::Note(Tick now, const std::string& what) {
  if (count_++ == 0) first_ = absl::StrFormat("at %.1f s, %s", rules_.rate.Seconds(now), what);
}

Verdict ClauseWatch::JudgeOutcome(const State& state) const {
  const float seconds = rules_.rate.Seconds(state.tick);
  const Outcome& outcome = state.outcome;
  if (!outcome.ended) return {false, absl::StrFormat("it had not ended after %.1f s", seconds)};
  const bool drawn = outcome.winner == Outcome::kNobody;
  const std::string winner = drawn ? "nobody" : rules_.factions[outcome.winner].name;
  const bool in_time = state.tick >= from_ && state.tick < until_;
  const bool as_claimed = !claim_.has_winner() || (!drawn && winner == claim_.winner());
  return {in_time && as_claimed, absl::StrFormat("%s won at %.1f s", winner, seconds)};
}

}  // namespace enfilade
