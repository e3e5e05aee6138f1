#include "core/mind/faction/command.h"

#include <algorithm>

#include <absl/strings/str_format.h>

#include "core/mind/faction/allotment.h"
#include "core/mind/faction/dispatch.h"

namespace enfilade {
namespace {

constexpr float kAskedSpreadMeters = 5;
constexpr float kAskedLeashMeters = 10;

std::string ReasonFor(const CommanderView& view, const OpenJob& job, const Subordinate& member,
                      int soldiers) {
  if (!member.obeys) return "it takes no orders, and seems to be making for that";
  if (view.settings().kind == CommanderKind::kNearest && job.job != Job::kDeliver)
    return "it is the nearest objective that needs anything";
  if (job.job == Job::kDeliver || job.job == Job::kHunt) return std::string(job.reason);
  return absl::StrFormat("%s; %d can go against about %.1f, and it is %.0f s away",
                         std::string(job.reason), soldiers, job.enemies,
                         MetersTo(view, job, member.at.position) / member.run_speed);
}

// A request lapses when its time is up, or the player who is being followed is gone.
void KeepUpRequest(const CommanderView& view, const Subordinate& member, CommanderOrder& order) {
  if (order.asked_by == kNoSlot) return;
  const Subordinate* player = view.Member(order.asked_by);
  if (order.asked_until <= view.now || (order.job == Job::kFollow && player == nullptr)) {
    order = {};
  } else if (order.job == Job::kFollow) {
    order.goal = player->at;
  } else {
    const Cylinder leash{Raised(order.goal.position, -2), kAskedLeashMeters, 6};
    if (leash.Contains(member.at.position)) order.leash = leash;
  }
}

// Those with one job and one way make a squad, or several if they are many.
void NumberSquads(std::span<const Subordinate* const> crew, int squad_size, int& last_number,
                  Commander& commander) {
  for (const int way : {0, 1}) {
    int size = 0;
    for (const Subordinate* member : crew) {
      CommanderOrder& order = commander.orders[member->slot];
      if (order.way != way) continue;
      if (size++ % squad_size == 0) ++last_number;
      order.squad = last_number;
    }
  }
}

}  // namespace

CommanderReasons Command(const CommanderView& view, Commander& commander) {
  commander.next_thought = view.now + view.settings().think_ticks;
  commander.assaults.resize(view.known.objectives.size());
  GatherSightings(view, commander.sightings);
  for (const Subordinate& member : view.members)
    KeepUpRequest(view, member, commander.orders[member.slot]);

  CommanderReasons reasons{MapInfluence(view, commander.sightings)};
  reasons.jobs = ListJobs(view, reasons.map);
  reasons.posture = PostureOf(view);
  const std::vector<int> allotted = AllotJobs(view, reasons.jobs, commander);
  int last_squad = 0;
  for (int index = 0; index < std::ssize(reasons.jobs); ++index) {
    const OpenJob& job = reasons.jobs[index];
    reasons.soldiers.push_back(static_cast<int>(std::ranges::count(allotted, index)));
    reasons.chances.push_back(
        ChanceOfSuccess(view, job.job, static_cast<float>(reasons.soldiers.back()), job.enemies));
    std::vector<const Subordinate*> crew;
    for (size_t i = 0; i < view.members.size(); ++i) {
      if (allotted[i] != index) continue;
      const Subordinate& member = view.members[i];
      CommanderOrder& order = commander.orders[member.slot];
      if (order.job != job.job || order.objective != job.objective)
        order = {job.job, job.objective, view.now};
      order.reason = ReasonFor(view, job, member, reasons.soldiers.back());
      if (member.obeys) crew.push_back(&member);
      if (!member.obeys) order.goal = {job.at};
    }
    Dispatch(view, reasons.map, job, crew, commander);
    NumberSquads(crew, view.settings().squad_size, last_squad, commander);
  }
  return reasons;
}

std::vector<Slot> AnswerRequest(const CommanderView& view, const Subordinate& player, Job job,
                                NavPoint place, Commander& commander) {
  // Those who are with the player already answer first, from wherever they are.
  std::vector<std::tuple<bool, float, Slot>> near;
  for (const Subordinate& member : view.members) {
    CommanderOrder& order = commander.orders[member.slot];
    const bool answered = order.asked_by == player.slot;
    const float meters = Distance(member.at.position, player.at.position);
    if (answered) order = {};
    if (member.obeys && order.job != Job::kDeliver &&
        (answered || (job != Job::kNone && meters <= view.settings().ask_meters)))
      near.emplace_back(!answered, meters, member.slot);
  }
  std::ranges::sort(near);
  near.resize(std::min<size_t>(near.size(), view.settings().ask_count));
  commander.next_thought = view.now;

  std::vector<Slot> answering;
  for (const auto& [is_new, meters, slot] : near) {
    answering.push_back(slot);
    if (job == Job::kNone) continue;
    commander.orders[slot] = {.job = job,
                              .tick = view.now,
                              .reason = "a player asked it to",
                              .squad = -1 - static_cast<int>(player.slot),
                              .goal = place,
                              .spread_meters = kAskedSpreadMeters,
                              .watch = view.enemy_base.position,
                              .follows = job == Job::kFollow ? player.slot : kNoSlot,
                              .asked_by = player.slot,
                              .asked_until = view.now + view.settings().ask_ticks};
  }
  return answering;
}

}  // namespace enfilade
