// When attackers wait for each other.
#pragma once

#include <optional>
#include <span>

#include "core/mind/faction/jobs.h"

namespace enfilade {

// One who has a job, and takes orders.
struct CrewMember {
  const Subordinate* soldier = nullptr;
  float meters = 0;  // To the job.
};

// Those in front wait, while others who would turn the odds are about to catch them up. Returns how
// far from the job the last of those who wait is, or 0 if nobody does.
float HoldBackTheFront(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
                       std::span<const CrewMember> crew, Assault& assault);

// Those who are to raid a `carry` objective, such as a flag, go in waves, and between waves they
// guard their own. A wave sets out when some of the enemy are known to be dead or elsewhere, or
// when none has come for a while. Returns the place at which newcomers are to wait, if they are to.
std::optional<Vec3> HoldBackTheNextWave(const CommanderView& view, const InfluenceMap& map,
                                        const OpenJob& job, std::span<const CrewMember> crew,
                                        Commander& commander);

}  // namespace enfilade
