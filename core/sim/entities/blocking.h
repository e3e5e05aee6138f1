// Blockers, props and shut doors in a match: how they change, and how factions come to know it.
#pragma once

#include <vector>

#include "core/sim/frame.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// The sites on which two ascending lists of standing blockers differ.
std::vector<uint32_t> InOnlyOne(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b);

// Sets the blockers as authored, which is also how every faction first believes them to be.
void SetUpBlockers(const Model& model, State& state);

// Call it after any blocker has changed.
void RefreshOverlay(const Model& model, World& world);

// The faction's belief about each of the sites in `news` turns to the opposite. If that, or a
// change to its `locked_doors`, opens or shuts any ground, its soldiers search for routes again.
void LearnOfBlockers(const Model& model, FactionId faction, const std::vector<uint32_t>& news,
                     State& state);

// The command must have passed its checks.
void SetBlocker(const Model& model, const v1::SetBlocker& set, State& state);

// Applies the hits on props, and takes them out of `hits`.
void DamageProps(const Model& model, std::vector<Hit>& hits, State& state);

// Corrects each faction's overlay wherever a member sees or touches a difference. One who finds a
// door changed is disturbed by it.
void NoticeBlockers(const Frame& frame);

}  // namespace enfilade
