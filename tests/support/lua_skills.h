// Skills in Lua for tests and benchmarks.
#pragma once

#include <fstream>
#include <iterator>
#include <string>

namespace enfilade {

// The Lua block of docs/lua-skills.md that begins with a comment of this name.
inline std::string SkillFromTheDocs(const std::string& file) {
  std::ifstream stream(ENFILADE_SOURCE_DIR "/docs/lua-skills.md");
  const std::string page(std::istreambuf_iterator<char>(stream), {});
  const size_t start = page.find("-- " + file);
  return page.substr(start, page.find("```", start) - start);
}

// It remembers all that `me` tells it, draws dice, and takes every kind of action.
inline constexpr const char* kNosySkill = R"(
function skill.wants(me)
  return (me.target and me.health < 80 or me.time % 5 < 1) and 1 or 0, "it is nosy"
end

function skill.enter(me, memory)
  memory.place = me:best_position { within = 12, hidden_from = me.contacts, weights = { nearness = 2, spacing = 1 } }
  if memory.place then me:claim(memory.place) end
end

function skill.update(me, memory)
  memory.known = { me.name, me.health, me.max_health, me.position, me.post, me.facing, me.moving, me.armed, me.rounds,
    me.reloading, me.suppression, me.pinned, me.role, me.skill, me.since_hurt, me.since_shot_at, me.contacts, me.friends,
    me:has_line_to({0, 0, 0}), me:distance_to({0, 0, 0}), math.random() }
  if memory.place and me:go_to(memory.place) then me:crouch(); me:reload() end
  if me.target then me:fire_at(me.target) else me:look_at({0, 0, 0}) end
end)";

}  // namespace enfilade
