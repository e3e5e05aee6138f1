#include "core/mind/skills/ambient/formation.h"

#include "core/base/trig.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// The share of the way to its place that it would close in a second.
constexpr float kCohesion = 1.5F;
// How fast it edges away from a friend who is right on top of it.
constexpr float kSeparationSpeed = 1.5F;
constexpr float kInPlaceMeters = 0.4F;
constexpr float kLongestDirectMeters = 10;
// A place that it has not reached by then is taken by someone else.
constexpr float kShuffleSeconds = 8;

void TakeUpPlace(Soldier& soldier, Formation::Memory& memory) {
  const Assignment& assignment = soldier.mind.assignment;
  const Navigator& navigator = soldier.mind.navigator;
  NavPoint place = IntoZone(soldier, assignment.place.at);
  if (assignment.place.cover != kNoCover) place = soldier.covers()[assignment.place.cover].fire;
  const bool moved =
      memory.assigned_tick == kLongAgo || Distance(place.position, memory.place) > kInPlaceMeters;
  memory.assigned_tick = assignment.tick;
  if (moved || assignment.velocity != Vec2(0)) {
    memory.place = place.position;
    memory.place_tick = soldier.now();
  }

  const float meters = Distance(soldier.position(), place.position);
  memory.direct = assignment.role == Role::kFollow && meters < kLongestDirectMeters &&
                  soldier.CanWalk(soldier.here(), place.position);
  if (memory.direct) {
    Halt(soldier.mind.navigator);
    return;
  }
  const bool on_course = navigator.under_way() &&
                         Distance(navigator.journey.goal.position, place.position) < 1 + meters / 2;
  if (!on_course && (moved || navigator.progress == Progress::kIdle))
    GoTo(soldier, {place, Gait::kRun});
}

}  // namespace

Formation::Formation(const SkillSettings& settings)
    : spacing_meters_(settings.Number("spacing")), holds_zone_(settings.Flag("hold_zone")) {}

Bid Formation::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  const Role role = soldier.mind.assignment.role;
  if (role == Role::kGuard) return {0.9F, "its squad has given it a post"};
  if (role == Role::kFollow) return {0.9F, "it is keeping its place in the squad"};
  return Pass(role == Role::kLead ? "it leads" : "its squad is not in formation");
}

void Formation::Update(Soldier& soldier, Memory& memory) const {
  const Assignment& assignment = soldier.mind.assignment;
  soldier.intent.awareness = assignment.awareness;
  if (!assignment.place.exists()) {
    Halt(soldier.mind.navigator);
    memory = {};
  } else if (memory.assigned_tick != assignment.tick) {
    TakeUpPlace(soldier, memory);
  }
  if (memory.direct) Flock(soldier, memory);
  if (soldier.mind.navigator.under_way() || soldier.SeesTarget()) return;

  // One who stands still sweeps its sector, slowly.
  constexpr float kSweepDegrees = 25;
  constexpr float kSweepSeconds = 10;
  const Tick period = soldier.Ticks(kSweepSeconds);
  const Tick phase = (soldier.now() + Tick{soldier.self.slot} * period / 3) % period;
  const bool sweeps =
      assignment.velocity == Vec2(0) && assignment.awareness != Awareness::kPreoccupied;
  const float sweep =
      sweeps ? kSweepDegrees * SinDegrees(360 * soldier.rate().Seconds(phase) / kSweepSeconds) : 0;
  LookTowards(soldier, FacingOf(Flat(assignment.watch - soldier.position())) + sweep);
}

// It matches the leader's velocity, is drawn to its place, and keeps off its neighbours.
void Formation::Flock(Soldier& soldier, const Memory& memory) const {
  const Assignment& assignment = soldier.mind.assignment;
  const Vec2 place =
      Flat(memory.place) + assignment.velocity * soldier.SecondsSince(assignment.tick);
  const Vec2 way = place - Flat(soldier.position());
  if (assignment.velocity == Vec2(0) &&
      (Length(way) < kInPlaceMeters || soldier.SecondsSince(memory.place_tick) > kShuffleSeconds))
    return;

  Vec2 velocity = assignment.velocity + way * kCohesion;
  const float room_meters = spacing_meters_ / 2;
  soldier.blackboard.ForEachNear(soldier.position(), room_meters, [&](const Teammate& teammate) {
    const Vec2 away = Flat(soldier.position() - teammate.at.position);
    velocity += Normalized(away) * (kSeparationSpeed * (1 - Length(away) / room_meters));
  });
  soldier.intent.gait = Gait::kRun;
  soldier.intent.move = ClampLength(velocity / std::max(soldier.archetype.body.run_speed, 0.1F), 1);
}

}  // namespace enfilade
