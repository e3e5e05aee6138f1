// Stages the moments at which a player would notice a slow soldier, and times each from events.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace enfilade {

class Battle;

// What the soldier is doing when the moment comes. In a crowd it fights 24 enemies who are all in
// view, and all nearer than anyone who then opens fire on it.
enum class Occupation : uint8_t { kIdle, kDuel, kCrowd };

struct Reaction {
  std::string_view name;
  double (*seconds)(Occupation occupation, Battle& battle);  // Infinite if there is no reaction.
};

// From coming into view to being shot at; from a hit in the back to a change of skill or a shot in
// answer; from a grenade's throw to running; and from an attacker's first shot to an answer.
extern const std::array<Reaction, 4> kReactions;

// The seed also sets where in a second the moment falls.
double MeanSeconds(const Reaction& reaction, Occupation occupation, int hertz, uint32_t seeds);

}  // namespace enfilade
