#include "core/script/skills/lua_skill.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/base/status.h"
#include "core/mind/navigation/workspace.h"
#include "core/script/skills/me.h"
#include "core/script/skills/skill_machine.h"

namespace enfilade {

// One worker's Lua states, by skill.
struct LuaMachines {
  struct Entry {
    std::shared_ptr<const SkillRules> loaded_for;
    std::unique_ptr<SkillMachine> machine;
  };

  std::array<Entry, kSkillIds> entries;
};

namespace {

class LuaSkill final : public Skill {
 public:
  LuaSkill(SkillId id, const SkillRules& rules)
      : id_(id), rules_(std::make_shared<SkillRules>(rules)) {}

  // Calls the script's `wants` once in each `think_interval`, and at once when there is news.
  void Think(MutableSoldier& soldier) const override {
    LuaSkillMemory& memory = MemoryIn(soldier.mind);
    if (rules_->think_ticks < soldier.rate().think_period())
      soldier.ThinkAgainBy(NextDue(soldier.now(), soldier.self.slot, rules_->think_ticks));
    const bool due = soldier.IsDueEvery(rules_->think_ticks) || memory.thought_tick == kLongAgo;
    if (!due && soldier.mind.arbiter.news_tick != soldier.now()) return;
    memory.thought_tick = soldier.now();
    SkillCall call{soldier, nullptr, memory};
    Finish(MachineFor(soldier).AskWants(call), call, soldier);
  }

  // An urge of 0 only fades, so that `linger_time` works as it does for any skill.
  Bid Wants(const Soldier& soldier, const char* /*bytes*/) const override {
    const LuaSkillMemory& memory = MemoryIn(soldier.mind);
    return memory.urge > 0 ? Want(memory.reason, memory.urge) : Fade(memory.reason);
  }

  void Run(Hook hook, MutableSoldier& soldier, char* /*bytes*/) const override {
    LuaSkillMemory& memory = MemoryIn(soldier.mind);
    Actions act(soldier);
    // It acts as soon as it has the turn, and then whenever it has thought.
    const bool began =
        std::exchange(memory.has_begun, hook == Hook::kEnter || hook == Hook::kResume);
    const bool called = hook != Hook::kUpdate || began || memory.thought_tick == soldier.now();
    if (hook == Hook::kEnter ||
        (hook == Hook::kUpdate && called && !began && MachineFor(soldier).Has(hook)))
      memory.held = {};
    if (hook == Hook::kEnter) memory.claims = false;
    if (called && !Allows(soldier.mind.orders.broken_skills, id_) &&
        MachineFor(soldier).Has(hook)) {
      SkillCall call{soldier, &act, memory};
      Finish(MachineFor(soldier).RunHook(hook, call), call, soldier);
    }
    if (hook != Hook::kUpdate) return;
    RepeatActions(soldier, memory, act);
    if (soldier.why != nullptr && !memory.best.empty())
      ExplainChoice(memory.best.front(), *soldier.why);
  }

 private:
  auto MemoryIn(auto& mind) const -> decltype(mind.memories.of_lua.front()) {
    return *std::ranges::find(mind.memories.of_lua, id_, &LuaSkillMemory::skill);
  }

  SkillMachine& MachineFor(const Soldier& soldier) const {
    if (soldier.workspace.lua == nullptr) soldier.workspace.lua = std::make_shared<LuaMachines>();
    LuaMachines::Entry& entry = soldier.workspace.lua->entries.at(id_);
    if (entry.loaded_for != rules_) {
      entry = {rules_, std::make_unique<SkillMachine>()};
      entry.machine->Load(*rules_).IgnoreError();  // It loaded when the model was built.
    }
    return *entry.machine;
  }

  // After an error the skill is off for this soldier, until its script or its params change.
  void Finish(absl::Status status, SkillCall& call, MutableSoldier& soldier) const {
    for (std::string& text : call.printed) soldier.Report(PrintedEvent{std::move(text)});
    if (const absl::Status unchanged = MachineFor(soldier).CheckUnchanged(); !unchanged.ok()) {
      soldier.workspace.lua->entries.at(id_) = {};
      status.Update(unchanged);
    }
    if (status.ok()) return;
    soldier.Report(ScriptErrorEvent{MessageOf(status)});
    soldier.mind.orders.broken_skills |= OnlySkill(id_);
    soldier.mind.arbiter.allowed &= ~OnlySkill(id_);
    call.memory.held = {};
  }

  // The search itself is on record only in the tick in which it ran.
  static void ExplainChoice(const ChosenPosition& chosen, Explanation& why) {
    std::erase_if(why.positions,
                  [&](const PositionRecord& one) { return one.position == chosen.position; });
    PositionRecord& record =
        why.positions.emplace_back(PositionRecord{.position = chosen.position, .chosen = true});
    for (const StoredTerm& term : chosen.terms) {
      record.terms.push_back({term.name, term.value});
      record.score += term.value;
    }
  }

  const SkillId id_;
  const std::shared_ptr<const SkillRules> rules_;
};

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadLuaSkill(const SkillRules& rules) {
  SkillMachine machine;
  RETURN_IF_ERROR(machine.Load(rules));
  return machine.FindFaults();
}

SkillPointer MakeLuaSkill(SkillId id, const SkillRules& rules) {
  return std::make_shared<LuaSkill>(id, rules);
}

}  // namespace enfilade
