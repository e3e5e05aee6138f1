#include <algorithm>
#include <cmath>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include "core/base/text.h"
#include "core/defs/compile/sections.h"
#include "core/defs/read/message_reader.h"
#include "core/defs/schema/patch.h"
#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

SkillRules CompileLuaSkill(const std::string& name, const v1::Skill& source,
                           const ScriptSource& script, TickRate rate) {
  constexpr double kUsualThinkSeconds = 0.2;
  SkillRules skill{name, script};
  skill.think_ticks =
      rate.Period(source.has_think_interval() ? source.think_interval() : kUsualThinkSeconds);
  for (const auto& [key, written] : source.params()) {
    const std::string& text = written.value();
    double number = 0;
    if (const std::string word = absl::AsciiStrToLower(text); word == "true" || word == "false") {
      skill.params[key] = word == "true";
    } else if (absl::SimpleAtod(text, &number) && std::isfinite(number)) {
      skill.params[key] = number;
    } else {
      skill.params[key] = text;
    }
  }
  return skill;
}

// `source` is a Skill or a SkillPriority message.
void TakePriority(const auto& source, TickRate rate, SkillPriority& priority) {
  if (source.has_band())
    priority.band =
        static_cast<Band>(std::ranges::find(kBandNames, source.band()) - kBandNames.begin());
  if (source.has_urge()) priority.urge = source.urge();
  if (source.has_hold_time()) priority.hold_ticks = rate.Ticks(source.hold_time());
  if (source.has_linger_time()) priority.linger_ticks = rate.Ticks(source.linger_time());
  if (source.has_cooldown()) priority.cooldown_ticks = rate.Ticks(source.cooldown());
}

}  // namespace

void AddStandardSkills(v1::Scenario& scenario) {
  for (const MessageField* field : AllFields(*v1::SkillParams::descriptor())) {
    v1::Skill standard;
    Faults faults;
    PatchFromDocument(standard, "",
                      ParseYaml(field->options().GetExtension(v1::priority), field->name()).value(),
                      {}, faults);
    PatchBeneath((*scenario.mutable_skills())[field->name()], standard);
  }
}

std::vector<SkillRules> CompileSkills(const v1::Scenario& scenario,
                                      const std::map<std::string, ScriptSource>& scripts,
                                      Faults& faults) {
  const std::vector<std::string> standard = FieldNames(*v1::SkillParams::descriptor());
  std::vector<SkillRules> skills;
  skills.reserve(scenario.skills().size());
  for (const std::string& name : standard) skills.push_back({name});
  for (const std::string& name : KeysOf(scenario.skills())) {
    const v1::Skill& skill = scenario.skills().at(name);
    const std::string path = "skills." + name;
    if (std::ranges::count(standard, name) > 0 || name == "none") {
      if (name == "none" || skill.has_script() || !skill.params().empty() ||
          skill.has_think_interval())
        faults.Add(path,
                   "this name is a standard skill's, whose parameters are under skill_params; a "
                   "skill in Lua needs a name of its own");
    } else if (!skill.has_script()) {
      faults.Add(path, "it has no 'script', and is no standard skill" + Suggestion(name, standard));
    } else if (!scripts.contains(skill.script())) {
      faults.Add(path, "a skill's script cannot be changed in mid-match");
    } else {
      skills.push_back(
          CompileLuaSkill(name, skill, scripts.at(skill.script()), {scenario.tick_rate()}));
    }
  }
  if (skills.size() > standard.size() + kMaxLuaSkills)
    faults.Add("skills", "the limit is " + std::to_string(kMaxLuaSkills) + " skills in Lua");
  for (const std::string& owner : KeysOf(scenario.archetypes())) {
    for (const std::string& name : KeysOf(scenario.archetypes().at(owner).skill_priorities())) {
      if (!scenario.skills().contains(name))
        faults.AddUnknown(absl::StrCat("archetypes.", owner, ".skill_priorities.", name), "skill",
                          name, KeysOf(scenario.skills()));
    }
  }
  return skills;
}

std::map<std::string, SkillPriority> CompilePriorities(const v1::Scenario& scenario,
                                                       const v1::Archetype& archetype) {
  const TickRate rate{scenario.tick_rate()};
  std::map<std::string, SkillPriority> priorities;
  for (const auto& [name, skill] : scenario.skills()) TakePriority(skill, rate, priorities[name]);
  for (const auto& [name, own] : archetype.skill_priorities())
    TakePriority(own, rate, priorities[name]);
  return priorities;
}

}  // namespace enfilade
