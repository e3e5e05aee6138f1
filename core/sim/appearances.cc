#include "core/sim/appearances.h"

#include <set>

#include "core/base/random.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

uint32_t AddAnimation(const std::string& name, std::vector<std::string>& names) {
  const auto index = static_cast<uint32_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return index;
}

void AddParts(const MissionRules& mission, const LookRules& look, Random& dice,
              std::set<uint32_t>& parts) {
  parts.insert(look.always.parts.begin(), look.always.parts.end());
  for (const int inner : look.always.looks) AddParts(mission, mission.looks[inner], dice, parts);
  for (const LookRules::Collection& collection : look.collections) {
    const size_t choices = collection.parts.size() + collection.looks.size();
    if (choices == 0 || !dice.Chance(collection.chance)) continue;
    const size_t pick = dice.Below(choices);
    if (pick < collection.parts.size()) {
      parts.insert(collection.parts[pick]);
    } else {
      AddParts(mission, mission.looks[collection.looks[pick - collection.parts.size()]], dice,
               parts);
    }
  }
}

}  // namespace

absl::StatusOr<Animations> ListAnimations(const Rules& rules, const std::vector<Link>& links) {
  Animations animations;
  std::vector<std::string>& names = animations.names;
  for (int action = 0; action < kActionCount; ++action)
    names.emplace_back(NameOf(static_cast<Action>(action)));
  for (const Link& link : links)
    animations.by_link.push_back(AddAnimation(link.rules.action, names));
  for (const PackRules& pack : rules.mission.packs) {
    animations.by_pack.push_back({AddAnimation(pack.parts[0].animation, names),
                                  AddAnimation(pack.parts[1].animation, names),
                                  AddAnimation(pack.parts[2].animation, names)});
  }

  const std::vector<std::string> actions = names;
  for (const RemapRules& remap : rules.mission.remaps) {
    for (const auto& [action, animation] : remap.animations) {
      if (std::ranges::count(actions, action) == 0)
        return BadInput("%s: there is no action '%s'%s", remap.origin, action,
                        Suggestion(action, actions));
    }
    std::vector<uint32_t>& results = animations.by_remap.emplace_back();
    for (const std::string& action : actions) {
      const auto changed = remap.animations.find(action);
      results.push_back(
          AddAnimation(changed == remap.animations.end() ? action : changed->second, names));
    }
  }
  return animations;
}

uint32_t AnimationOf(const Rules& rules, const Animations& animations, const Character& character,
                     const Body& body) {
  auto animation = static_cast<uint32_t>(body.action);
  if (body.traversal.active()) animation = animations.by_link[body.traversal.passage];
  if (body.action == Action::kPlay)
    animation = animations.by_pack[body.acting.pack].at(body.acting.part);
  const int remap =
      character.remap >= 0 ? character.remap : rules.archetypes[body.archetype].remap.value_or(-1);
  return remap < 0 ? animation : animations.by_remap[remap][animation];
}

std::vector<uint32_t> PickParts(const Rules& rules, const Character& character, uint32_t seed) {
  const std::optional<int>& look = rules.archetypes[character.archetype].look;
  if (!look) return {};
  Random dice(seed, character.id, 0, "look");
  std::set<uint32_t> parts;
  AddParts(rules.mission, rules.mission.looks[*look], dice, parts);
  return {parts.begin(), parts.end()};
}

}  // namespace enfilade
