// formation: keeps the place that its squad gives it out of combat: in the file, in the wedge,
// or at a post in its zone.

#include <numbers>

#include "core/base/trig.h"
#include "core/mind/skills/skill.h"

namespace enfilade::formation_skill {

struct Memory {
  Tick assigned_tick = kLongAgo;
  Vec3 place{0};
  Tick place_tick = 0;  // When the place last moved.
  bool direct = false;  // It is a straight walk away.

  ENFILADE_FIELDS(Memory, (1, assigned_tick), (2, place), (3, place_tick), (4, direct));
};

constexpr float kInPlaceMeters = 0.4F;
constexpr float kLongestDirectMeters = 10;
// If the soldier has not reached its place in this time, it assumes that someone else is on it.
constexpr float kShuffleSeconds = 8;

void TakeUpPlace(const Soldier& soldier, Actions& act, Memory& memory) {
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
    act.Halt();
    return;
  }
  const bool on_course = navigator.under_way() &&
                         Distance(navigator.journey.goal.position, place.position) < 1 + meters / 2;
  if (!on_course && (moved || navigator.progress == Progress::kIdle)) act.GoTo({place, Gait::kRun});
}

class Formation : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_formation = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Role role = soldier.mind.assignment.role;
    if (role == Role::kGuard) return Want("its squad has given it a post");
    if (role == Role::kFollow) return Want("it is keeping its place in the squad");
    return Pass(role == Role::kLead ? "it leads" : "its squad is not in formation");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Assignment& assignment = soldier.mind.assignment;
    act.SeeWith(assignment.awareness);
    if (!assignment.place.exists()) {
      act.Halt();
      memory = {};
    } else if (memory.assigned_tick != assignment.tick) {
      TakeUpPlace(soldier, act, memory);
    }
    if (memory.direct) Flock(soldier, act, memory);
    if (soldier.mind.navigator.under_way() || soldier.SeesTarget()) return;

    const Tick period = soldier.Ticks(sweep_seconds_);
    const Tick phase = (soldier.now() + Tick{soldier.self.slot} * period / 3) % period;
    const bool sweeps =
        assignment.velocity == Vec2(0) && assignment.awareness != Awareness::kPreoccupied;
    const float amplitude = sweeps ? sweep_degrees_ : 0;
    const float cycle_degrees = 360 * soldier.rate().Seconds(phase) / sweep_seconds_;
    const float fastest = amplitude * 2 * std::numbers::pi_v<float> / sweep_seconds_;
    act.LookTowards(FacingOf(Flat(assignment.watch - soldier.position())) +
                        amplitude * SinDegrees(cycle_degrees),
                    fastest * CosDegrees(cycle_degrees));
  }

 private:
  // It matches the leader's velocity, is drawn to its place, and keeps off its neighbours.
  void Flock(const Soldier& soldier, Actions& act, const Memory& memory) const {
    const Assignment& assignment = soldier.mind.assignment;
    const Vec2 place =
        Flat(memory.place) + assignment.velocity * soldier.SecondsSince(assignment.tick);
    const Vec2 way = place - Flat(soldier.position());
    if (assignment.velocity == Vec2(0) &&
        (Length(way) < kInPlaceMeters || soldier.SecondsSince(memory.place_tick) > kShuffleSeconds))
      return;

    Vec2 velocity = assignment.velocity + way * cohesion_;
    const float room_meters = spacing_meters_ / 2;
    soldier.blackboard.ForEachNear(soldier.position(), room_meters, [&](const Teammate& teammate) {
      const Vec2 away = Flat(soldier.position() - teammate.at.position);
      velocity += Normalized(away) * (separation_speed_ * (1 - Length(away) / room_meters));
    });
    act.Run(ClampLength(velocity / std::max(soldier.archetype.body.run_speed, 0.1F), 1));
  }

  float spacing_meters_ = Number("spacing");
  float cohesion_ = Number("cohesion");
  float separation_speed_ = Number("separation_speed");
  float sweep_degrees_ = Number("sweep_angle");
  float sweep_seconds_ = Number("sweep_time");
};

SkillMaker Maker() { return MakeSkill<Formation, Memory>; }

}  // namespace enfilade::formation_skill
