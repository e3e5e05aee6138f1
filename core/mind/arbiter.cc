#include "core/mind/arbiter.h"

#include <algorithm>
#include <tuple>

#include "core/mind/playbook.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

struct Candidate {
  SkillId skill = kNoSkill;
  Band band = Band::kAmbient;
  bool holding = false;
  Bid bid = Pass("no skill wants to run");

  auto rank() const { return std::tuple(skill != kNoSkill, band, holding, bid.urge); }
};

bool IsCoolingDown(const Soldier& soldier, SkillId skill) {
  return std::ranges::any_of(soldier.mind.arbiter.cooldowns, [&](const Cooldown& cooldown) {
    return cooldown.skill == skill && cooldown.until > soldier.now();
  });
}

Candidate CollectBids(const Soldier& soldier, const Skills& skills) {
  const Arbiter& arbiter = soldier.mind.arbiter;
  Candidate best;
  ForEachSkill(
      skills, soldier.mind.memories, [&](SkillId id, const auto& skill, const auto& memory) {
        if (!Allows(arbiter.allowed, id)) return;
        const Bid bid =
            IsCoolingDown(soldier, id) ? Pass("cooling down") : skill.Wants(soldier, memory);
        if (soldier.why != nullptr)
          soldier.why->bids.push_back({id, skill.kTraits.band, bid.urge, bid.reason});
        if (bid.urge <= 0) return;

        const bool holding =
            id == arbiter.running &&
            soldier.rate().Seconds(soldier.now() - arbiter.since) < skill.kTraits.hold_seconds;
        const Candidate candidate{id, skill.kTraits.band, holding, bid};
        if (candidate.rank() > best.rank()) best = candidate;
      });
  return best;
}

void SwitchSkill(Soldier& soldier, const Skills& skills, const Candidate& next) {
  Arbiter& arbiter = soldier.mind.arbiter;
  std::erase_if(arbiter.cooldowns,
                [&](Cooldown cooldown) { return cooldown.until <= soldier.now(); });
  WithSkill(arbiter.running, skills, soldier.mind.memories, [&](const auto& skill, auto& memory) {
    skill.Exit(soldier, memory);
    const Tick cooldown = soldier.Ticks(skill.kTraits.cooldown_seconds);
    if (cooldown > 0) arbiter.cooldowns.push_back({arbiter.running, soldier.now() + cooldown});
  });
  // No skill inherits another's journey, or its claim on a destination.
  Halt(soldier.mind.navigator);

  arbiter.reason = next.bid.reason;
  soldier.events.push_back({.kind = EventKind::kSkillChanged,
                            .actor = soldier.self.slot,
                            .old_skill = arbiter.running,
                            .new_skill = next.skill,
                            .reason = arbiter.reason});
  arbiter.running = next.skill;
  arbiter.since = soldier.now();
  WithSkill(next.skill, skills, soldier.mind.memories,
            [&](const auto& skill, auto& memory) { skill.Enter(soldier, memory); });
}

}  // namespace

void RunSkills(Soldier& soldier) {
  const Skills& skills = soldier.context.playbook.skills[soldier.mind.archetype];
  const Candidate best = CollectBids(soldier, skills);
  if (best.skill != soldier.mind.arbiter.running) SwitchSkill(soldier, skills, best);
  WithSkill(best.skill, skills, soldier.mind.memories,
            [&](const auto& skill, auto& memory) { skill.Update(soldier, memory); });
}

}  // namespace enfilade
