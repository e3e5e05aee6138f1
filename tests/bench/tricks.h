// The cheap tricks that players try, each with the place where it works best.
#pragma once

#include <string>
#include <vector>

#include "core/level/geometry/mesh.h"
#include "tests/bench/trick_player.h"

namespace enfilade {

struct Trick {
  std::string name;
  Mesh (*level)();
  Vec3 player_at{0};
  Vec3 squad_at{0};
  // Where the squad is ordered to. With no order, it stands facing the player until it is shot at.
  std::optional<Vec3> squad_goal;
  TrickHabit habit;
  std::string weapon = "assault-rifle-b";
};

std::vector<Trick> AllTricks();

}  // namespace enfilade
