// All that a skill can do. What it asks of the body holds until the next thought, while a
// journey lasts until it ends. The header of each service says what its function does.
#pragma once

#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/gaze.h"
#include "core/mind/combat/reach.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/node_hopping.h"
#include "core/mind/positions/positions.h"
#include "core/mind/positions/prediction.h"
#include "core/mind/positions/search.h"
#include "core/mind/rooms/door_handling.h"
#include "core/mind/skills/task.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {

class Actions {
 public:
  explicit Actions(MutableSoldier& soldier) : soldier_(soldier) {}

  // Think again no later than this, for something that cannot wait for the next regular thought.
  void ThinkAgainBy(Tick tick) { soldier_.ThinkAgainBy(tick); }
  void ThinkAgainNextTick() { soldier_.ThinkAgainBy(soldier_.now() + 1); }

  // Go.
  void GoTo(Journey journey) { enfilade::GoTo(soldier_, journey); }
  void GoNear(Vec3 position, Journey journey) { enfilade::GoNear(soldier_, position, journey); }
  void GoTowards(Vec3 guess, Journey journey) { enfilade::GoTowards(soldier_, guess, journey); }
  bool StepTo(Vec3 point) { return enfilade::StepTo(soldier_, point); }
  void Halt() { enfilade::Halt(soldier_.mind.navigator); }
  void Run(Vec2 direction) { soldier_.intent.move = direction; }
  void Roll() { soldier_.intent.roll = true; }
  void IgnoreZone() { soldier_.zone.reset(); }

  // Look.
  void LookAt(Vec3 point) { enfilade::LookAt(soldier_, point); }
  void LookTowards(float facing_degrees, float degrees_per_second = 0) {
    enfilade::LookTowards(soldier_, facing_degrees, degrees_per_second);
  }
  void LookAround() { enfilade::LookAround(soldier_); }
  void IgnoreGlances() { soldier_.ignores_glances = true; }
  void SeeWith(Awareness awareness) { soldier_.intent.awareness = awareness; }

  // Aim and fire.
  void Aim(const Contact& contact) { enfilade::Aim(soldier_, contact); }
  void AimAt(Vec3 point) { enfilade::AimAt(soldier_, point); }
  bool Engage(const Contact& contact, Tick blind_fire_ticks = 0) {
    return enfilade::Engage(soldier_, contact, blind_fire_ticks);
  }
  bool FireAt(Vec3 point, std::string_view reason) {
    return enfilade::FireAt(soldier_, soldier_.self.eye, point, reason);
  }
  void FireBlind(Vec3 muzzle, Vec3 point) { enfilade::FireBlind(soldier_, muzzle, point); }
  void Reload() { soldier_.intent.reload = true; }
  void Strike() { soldier_.intent.strike = true; }
  void Throw(int grenade_slot, Vec3 velocity) {
    soldier_.intent.throw_grenade = true;
    soldier_.intent.grenade_slot = grenade_slot;
    soldier_.intent.throw_velocity = velocity;
  }

  // Use its body.
  void Crouch(bool crouches = true) { soldier_.intent.crouch = crouches; }
  void Flinch() { soldier_.intent.flinch = true; }
  void HelpUp() { soldier_.intent.revive = true; }
  void UseObjective() { soldier_.intent.uses_objective = true; }
  bool WorkDoor(int door) { return enfilade::WorkDoor(soldier_, door); }
  void Mount(int turret) { soldier_.intent.turret = turret; }

  // Claim a place, or a turn.
  void ChoosePosition(const Contact& target) { enfilade::ChoosePosition(soldier_, target); }
  void KeepPosition() { enfilade::KeepPosition(soldier_); }
  void TakePosition(NavPoint at, CoverId cover) { enfilade::TakePosition(soldier_, at, cover); }
  void ShiftPosition(NavPoint at) { enfilade::ShiftPosition(soldier_, at); }
  void ClaimPosition(NavPoint at, CoverId cover = kNoCover) {
    enfilade::ClaimPosition(soldier_, at, cover);
  }
  void AbandonPositionFor(const Place& refuge) { enfilade::AbandonPositionFor(soldier_, refuge); }
  void FightInTheOpen(const Contact& target, bool walks) {
    enfilade::FightInTheOpen(soldier_, target, walks);
  }
  bool ReachPosition(Gait gait, float meters) {
    return enfilade::ReachPosition(soldier_, gait, meters);
  }
  void DropPosition() { soldier_.mind.position = {}; }
  void SetPost(Post post) { soldier_.mind.post = post; }
  void ClaimTurnToThrow(Tick since) { soldier_.mind.throw_turn_tick = since; }
  void ClaimTurnToStrike(Tick since) { soldier_.announcement.brawling_since = since; }

  // Search.
  void CrossOffWhatIsInView() { enfilade::CrossOffWhatIsInView(soldier_); }
  std::optional<NavPoint> PickPlaceToSearch(const SearchArea& area) {
    return enfilade::PickPlaceToSearch(soldier_, area);
  }
  void BeginPrediction(const Contact& quarry) {
    soldier_.mind.prediction = enfilade::BeginPrediction(soldier_, quarry);
  }
  void UpdatePrediction(float reach_meters) {
    enfilade::UpdatePrediction(soldier_, reach_meters, soldier_.mind.prediction);
  }
  void RuleOut(PointId point) { enfilade::RuleOut(point, soldier_.mind.prediction); }

  // Say.
  void Say(std::string line) { soldier_.Report(SaidEvent{std::move(line)}); }
  void SaySearching() { soldier_.announcement.searching = true; }
  void SayArrived() { soldier_.Report(ArrivedEvent{}); }
  void SayMoveIsOver() {
    soldier_.mind.assignment.done = true;
    ThinkAgainNextTick();
  }
  void SayPulledBack(float facing_degrees) {
    soldier_.mind.CompleteOrder(soldier_.here(), facing_degrees);
  }
  void SayTargetIsOutOfReach() { GiveUpOnTarget(soldier_); }
  void SayTargetIsLost() { soldier_.gives_up_target = true; }

  // Do as several skills do.
  void CarryOutTask(float arrive_meters) { enfilade::CarryOutTask(soldier_, arrive_meters); }
  void RestartTaskPack() { soldier_.mind.task.pack_progress = {}; }
  TaskStatus PlayPack(int pack, Tick loop_ticks, PackProgress& progress) {
    return enfilade::PlayPack(soldier_, pack, loop_ticks, progress);
  }
  bool FightByHops(const HopSettings& hops, Tick& next_hop) {
    return enfilade::FightByHops(soldier_, hops, next_hop);
  }

 private:
  MutableSoldier& soldier_;
};

}  // namespace enfilade
