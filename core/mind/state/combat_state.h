// What a soldier remembers of its fight. The services in combat/ and positions/ keep it.
#pragma once

#include <algorithm>
#include <vector>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/tactical/cover_map.h"

namespace enfilade {

struct TargetChoice {
  Track track = kNoTrack;
  bool was_visible = false;
  Tick next_evaluation = 0;
  ENFILADE_FIELDS(TargetChoice, (1, track), (2, was_visible), (3, next_evaluation));
};

struct Gaze {
  Vec3 glance_point{0};
  Tick glance_until = kLongAgo;
  ENFILADE_FIELDS(Gaze, (1, glance_point), (2, glance_until));
};

struct Reach {
  std::vector<Track> beyond;  // Enemies that it believes it cannot reach.
  Track barred = kNoTrack;    // The last enemy to whom a route failed.
  Tick barred_tick = kLongAgo;

  ENFILADE_FIELDS(Reach, (1, beyond), (2, barred), (3, barred_tick));
};

struct Place {
  NavPoint at;
  CoverId cover = kNoCover;

  bool exists() const { return at.poly != kNoPoly; }

  ENFILADE_FIELDS(Place, (1, at), (2, cover));
};

// What a choice of position rests on. Until some of it changes, the same place would win again.
struct Circumstances {
  Vec3 target{0};   // Where the target is. To turn to his neighbour changes nothing.
  Vec3 friends{0};  // The sum of the claims of the friends beside its position.
  Vec3 own{0};
  uint32_t facts = 0;  // A bit for each yes or no, such as whether it is pinned. Never 0, once set.

  ENFILADE_FIELDS(Circumstances, (1, target), (2, friends), (3, own), (4, facts));
};

// The place to fight from. It lapses, with its claim, after the first thought in which no skill
// keeps it.
struct Position {
  Tick kept_tick = kLongAgo;
  bool chosen = false;
  NavPoint at;
  CoverId cover = kNoCover;
  PointId point = kNoPoint;  // The nearest tactical point, if the scorer picked the place.
  Tick chosen_tick = 0;
  Tick next_choice = 0;
  Tick effect_tick = 0;          // When the fight began, or last had an effect.
  Tick closing_tick = kLongAgo;  // When the target was last seen coming nearer.
  bool assigned = false;         // A skill named this very place, and the scorer did not pick it.
  Vec3 came_from{0};             // If so, where the soldier stood then.

  Circumstances chosen_in;

  ENFILADE_FIELDS(Position, (1, kept_tick), (2, chosen), (3, at), (4, cover), (5, chosen_tick),
                  (6, next_choice), (7, effect_tick), (8, closing_tick), (9, assigned),
                  (10, chosen_in), (11, point), (12, came_from));
};

struct PredictedPoint {
  PointId point = kNoPoint;
  float meters = 0;      // Of travel from the last known position.
  bool reached = false;  // The contact has had the time to get there.
  bool dropped = false;

  bool possible() const { return reached && !dropped; }

  ENFILADE_FIELDS(PredictedPoint, (1, point), (2, meters), (3, reached), (4, dropped));
};

struct Prediction {
  std::vector<PredictedPoint> points;

  bool IsPossible(PointId point) const {
    const auto found = std::ranges::find(points, point, &PredictedPoint::point);
    return found != points.end() && found->possible();
  }

  ENFILADE_FIELDS(Prediction, (1, points));
};

}  // namespace enfilade
