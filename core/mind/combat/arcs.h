// Finds a throw that bursts near a point, by flying it through the level as the soldier knows it.
#pragma once

#include <optional>

#include "core/base/fields.h"

namespace enfilade {

struct ArchetypeRules;
struct Rules;
struct Self;
struct Soldier;

struct ThrowOrder {
  int grenade_slot = 0;
  Vec3 mark{0};  // On the ground.
  float miss_meters = 0;
  float margin_meters = 0;  // How far outside the blast friends must be.
  ENFILADE_FIELDS(ThrowOrder, (1, grenade_slot), (2, mark), (3, miss_meters), (4, margin_meters));
};

// The first kind that it still has, of those with a blast or of those with only smoke.
std::optional<int> StockedSlot(const Rules& rules, const ArchetypeRules& archetype,
                               const Self& self, bool with_blast);

// The soldier's longest throw on level ground.
float LongestThrowMeters(const Soldier& soldier, int grenade_slot);

// Whether the soldier, a friend or a neutral in view is in the blast of a burst there, or a friend
// is running into it.
bool EndangersFriend(const Soldier& soldier, const ThrowOrder& order, Vec3 burst);

// Tries arcs from flat to steep, and returns the velocity of the first that is acceptable. The arcs
// are random, and differ from tick to tick.
std::optional<Vec3> FindArc(const Soldier& soldier, const ThrowOrder& order, int most_arcs);

// Whether a throw at this velocity is still acceptable from where the soldier is now.
bool ConfirmArc(const Soldier& soldier, const ThrowOrder& order, Vec3 velocity);

}  // namespace enfilade
