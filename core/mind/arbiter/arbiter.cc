#include "core/mind/arbiter/arbiter.h"

#include <algorithm>
#include <tuple>

#include "core/mind/soldier/ai_model.h"
#include "core/mind/soldier/soldier.h"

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

template <typename Skill>
void TakeBid(const Soldier& soldier, SkillId id, const Skill& skill,
             const typename Skill::Memory& memory, Candidate& best) {
  const Arbiter& arbiter = soldier.mind.arbiter;
  if (!Allows(arbiter.allowed, id)) return;
  const bool cooling = Skill::kTraits.cooldown_seconds > 0 && IsCoolingDown(soldier, id);
  const Bid bid = cooling ? Pass("cooling down") : skill.Wants(soldier, memory);
  if (soldier.why != nullptr)
    soldier.why->bids.push_back({id, Skill::kTraits.band, bid.urge, bid.reason});
  if (bid.urge <= 0) return;
  const bool holding =
      id == arbiter.running &&
      soldier.rate().Seconds(soldier.now() - arbiter.since) < Skill::kTraits.hold_seconds;
  const Candidate candidate{id, Skill::kTraits.band, holding, bid};
  if (candidate.rank() > best.rank()) best = candidate;
}

// From this band down. Once a band has a bid the lower ones cannot win, and are asked only to be
// explained.
template <Band kBand>
void CollectBids(const Soldier& soldier, const Skills& skills, Candidate& best) {
  ForEachSkill(skills, soldier.mind.memories,
               [&]<typename Skill>(SkillId id, const Skill& skill, const auto& memory) {
                 if constexpr (Skill::kTraits.band == kBand)
                   TakeBid(soldier, id, skill, memory, best);
               });
  if constexpr (kBand != Band::kAmbient) {
    if (best.skill != kNoSkill && soldier.why == nullptr) return;
    CollectBids<static_cast<Band>(static_cast<int>(kBand) - 1)>(soldier, skills, best);
  }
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
  arbiter.band = next.band;
  arbiter.since = soldier.now();
  WithSkill(next.skill, skills, soldier.mind.memories,
            [&](const auto& skill, auto& memory) { skill.Enter(soldier, memory); });
}

}  // namespace

void RunSkills(Soldier& soldier) {
  const Skills& skills = soldier.context.ai.skills[soldier.mind.archetype];
  Candidate best;
  CollectBids<Band::kScript>(soldier, skills, best);
  if (best.skill != soldier.mind.arbiter.running) SwitchSkill(soldier, skills, best);
  WithSkill(best.skill, skills, soldier.mind.memories,
            [&](const auto& skill, auto& memory) { skill.Update(soldier, memory); });
}

}  // namespace enfilade
