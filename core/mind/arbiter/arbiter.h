// Picks the skill that runs, and owns all commitment to it:
//
// - The highest band wins, and within a band the greatest urge.
// - In its own band, the running skill is safe for its hold time, and then until it is outbid by
//   the margin. When its cause has gone, it may go on for its linger time.
// - A skill that has ended may not bid during its cooldown. Nor may it take the turn back from the
//   one that followed it before the return time is up, unless there has been news.
// - A reflex suspends the running skill, which then resumes with its journey and its claim.
#pragma once

#include "core/mind/soldier/soldier.h"

namespace enfilade {

// Runs in each thought: collects the bids, and calls the winner's Update.
void RunSkills(MutableSoldier& soldier);

// Gives the mind these skills, and allocates the memory of each.
void AllowSkills(const AiModel& ai, SkillSet allowed, Mind& mind);

// Whether the mind's skills and their memories are those of this model, as a file's may not be.
bool SkillsFit(const AiModel& ai, const Mind& mind);

}  // namespace enfilade
