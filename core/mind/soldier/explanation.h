// The sink into which the deciding code writes its reasons, when someone asks for them.
#pragma once

#include <string_view>
#include <vector>

#include "core/agent/event.h"
#include "core/agent/item.h"
#include "core/agent/percept.h"
#include "core/defs/rules/skill_rules.h"

namespace enfilade {

// Names and reasons are string literals.

struct Term {
  std::string_view name;
  float value = 0;
};

// Adds up a score, and keeps its terms if it has somewhere to put them.
class Tally {
 public:
  explicit Tally(std::vector<Term>* terms) : terms_(terms) {}

  void Add(std::string_view name, float value) {
    total_ += value;
    if (terms_ != nullptr) [[unlikely]]
      Record(name, value);
  }
  float total() const { return total_; }

 private:
  // Kept out of Add, so that Add is small enough to be inlined everywhere.
  [[gnu::noinline]] void Record(std::string_view name, float value) const {
    if (value != 0) terms_->push_back({name, value});
  }

  std::vector<Term>* terms_;
  float total_ = 0;
};

struct BidRecord {
  SkillId skill = kNoSkill;
  Band band = Band::kAmbient;
  float urge = 0;
  std::string_view reason;
};

struct TargetRecord {
  Track track = kNoTrack;
  float score = 0;
  std::vector<Term> terms;
  std::string_view rejection;  // Why it was not scored, if it was not.
};

struct PositionRecord {
  Vec3 position{0};
  float score = 0;
  std::vector<Term> terms;
  bool chosen = false;
  std::string_view rejection;
};

struct ArcRecord {
  std::vector<Vec3> points;
  std::string_view rejection;
};

struct WeaponRecord {
  float score = 0;
  std::string_view rejection;
};

struct ItemRecord {
  Item item;
  float score = 0;
  std::vector<Term> terms;
  std::string_view rejection;
};

enum class NavmapCell : uint8_t { kOutOfReach, kOpen, kTaken };

struct NavmapRecord {
  Vec3 center{0};
  std::vector<NavmapCell> cells;  // Empty unless a navmap is in use.
  std::vector<Vec3> way;          // Last first.
};

struct Explanation {
  std::vector<BidRecord> bids;
  std::vector<TargetRecord> targets;
  std::vector<PositionRecord> positions;
  NavmapRecord navmap;
  std::vector<ArcRecord> arcs;
  std::vector<WeaponRecord> weapons;  // By slot. Empty if there was nothing to choose.
  std::vector<ItemRecord> items;
  std::vector<Vec3> prediction;
  std::vector<Vec3> suppressing;
  std::string_view trigger;  // Why it fires, or holds its fire.
};

}  // namespace enfilade
