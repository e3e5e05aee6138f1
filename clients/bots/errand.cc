#include "clients/bots/errand.h"

#include <cmath>
#include <random>
#include <string>
#include <utility>

namespace enfilade::bots {
namespace {

Errand ErrandAt(const v1::Vec3& place, const v1::ObjectiveState& objective,
                Errand::Work work = Errand::Work::kStand) {
  return {place, objective.radius() / 2, work};
}

// To the thing's own destination; or else to its side's own thing; or else to its base.
const v1::Vec3& WhereToDeliver(const v1::ObjectiveState& carried, const v1::Snapshot& snapshot,
                               const std::vector<v1::SpawnInfo>& spawns) {
  if (carried.has_to()) return carried.to();
  const std::string& side = snapshot.player().character().faction();
  for (const v1::ObjectiveState& own : snapshot.objectives()) {
    if (own.kind() == "carry" && own.owner() == side) return own.at();
  }
  for (const v1::SpawnInfo& spawn : spawns) {
    if (spawn.faction() == side) return spawn.at();
  }
  return carried.at();
}

// Nothing if all is well with it.
std::optional<Errand> WhatItNeeds(const v1::ObjectiveState& objective, const std::string& side) {
  const bool is_ours = objective.owner() == side;
  if (objective.status() != "in_place") {
    // To pick it up, to go with its carrier, or to stop him.
    if (objective.has_position()) return ErrandAt(objective.position(), objective);
    return std::nullopt;
  }
  if (is_ours) {
    const bool is_threatened = !objective.taker().empty() && objective.taker() != side;
    return is_threatened ? std::optional(ErrandAt(objective.at(), objective)) : std::nullopt;
  }
  if (objective.kind() == "use") return ErrandAt(objective.at(), objective, Errand::Work::kUse);
  if (objective.kind() != "destroy") return ErrandAt(objective.at(), objective);
  constexpr double kShootingMeters = 4;
  return Errand{objective.at(), kShootingMeters, Errand::Work::kShoot};
}

}  // namespace

std::optional<Errand> ChooseErrand(const v1::Snapshot& snapshot,
                                   const std::vector<v1::SpawnInfo>& spawns, uint32_t taste) {
  const v1::Character& me = snapshot.player().character();
  std::minstd_rand dice(taste);
  std::optional<Errand> best;
  std::pair<bool, double> best_rank;
  for (const v1::ObjectiveState& objective : snapshot.objectives()) {
    const double dislike = std::uniform_real_distribution<double>(1, 2)(dice);
    if (objective.status() == "done" || objective.status() == "lost") continue;
    if (objective.status() == "carried" && objective.carrier() == me.name()) {
      const bool is_escorted = objective.kind() == "escort";
      Errand delivery = ErrandAt(
          is_escorted ? objective.at() : WhereToDeliver(objective, snapshot, spawns), objective);
      delivery.carries = true;
      return delivery;
    }
    const std::optional<Errand> need = WhatItNeeds(objective, me.faction());
    const Errand errand = need.value_or(ErrandAt(objective.at(), objective));
    const double meters =
        std::hypot(errand.place.x() - me.position().x(), errand.place.z() - me.position().z());
    const std::pair rank(!need, meters * dislike);
    if (best && best_rank <= rank) continue;
    best = errand;
    best_rank = rank;
  }
  return best;
}

}  // namespace enfilade::bots
