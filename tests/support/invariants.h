// What must hold in any match, whatever it is told to do.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

class Invariants {
 public:
  // Call it after each step, with whether that step had a teleport. Names the first fault.
  std::optional<std::string> Check(const Model& model, const State& state, bool teleported);

 private:
  struct SkillChange {
    Tick tick;
    SkillId from;
    SkillId to;
    std::string reason;
    bool goes_back;  // To the skill before the last, which ended within two seconds.
  };

  // Of one life.
  struct Record {
    uint32_t generation = 0;
    Vec3 position{0};
    bool on_link = false;
    Vec3 anchor{0};  // Where it last had nowhere to go, or had made headway.
    Tick anchor_tick = 0;
    std::deque<SkillChange> skill_changes;
  };

  static const char* FaultOfPlace(const Level& level, const Body& body, const Record& record);
  static const char* FaultOfHeadway(const Model& model, const State& state, Slot slot,
                                    Record& record);
  static const char* FaultOfSkills(TickRate rate, const State& state, Slot slot, Record& record);
  static const char* FaultOfSquad(const State& state, Slot slot);

  std::vector<Record> records_;  // By slot.
};

}  // namespace enfilade
