#include "server/tools/report/conduct.h"

#include "core/world/bodies/shelter.h"

namespace enfilade {
namespace {

constexpr float kSampleSeconds = 0.17F;
constexpr float kStuckMeters = 0.3F;
constexpr float kStuckSeconds = 1;
constexpr float kOverlapMeters = 0.05F;
constexpr float kNearMissMeters = 2;
constexpr float kUnderFireSeconds = 2;
constexpr float kIdleSeconds = 1.5F;
constexpr float kLegMeters = 2;
constexpr float kReversalSeconds = 3;
constexpr float kCosineOfReversal = -0.707F;

double Share(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

v1::ConductTotals ConductCounts::Totals() const {
  v1::ConductTotals totals;
  totals.set_alive(alive);
  totals.set_wanting_to_move(wanting_to_move);
  totals.set_stuck(stuck);
  totals.set_overlapping(overlapping);
  totals.set_under_fire(under_fire);
  totals.set_idle_in_open(idle_in_open);
  totals.set_in_cover(in_cover);
  totals.set_reversals(reversals);
  totals.set_damage(damage);
  totals.set_friendly_damage(friendly_damage);
  return totals;
}

void ConductCounts::Add(const v1::ConductTotals& totals) {
  alive += totals.alive();
  wanting_to_move += totals.wanting_to_move();
  stuck += totals.stuck();
  overlapping += totals.overlapping();
  under_fire += totals.under_fire();
  idle_in_open += totals.idle_in_open();
  in_cover += totals.in_cover();
  reversals += totals.reversals();
  damage += totals.damage();
  friendly_damage += totals.friendly_damage();
}

v1::ConductReport ConductCounts::Report(TickRate rate) const {
  v1::ConductReport report;
  report.set_stuck_share(Share(stuck, wanting_to_move));
  report.set_overlapping_share(Share(overlapping, alive));
  report.set_idle_under_fire_share(Share(idle_in_open, under_fire));
  report.set_in_cover_under_fire_share(Share(in_cover, under_fire));
  report.set_reversals_per_minute(Share(reversals, alive) * 60 * rate.hertz);
  report.set_friendly_fire_share(Share(friendly_damage, damage));
  return report;
}

void ConductMeter::Observe(const Model& model, const State& state) {
  for (const Event& event : state.events) {
    if (const ShotEvent* shot = event.As<ShotEvent>())
      shots_.emplace_back(state.world.bodies[event.actor].faction, *shot);
    if (event.As<DamagedEvent>() != nullptr) NoteDamage(model, state, event);
  }
  // Bodies are sampled, and each sample stands for its whole period.
  const Tick period = model.rules.rate.Period(kSampleSeconds);
  if (state.tick % period != 0) return;
  IndexTheLiving(state);
  for (const auto& [faction, shot] : shots_)
    NoteShot(model.rules.factions[faction].enemies, state, shot);
  shots_.clear();
  for (const PointGrid::Point& point : points_) {
    const Body& body = state.world.bodies[point.id];
    if (body.is_player) continue;
    counts_.alive += period;
    if (Overlaps(state, point.id)) counts_.overlapping += period;
    MeasureStalls(model.rules.rate, period, body, state.intents[point.id], records_[point.id]);
    MeasureReversals(model.rules.rate, state.tick, body, records_[point.id]);
    MeasureShelter(model, state, point.id, period);
  }
}

void ConductMeter::IndexTheLiving(const State& state) {
  records_.resize(state.slots());
  points_.clear();
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (!body.alive()) continue;
    points_.push_back({Flat(body.position()), slot, body.faction});
    if (records_[slot].generation == body.generation) continue;
    records_[slot] = {.generation = body.generation,
                      .stall_place = body.position(),
                      .leg_start = body.position()};
  }
  grid_.Build(points_, /*cells_per_point=*/0.5F);
}

void ConductMeter::NoteShot(FactionSet enemies, const State& state, const ShotEvent& shot) {
  grid_.ForEachAlong(
      Flat(shot.from), Flat(shot.to), kNearMissMeters, [&](const PointGrid::Point& point) {
        if (!Contains(enemies, point.kind)) return;
        const Vec3 middle = Raised(state.world.bodies[point.id].position(), 1);
        if (Distance(middle, NearestOnSegment(shot.from, shot.to, middle)) > kNearMissMeters)
          return;
        records_[point.id].shot_at_tick = state.tick;
        records_[point.id].shot_from = shot.from;
      });
}

void ConductMeter::NoteDamage(const Model& model, const State& state, const Event& damage) {
  if (damage.other() == kNoSlot) return;
  const Body& shooter = state.world.bodies[damage.other()];
  if (shooter.is_player) return;
  counts_.damage += damage.As<DamagedEvent>()->amount;
  const FactionId victims = state.world.bodies[damage.actor].faction;
  if (Contains(model.rules.factions[shooter.faction].friends, victims))
    counts_.friendly_damage += damage.As<DamagedEvent>()->amount;
}

void ConductMeter::MeasureStalls(TickRate rate, Tick ticks, const Body& body, const Intent& intent,
                                 Record& record) {
  const bool wants_to_move = intent.move != Vec2(0);
  if (wants_to_move) counts_.wanting_to_move += ticks;
  if (!wants_to_move || Distance(body.position(), record.stall_place) >= kStuckMeters) {
    record.stall_place = body.position();
    record.stalled_ticks = 0;
    return;
  }
  // Once a stall is known to be one, all of it counts.
  const Tick least = rate.Ticks(kStuckSeconds);
  const bool known = record.stalled_ticks >= least;
  record.stalled_ticks += ticks;
  if (record.stalled_ticks >= least) counts_.stuck += known ? ticks : record.stalled_ticks;
}

void ConductMeter::MeasureReversals(TickRate rate, Tick now, const Body& body, Record& record) {
  if (FlatDistance(body.position(), record.leg_start) < kLegMeters) return;
  const Vec2 leg = Normalized(Flat(body.position() - record.leg_start));
  const bool soon = now - record.last_leg_tick <= rate.Ticks(kReversalSeconds);
  if (soon && Dot(leg, record.last_leg) < kCosineOfReversal) ++counts_.reversals;
  record.leg_start = body.position();
  record.last_leg = leg;
  record.last_leg_tick = now;
}

void ConductMeter::MeasureShelter(const Model& model, const State& state, Slot slot, Tick ticks) {
  const TickRate rate = model.rules.rate;
  const Record& record = records_[slot];
  if (state.tick - record.shot_at_tick > rate.Ticks(kUnderFireSeconds)) return;
  counts_.under_fire += ticks;

  const Body& body = state.world.bodies[slot];
  const Vec3 head = Raised(body.position(), body.height_meters * kHeadShare);
  if (IsShelteredFrom(model.covers, body, record.shot_from) ||
      model.level->bvh().Occluded(record.shot_from, head) ||
      state.world.overlay.Hides(record.shot_from, head)) {
    counts_.in_cover += ticks;
    return;
  }
  const bool firing = state.tick - state.world.guns[slot].fired_tick <= rate.Ticks(kIdleSeconds);
  if (body.motion == Motion::kStill && !firing) counts_.idle_in_open += ticks;
}

bool ConductMeter::Overlaps(const State& state, Slot slot) const {
  constexpr float kWidestRadiusMeters = 2;
  const Body& body = state.world.bodies[slot];
  bool overlaps = false;
  grid_.ForEachNear(Flat(body.position()), body.radius_meters + kWidestRadiusMeters,
                    [&](const PointGrid::Point& point) {
                      const Body& other = state.world.bodies[point.id];
                      const float gap = FlatDistance(body.position(), other.position()) -
                                        body.radius_meters - other.radius_meters;
                      const bool same_floor = std::abs(body.position().y - other.position().y) < 1;
                      overlaps |= point.id != slot && same_floor && gap < -kOverlapMeters;
                    });
  return overlaps;
}

}  // namespace enfilade
