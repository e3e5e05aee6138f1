// Blockers and props in a match: how they change, and how factions come to know it.
#pragma once

#include <vector>

#include "core/sim/frame.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// The sites on which two ascending lists of standing blockers differ.
std::vector<uint32_t> InOnlyOne(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b);

// Sets the blockers as authored, which is also how every faction first believes them to be.
void SetUpBlockers(const Model& model, State& state);

// The command must have passed its checks.
void SetBlocker(const Model& model, const v1::SetBlocker& set, State& state);

// Applies the hits on props, and takes them out of `hits`.
void DamageProps(const Model& model, std::vector<Hit>& hits, State& state);

// Corrects each faction's overlay wherever a member sees or touches a difference.
void NoticeBlockers(const Frame& frame);

}  // namespace enfilade
