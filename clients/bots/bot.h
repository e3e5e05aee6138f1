// A simple player, which shoots what it sees. It walks the server's paths to the objectives; with
// none, towards the nearest enemy; and if it is told of none, to where enemies spawn.
#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "clients/bots/errand.h"
#include "clients/bots/line.h"

namespace enfilade::bots {

class Bot {
 public:
  // `spawns` are the places to search when there is no enemy to reach.
  Bot(Line& line, const std::vector<v1::SpawnInfo>& spawns, uint32_t seed)
      : line_(line), spawns_(spawns), random_(seed) {}

  // The input that answers the latest snapshot. Fails if a query did.
  absl::StatusOr<v1::PlayerInput> Decide(const client::SnapshotReader& view);

  bool IsEnemy(const std::string& faction) const { return enemies_.contains(faction); }

 private:
  using View = client::SnapshotReader;

  void BeginLife(const View& view);
  const v1::Vec3& PlaceToSearch(const View& view);
  void UpdateErrand(const View& view);
  absl::Status Look(const View& view);
  absl::Status Plan(const View& view);
  void Fight(const View& view, const v1::Character& target, v1::PlayerInput& input);
  void Work(const View& view, v1::PlayerInput& input);
  void Shoot(const View& view, glm::dvec3 line, v1::PlayerInput& input);
  void Walk(const View& view, v1::PlayerInput& input);
  double Uniform(double min, double max);

  Line& line_;
  const std::vector<v1::SpawnInfo>& spawns_;
  std::mt19937 random_;
  std::string faction_;
  std::set<std::string> enemies_;
  uint32_t round_ = 0;  // Of the present life, or 0 while dead.
  double now_ = 0;      // Seconds into the round.

  uint32_t taste_ = 0;  // ChooseErrand's random seed, fixed for one life.
  std::optional<Errand> errand_;

  std::future<absl::StatusOr<v1::CheckSightResponse>> sight_;
  std::vector<uint32_t> looked_for_;
  double next_look_ = 0;
  uint32_t target_ = 0;
  bool fired_ = false;

  std::future<absl::StatusOr<v1::FindPathResponse>> route_;
  std::vector<glm::dvec3> waypoints_;  // The next is last.
  double next_plan_ = 0;
  bool was_unreachable_ = false;
  double last_progress_ = 0;
  double sidestep_until_ = 0;
  double sidestep_ = 1;  // To the right, or -1 for the left.
};

}  // namespace enfilade::bots
