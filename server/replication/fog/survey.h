// Where every body is and will be, and who has just fired. It is taken once a tick, for all
// players.
#pragma once

#include <vector>

#include "core/base/ids.h"
#include "core/base/vec.h"

namespace enfilade {

struct Model;
struct State;

// A body is sent this long before it or the player could step into the other's view.
inline constexpr float kLookAheadSeconds = 0.3F;

struct Silhouette {
  Vec3 feet{0};
  Vec3 ahead{0};  // Where the feet will be after the look-ahead.
  float height_meters = 0;
  float radius_meters = 0;
  uint32_t id = 0;  // 0 if it is absent.
  FactionId faction = 0;
};

struct LineOfFire {
  Slot shooter = kNoSlot;
  Vec3 from{0};
  Vec3 direction{0};
  float length_meters = 0;
};

class BodySurvey {
 public:
  void Take(const Model& model, const State& state);

  const std::vector<Silhouette>& silhouettes() const { return silhouettes_; }  // By slot.
  // Those who have come, gone, leapt, stood up or changed sides since the last survey, none of
  // which a look-ahead foresees.
  const std::vector<Slot>& sudden() const { return sudden_; }
  const std::vector<LineOfFire>& fire() const { return fire_; }

 private:
  std::vector<Silhouette> silhouettes_;
  std::vector<Slot> sudden_;
  std::vector<LineOfFire> fire_;
};

}  // namespace enfilade
