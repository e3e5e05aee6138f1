#include "core/sim/roster.h"

#include <algorithm>
#include <utility>

namespace enfilade {
namespace {

auto NameOfSlot(const Roster& roster) {
  return [&roster](Slot slot) -> std::string_view { return roster.characters[slot].name; };
}

auto GroupAndSlot(const Roster& roster) {
  return [&roster](Slot slot) {
    return std::pair<std::string_view, Slot>(roster.characters[slot].group, slot);
  };
}

}  // namespace

std::optional<Slot> Roster::Find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(by_name, name, {}, NameOfSlot(*this));
  if (found == by_name.end() || characters[*found].name != name) return std::nullopt;
  return *found;
}

std::vector<Slot> Roster::Resolve(std::string_view who) const {
  if (const std::optional<Slot> slot = Find(who)) return {*slot};
  if (who.empty()) return {};
  const auto members = std::ranges::equal_range(
      by_group, who, {}, [&](Slot slot) -> std::string_view { return characters[slot].group; });
  return {members.begin(), members.end()};
}

Slot Roster::Append(Character character) {
  character.id = ++last_id;
  by_name.push_back(characters.size());
  characters.push_back(std::move(character));
  return by_name.back();
}

void Roster::SortNames() {
  std::ranges::sort(by_name, {}, NameOfSlot(*this));
  by_group = by_name;
  std::ranges::sort(by_group, {}, GroupAndSlot(*this));
}

Slot Roster::Insert(Character character, Tick now) {
  const auto vacant = std::ranges::find_if(
      characters, [&](const Character& old) { return old.removed_tick < now; });
  const auto slot = static_cast<Slot>(vacant - characters.begin());
  if (slot == characters.size()) characters.emplace_back();

  character.id = ++last_id;
  if (character.is_player) ++players;
  by_name.insert(std::ranges::lower_bound(by_name, character.name, {}, NameOfSlot(*this)), slot);
  characters[slot] = std::move(character);
  const auto rank = GroupAndSlot(*this);
  by_group.insert(std::ranges::lower_bound(by_group, rank(slot), {}, rank), slot);
  return slot;
}

void Roster::Remove(Slot slot, Tick now) {
  characters[slot].removed_tick = now;
  if (characters[slot].is_player) --players;
  std::erase(by_name, slot);
  std::erase(by_group, slot);
}

void Roster::Rename(Slot slot, std::string name) {
  characters[slot].name = std::move(name);
  characters[slot].id = ++last_id;
  SortNames();
}

const Departure* Roster::FindDeparture(std::string_view name) const {
  const auto found = std::ranges::find(departures, name, &Departure::name);
  return found == departures.end() ? nullptr : &*found;
}

void Roster::AddDeparture(Departure departure) {
  constexpr size_t kMostDepartures = 1024;
  // Playing on a side with endless lives does not wipe out the count of lives from another side.
  const Departure* earlier = FindDeparture(departure.name);
  if (earlier != nullptr && departure.lives == kEndlessLives) departure.lives = earlier->lives;
  std::erase_if(departures, [&](const Departure& old) { return old.name == departure.name; });
  if (departures.size() == kMostDepartures) {
    const auto uncounted = std::ranges::find(departures, kEndlessLives, &Departure::lives);
    departures.erase(uncounted != departures.end() ? uncounted : departures.begin());
  }
  departures.push_back(std::move(departure));
}

}  // namespace enfilade
