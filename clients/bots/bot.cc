#include "clients/bots/bot.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace enfilade::bots {
namespace {

constexpr double kLookSeconds = 0.3;
constexpr double kPlanSeconds = 2;
constexpr double kStuckSeconds = 0.5;
constexpr double kFightMeters = 45;
constexpr double kWaypointMeters = 0.35;
constexpr double kAimErrorDegrees = 2;
constexpr double kChestShare = 0.7;
constexpr size_t kEnemiesToLookFor = 8;
constexpr size_t kSpawnsToChooseFrom = 4;
constexpr double kSearchedMeters = 5;
constexpr double kNewErrandMeters = 3;
constexpr double kSameFloorMeters = 1.5;

glm::dvec3 PointOf(const v1::Vec3& point) { return {point.x(), point.y(), point.z()}; }

void SetPoint(glm::dvec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

double FlatLength(glm::dvec3 v) { return std::hypot(v.x, v.z); }

const v1::Character& Me(const client::SnapshotReader& view) {
  return view.snapshot().player().character();
}

// The point at `share` of the character's present height.
glm::dvec3 PointUp(const client::SnapshotReader& view, const v1::Character& who, double share) {
  const v1::ArchetypeInfo& body = view.match().archetypes(who.archetype_index());
  const double height = who.stance() == v1::STANCE_CROUCHING ? body.crouch_height() : body.height();
  return PointOf(who.position()) + glm::dvec3(0, height * share, 0);
}

glm::dvec3 MyEye(const client::SnapshotReader& view) {
  return PointUp(view, Me(view), view.match().archetypes(Me(view).archetype_index()).eye_share());
}

template <typename T>
bool HasAnswer(const std::future<T>& query) {
  return query.valid() && query.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Move(glm::dvec3 forward, double ahead, double right, v1::PlayerInput& input) {
  const double length = std::max(FlatLength(forward), 1e-6);
  input.set_move_x((forward.x * ahead - forward.z * right) / length);
  input.set_move_z((forward.z * ahead + forward.x * right) / length);
}

// Holds the first weapon that has rounds, and tops it up between fights.
void TendWeapons(const client::SnapshotReader& view, bool fighting, v1::PlayerInput& input) {
  const auto& slots = view.snapshot().player().ammunition();
  const auto held = std::ranges::find_if(
      slots, [](const v1::Ammunition& rounds) { return rounds.loaded() + rounds.reserve() > 0; });
  if (held == slots.end()) return;
  input.set_weapon_slot(held - slots.begin());
  for (const v1::WeaponInfo& weapon : view.match().weapons()) {
    if (weapon.name() != held->weapon()) continue;
    input.set_reload(!fighting && held->loaded() < weapon.magazine() / 2);
  }
}

bool IsAt(const client::SnapshotReader& view, const Errand& errand) {
  const glm::dvec3 way = PointOf(errand.place) - PointOf(Me(view).position());
  return FlatLength(way) <= std::max(errand.near_meters, kWaypointMeters) &&
         std::abs(way.y) < kSameFloorMeters;
}

// No path leads into a prop, so one that is to be shot is approached from the bot's own side.
glm::dvec3 WhereToStand(const client::SnapshotReader& view, const Errand& errand) {
  constexpr double kWellWithin = 0.75;
  const glm::dvec3 place = PointOf(errand.place);
  if (errand.work != Errand::Work::kShoot) return place;
  const glm::dvec3 back = (PointOf(Me(view).position()) - place) * glm::dvec3(1, 0, 1);
  return place + back * (kWellWithin * errand.near_meters / std::max(FlatLength(back), 1.0));
}

bool HoldsAutomatic(const client::SnapshotReader& view) {
  return std::ranges::any_of(view.match().weapons(), [&](const v1::WeaponInfo& weapon) {
    return weapon.name() == Me(view).weapon() && weapon.automatic();
  });
}

}  // namespace

double Bot::Uniform(double min, double max) {
  return std::uniform_real_distribution<double>(min, max)(random_);
}

absl::StatusOr<v1::PlayerInput> Bot::Decide(const View& view) {
  now_ = static_cast<double>(view.snapshot().tick()) / view.match().tick_rate();
  v1::PlayerInput input;
  input.set_facing(Me(view).facing());
  input.set_shown_tick(view.snapshot().tick());
  if (Me(view).health() <= 0) {
    round_ = 0;
    return input;
  }
  if (round_ != view.snapshot().round() || faction_ != Me(view).faction()) BeginLife(view);
  UpdateErrand(view);
  if (absl::Status status = Look(view); !status.ok()) return status;

  const std::optional<v1::Character> target = view.Find(target_);
  const bool has_arrived = errand_ && IsAt(view, *errand_);
  const bool is_delivering = errand_ && errand_->carries && !has_arrived;
  const bool fighting = target && target->health() > 0 && !is_delivering;
  TendWeapons(view, fighting, input);
  if (fighting) {
    Fight(view, *target, input);
    return input;
  }
  if (has_arrived) {
    Work(view, input);
    return input;
  }
  if (absl::Status status = Plan(view); !status.ok()) return status;
  Walk(view, input);
  return input;
}

void Bot::BeginLife(const View& view) {
  round_ = view.snapshot().round();
  faction_ = Me(view).faction();
  taste_ = random_();
  for (const v1::FactionInfo& faction : view.match().factions()) {
    if (faction.name() != Me(view).faction()) continue;
    enemies_ = {faction.hostile_to().begin(), faction.hostile_to().end()};
  }
  target_ = 0;
  looked_for_.clear();
  waypoints_.clear();
  next_look_ = now_ + Uniform(0, kLookSeconds);
  next_plan_ = now_;
  last_progress_ = now_;
  sidestep_until_ = now_;
}

void Bot::UpdateErrand(const View& view) {
  const std::optional<Errand> old =
      std::exchange(errand_, ChooseErrand(view.snapshot(), spawns_, taste_));
  if (errand_ && old &&
      glm::distance(PointOf(errand_->place), PointOf(old->place)) > kNewErrandMeters)
    next_plan_ = now_;
}

// One of the nearest enemy spawns. From the only one, or where those are out of reach, any spawn.
const v1::Vec3& Bot::PlaceToSearch(const View& view) {
  const glm::dvec3 here = PointOf(Me(view).position());
  const auto distance = [&](const v1::Vec3* place) { return glm::distance(here, PointOf(*place)); };
  std::vector<const v1::Vec3*> places;
  for (const v1::SpawnInfo& spawn : spawns_) {
    if (IsEnemy(spawn.faction()) && distance(&spawn.at()) > kSearchedMeters) {
      places.push_back(&spawn.at());
    }
  }
  if (places.empty() || was_unreachable_) return spawns_[random_() % spawns_.size()].at();
  std::ranges::sort(places, {}, distance);
  return *places[random_() % std::min(places.size(), kSpawnsToChooseFrom)];
}

absl::Status Bot::Look(const View& view) {
  if (HasAnswer(sight_)) {
    const absl::StatusOr<v1::CheckSightResponse> sight = sight_.get();
    if (!sight.ok()) return sight.status();
    const auto clear = std::ranges::find_if(sight->answers(), &v1::SightAnswer::clear);
    const size_t index = clear - sight->answers().begin();
    target_ = index < looked_for_.size() ? looked_for_[index] : 0;
  }
  if (sight_.valid() || now_ < next_look_) return absl::OkStatus();
  next_look_ = now_ + kLookSeconds;

  v1::CheckSightRequest request;
  request.set_match_id(view.match().id());
  looked_for_.clear();
  for (const v1::Character& enemy :
       view.Nearest(enemies_, Me(view).position(), kEnemiesToLookFor)) {
    const glm::dvec3 chest = PointUp(view, enemy, kChestShare);
    if (glm::distance(MyEye(view), chest) > kFightMeters) break;
    v1::SightLine& line = *request.add_lines();
    SetPoint(MyEye(view), *line.mutable_from());
    SetPoint(chest, *line.mutable_to());
    looked_for_.push_back(enemy.id());
  }
  if (looked_for_.empty()) {
    target_ = 0;
  } else {
    sight_ = line_.CheckSight(request);
  }
  return absl::OkStatus();
}

absl::Status Bot::Plan(const View& view) {
  if (HasAnswer(route_)) {
    const absl::StatusOr<v1::FindPathResponse> route = route_.get();
    if (!route.ok()) return route.status();
    was_unreachable_ = route->path().status() != v1::PathAnswer::COMPLETE;
    const auto& points = route->path().points();
    if (!was_unreachable_) waypoints_.clear();
    // The first point is where the bot stood when it asked.
    for (int i = points.size() - 1; i > 0; --i) waypoints_.push_back(PointOf(points[i]));
  }
  if (route_.valid() || now_ < next_plan_) return absl::OkStatus();
  next_plan_ = now_ + kPlanSeconds * Uniform(0.75, 1.25);

  v1::FindPathRequest request;
  request.set_match_id(view.match().id());
  *request.mutable_from() = Me(view).position();
  const std::vector<v1::Character> enemies = view.Nearest(enemies_, Me(view).position(), 1);
  if (errand_ && !was_unreachable_) {
    SetPoint(WhereToStand(view, *errand_), *request.mutable_to());
  } else if (!enemies.empty() && !was_unreachable_) {
    *request.mutable_to() = enemies.front().position();
  } else if (waypoints_.empty() && !spawns_.empty()) {
    *request.mutable_to() = PlaceToSearch(view);
  } else {
    was_unreachable_ = false;
    return absl::OkStatus();
  }
  route_ = line_.FindPath(request);
  return absl::OkStatus();
}

void Bot::Shoot(const View& view, glm::dvec3 line, v1::PlayerInput& input) {
  const double pitch = glm::degrees(std::atan2(line.y, FlatLength(line)));
  input.set_facing(glm::degrees(std::atan2(line.x, line.z)) + Uniform(-1, 1) * kAimErrorDegrees);
  input.set_pitch(std::clamp(pitch + Uniform(-1, 1) * kAimErrorDegrees, -90.0, 90.0));
  input.set_aim(true);
  fired_ = !fired_ || HoldsAutomatic(view);
  input.set_fire(fired_);
}

void Bot::Fight(const View& view, const v1::Character& target, v1::PlayerInput& input) {
  const glm::dvec3 line = PointUp(view, target, kChestShare) - MyEye(view);
  Shoot(view, line, input);
  if (now_ >= sidestep_until_) {
    sidestep_ = -sidestep_;
    sidestep_until_ = now_ + Uniform(0.4, 1.2);
  }
  Move(line, 0, sidestep_, input);
  // The path is stale once the fight is over.
  waypoints_.clear();
  next_plan_ = now_;
  last_progress_ = now_;
}

void Bot::Work(const View& view, v1::PlayerInput& input) {
  constexpr glm::dvec3 kIntoProp(0, 0.3, 0);
  input.set_use(errand_->work == Errand::Work::kUse);
  if (errand_->work == Errand::Work::kShoot)
    Shoot(view, PointOf(errand_->place) + kIntoProp - MyEye(view), input);
  waypoints_.clear();
  next_plan_ = now_;
}

void Bot::Walk(const View& view, v1::PlayerInput& input) {
  const glm::dvec3 here = PointOf(Me(view).position());
  while (!waypoints_.empty() && FlatLength(waypoints_.back() - here) < kWaypointMeters) {
    waypoints_.pop_back();
  }
  if (waypoints_.empty() || FlatLength(PointOf(Me(view).velocity())) > 1) last_progress_ = now_;
  if (waypoints_.empty()) return;
  if (now_ - last_progress_ > kStuckSeconds) {
    input.set_use(true);  // The path may go through a door, or over a link.
    sidestep_ = Uniform(-1, 1) < 0 ? -1 : 1;
    sidestep_until_ = now_ + kStuckSeconds;
    last_progress_ = now_;
  }
  const glm::dvec3 forward = waypoints_.back() - here;
  const bool sidestepping = now_ < sidestep_until_;
  input.set_facing(glm::degrees(std::atan2(forward.x, forward.z)));
  Move(forward, sidestepping ? 0.3 : 1, sidestepping ? sidestep_ : 0, input);
}

}  // namespace enfilade::bots
