#include "core/agent/pose.h"

#include <array>

namespace enfilade {

std::string_view NameOf(Stance stance) {
  return stance == Stance::kStanding ? "standing" : "crouching";
}

std::string_view NameOf(Action action) {
  static constexpr std::array<std::string_view, kActionCount> kNames = {
      "idle",      "walk",  "run",        "sprint",          "aim",   "fire",   "reload", "roll",
      "stunned",   "hide",  "peek",       "fire_from_cover", "vault", "jump",   "drop",   "climb",
      "ladder",    "throw", "blind_fire", "flinch",          "melee", "downed", "revive", "play",
      "man_turret"};
  return kNames.at(static_cast<int>(action));
}

}  // namespace enfilade
