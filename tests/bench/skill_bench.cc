// What a skill in Lua costs: 200 soldiers in a battle with one each, against the same without.
//
// Three matches take turns at running a second, so that the machine's mood affects them alike.
#include <string>
#include <vector>

#include <absl/strings/str_format.h>

#include "content/levels/built_in_levels.h"
#include "tests/bench/timing.h"
#include "tests/support/battle.h"
#include "tests/support/lua_skills.h"

namespace enfilade {
namespace {

constexpr double kMostRatio = 2;

// It has the turn whenever the soldier has a target, so both of its functions run at every thought.
constexpr const char* kBusySkill = R"(
function skill.wants(me) return me.target and 1 or 0, "it has a target" end
function skill.update(me, memory)
  local target = me.target
  memory.updates = (memory.updates or 0) + 1
  if target.visible then me:fire_at(target); me:stop() else me:go_to(target) end
end)";

struct Contender {
  const char* name;
  Match match;
  double seconds = 0;
  int64_t living = 0;
};

Match Armies(const std::string& lua, bool has_it) {
  const std::string yaml = R"(
skills: {mine: {script: skill.lua, params: {below: 50}}}
spawns:
  - {name: red, faction: red, at: [-50, 0, 0], radius: 70, count: 100, squad_size: 5, advance_to: [50, 0, 0], respawn_seconds: 1}
  - {name: blue, faction: blue, at: [50, 0, 0], radius: 70, count: 100, squad_size: 5, advance_to: [-50, 0, 0], respawn_seconds: 1})";
  Match match(ModelWithSkill(BuiltInLevel("demo").value(), yaml, lua).value(), 1);
  std::vector<v1::Command> commands;
  if (has_it)
    commands = {ParseCommand("add_skill {who: 'red' skill: 'mine'}"),
                ParseCommand("add_skill {who: 'blue' skill: 'mine'}")};
  SerialExecutor executor;
  match.Step(commands, executor);
  return match;
}

int Measure() {
  const std::string bolt = SkillFromTheDocs("bolt.lua");
  std::vector<Contender> contenders;
  contenders.push_back({"no skill in Lua", Armies(bolt, false)});
  contenders.push_back({"bolt.lua, from the docs", Armies(bolt, true)});
  contenders.push_back({"one that does all the fighting", Armies(kBusySkill, true)});
  SerialExecutor executor;
  for (int second = 0; second < 120; ++second) {
    for (Contender& one : contenders) {
      const double ms = MillisecondsOf([&] {
        for (int tick = 0; tick < 30; ++tick) {
          one.match.Step({}, executor);
          one.living += one.match.counts().living;
        }
      });
      one.seconds += ms / 1000;
    }
  }
  const auto cost_of = [](const Contender& one) {
    return one.seconds / static_cast<double>(one.living);
  };
  bool met = true;
  for (const Contender& one : contenders) {
    const double ratio = cost_of(one) / cost_of(contenders.front());
    const bool sound = std::ranges::all_of(
        one.match.state().minds, [](const Mind& mind) { return mind.orders.broken_skills == 0; });
    absl::PrintF("%-32s %5.2f us for each living soldier in a tick, %.2f times%s\n", one.name,
                 cost_of(one) * 1e6, ratio, sound ? "" : ", with errors");
    met = met && sound && ratio <= kMostRatio;
  }
  return met ? 0 : 1;
}

}  // namespace
}  // namespace enfilade

int main() { return enfilade::Measure(); }
