// What a skill is made of. Each is one file, which defines:
//
//   struct Memory { ... };   plain data with a field list: all that it remembers
//   a class on SkillBase     its parameters, `Wants`, and `Update` for each thought while it runs;
//                            it may also have `Enter`, `Resume` (after a reflex) and `Exit`
//   Maker                    which skill_list.cc calls
//
// A skill reads a const Soldier. It writes only its Memory, and through Actions. It says whether it
// has cause to run; how long it keeps or loses its turn is for the arbiter.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/serial/field_pack.h"
#include "core/mind/skills/actions.h"
#include "core/mind/soldier/skill_settings.h"

namespace enfilade {

struct SkillTraits {
  bool keeps_memory = false;  // Otherwise its Memory starts afresh each time that it ends.
  // A soldier is offered cover, a part in a manoeuvre or a place in a formation only if it has a
  // skill that makes use of it.
  bool takes_cover = false;
  bool follows_plans = false;
  bool keeps_formation = false;
  bool clears_rooms = false;
  bool fights_as_one = false;
  bool strikes = false;      // It lets an unarmed soldier fight.
  bool needs_items = false;  // It is left out of a scenario that has nothing to pick up.
};

struct Bid {
  enum class Kind : uint8_t { kPass, kFade, kCarryOn, kWant };

  Kind kind = Kind::kPass;
  std::string_view reason;  // It must outlast the tick, as a string literal does.
  float most_urge = 1;      // The bid has the skill's own urge, but no more than this.
  Tick ask_again = kNever;  // When its answer will change by itself, if that cannot wait.
};

// It has cause to run.
inline Bid Want(std::string_view reason, float most_urge = 1) {
  return {Bid::Kind::kWant, reason, most_urge};
}
// It would go on if it is running, but not begin.
inline Bid CarryOn(std::string_view reason) { return {Bid::Kind::kCarryOn, reason}; }
// Its cause has gone, but it could go on for its `linger_time`.
inline Bid Fade(std::string_view reason, float most_urge = 1) {
  return {Bid::Kind::kFade, reason, most_urge};
}
// It cannot run.
inline Bid Pass(std::string_view reason) { return {Bid::Kind::kPass, reason}; }

struct NoMemory {
  ENFILADE_NO_FIELDS;
};

class SkillBase : public SkillSettings {
 public:
  static constexpr SkillTraits kTraits{};

  using SkillSettings::SkillSettings;

  void Enter(const Soldier& /*soldier*/, Actions& /*act*/, auto& /*memory*/) const {}
  void Resume(const Soldier& /*soldier*/, Actions& /*act*/, auto& /*memory*/) const {}
  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, auto& /*memory*/) const {}
};

enum class Hook : uint8_t { kEnter, kResume, kUpdate, kExit };

// Any skill, as the arbiter sees it. `memory` is that skill's own bytes of SkillMemories.
class Skill {
 public:
  virtual ~Skill() = default;

  virtual SkillTraits traits() const { return {}; }
  virtual std::string FirstMemory() const { return ""; }
  // Before the bids, and only for a skill in Lua.
  virtual void Think(MutableSoldier& /*soldier*/) const {}
  virtual Bid Wants(const Soldier& soldier, const char* memory) const = 0;
  virtual void Run(Hook hook, MutableSoldier& soldier, char* memory) const = 0;
};

using SkillPointer = std::shared_ptr<const Skill>;

// Gives a standard skill its narrow view of the soldier, and its Memory as a struct.
template <typename Class, typename Memory = NoMemory>
class StandardSkill final : public Skill {
 public:
  StandardSkill(const SkillNumbers& numbers, std::string_view name) : skill_(numbers, name) {}

  SkillTraits traits() const override { return Class::kTraits; }

  std::string FirstMemory() const override {
    std::string bytes(PackedSize<Memory>(), 0);
    Pack(Memory{}, bytes.data());
    return bytes;
  }

  Bid Wants(const Soldier& soldier, const char* bytes) const override {
    Memory memory;
    Unpack(bytes, memory);
    return skill_.Wants(soldier, std::as_const(memory));
  }

  void Run(Hook hook, MutableSoldier& mutable_soldier, char* bytes) const override {
    const Soldier& soldier = mutable_soldier;
    Actions act(mutable_soldier);
    Memory memory;
    Unpack(bytes, memory);
    if (hook == Hook::kEnter) skill_.Enter(soldier, act, memory);
    if (hook == Hook::kResume) skill_.Resume(soldier, act, memory);
    if (hook == Hook::kUpdate) skill_.Update(soldier, act, memory);
    if (hook == Hook::kExit) skill_.Exit(soldier, act, memory);
    if (hook == Hook::kExit && !Class::kTraits.keeps_memory) memory = {};
    Pack(memory, bytes);
  }

 private:
  const Class skill_;
};

using SkillMaker = SkillPointer (*)(const SkillNumbers& numbers, std::string_view name);

template <typename Class, typename Memory = NoMemory>
SkillPointer MakeSkill(const SkillNumbers& numbers, std::string_view name) {
  return std::make_shared<StandardSkill<Class, Memory>>(numbers, name);
}

}  // namespace enfilade
