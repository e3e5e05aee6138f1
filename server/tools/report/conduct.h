// How well the AI conducted itself, measured from bodies and bullets and not from what minds say.
// ConductReport, in reports.proto, defines each figure.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/shapes/point_grid.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// In soldier-ticks, but for the last three.
struct ConductCounts {
  int64_t alive = 0;
  int64_t wanting_to_move = 0;
  int64_t stuck = 0;
  int64_t overlapping = 0;
  int64_t under_fire = 0;
  int64_t idle_in_open = 0;
  int64_t in_cover = 0;
  int64_t reversals = 0;
  int64_t damage = 0;
  int64_t friendly_damage = 0;

  v1::ConductTotals Totals() const;
  void Add(const v1::ConductTotals& totals);
  v1::ConductReport Report(TickRate rate) const;
};

class ConductMeter {
 public:
  // Call it after each step.
  void Observe(const Model& model, const State& state);
  const ConductCounts& counts() const { return counts_; }

 private:
  struct Record {
    uint32_t generation = 0;
    Vec3 stall_place{0};
    Tick stalled_ticks = 0;
    Vec3 leg_start{0};
    Vec2 last_leg{0};
    Tick last_leg_tick = kLongAgo;
    Tick shot_at_tick = kLongAgo;
    Vec3 shot_from{0};
  };

  void IndexTheLiving(const State& state);
  void NoteShot(FactionSet enemies, const State& state, const ShotEvent& shot);
  void NoteDamage(const Model& model, const State& state, const Event& damage);
  void MeasureStalls(TickRate rate, Tick ticks, const Body& body, const Intent& intent,
                     Record& record);
  void MeasureReversals(TickRate rate, Tick now, const Body& body, Record& record);
  void MeasureShelter(const Model& model, const State& state, Slot slot, Tick ticks);
  bool Overlaps(const State& state, Slot slot) const;

  ConductCounts counts_;
  std::vector<std::pair<FactionId, ShotEvent>> shots_;  // Since the last sample.
  std::vector<Record> records_;                         // By slot.
  std::vector<PointGrid::Point> points_;
  PointGrid grid_;
};

}  // namespace enfilade
