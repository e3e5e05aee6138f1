#include "core/mind/arbiter/arbiter.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/mind/skills/skill.h"

namespace enfilade {
namespace {

// Calls `visit(id)` for each, in the order of their numbers.
void ForEachSkillIn(SkillSet skills, const auto& visit) {
  for (; skills != 0; skills &= skills - 1) visit(static_cast<SkillId>(std::countr_zero(skills)));
}

// Where each skill's memory begins, and the size of them all.
struct MemoryLayout {
  MemoryLayout(const AiModel& ai, SkillSet skills) {  // NOLINT(*-member-init): others are unread.
    ForEachSkillIn(
        skills, [&](SkillId id) { starts[id] = std::exchange(size, size + ai.memory_bytes[id]); });
  }

  std::array<uint16_t, kSkillIds> starts;
  uint16_t size = 0;
};

struct Winner {
  SkillId skill = kNoSkill;
  Band band = Band::kAmbient;
  float rank = 0;  // Within the band.
  Bid bid = Pass("no skill wants to run");
};

// One soldier's arbiter, for one thought.
class Arbitration {
 public:
  explicit Arbitration(MutableSoldier& soldier)
      : soldier_(soldier),
        arbiter_(soldier.mind.arbiter),
        skills_(soldier.context.ai.archetypes[soldier.mind.archetype]),
        layout_(soldier.context.ai, soldier.mind.memories.skills) {}

  void Run() {
    if (soldier_.reviewing) return Review();
    NoteNews();
    ForEachSkillIn(arbiter_.allowed & soldier_.context.ai.lua_skills,
                   [&](SkillId id) { skills_.by_id[id].skill->Think(soldier_); });
    const Winner winner = CollectBids();
    if (winner.skill != arbiter_.running) SwitchTo(winner);
    arbiter_.band = winner.band;
    if (winner.bid.kind == Bid::Kind::kWant) arbiter_.wanted_tick = soldier_.now();
    if (arbiter_.suspended.holds_position) KeepPosition(soldier_);
    RunHook(Hook::kUpdate, winner.skill);
  }

 private:
  // Asks for the bids, and has the running skill give its reasons, but changes no skill.
  void Review() const {
    CollectBids();
    const SkillId running = arbiter_.running;
    if (running != kNoSkill && BidOfRunning().kind != Bid::Kind::kPass)
      RunHook(Hook::kUpdate, running);
  }

  char* MemoryOf(SkillId id) const {
    return soldier_.mind.memories.bytes.data() + layout_.starts[id];
  }

  void RunHook(Hook hook, SkillId id) const {
    if (id != kNoSkill) skills_.by_id[id].skill->Run(hook, soldier_, MemoryOf(id));
  }

  // Sounds, and near misses from a shooter in sight, are no news, as in a battle they never stop.
  void NoteNews() {
    const Mind& mind = soldier_.mind;
    const Situation situation{mind.target.track, soldier_.SeesTarget(), mind.assignment.role};
    const Tick latest = std::max({mind.beliefs.hurt_tick, mind.beliefs.news_tick,
                                  mind.beliefs.ambushed_tick, mind.beliefs.sniped_tick});
    if (situation == arbiter_.situation && !soldier_.IsNews(latest)) return;
    const Situation old = std::exchange(arbiter_.situation, situation);
    arbiter_.news_tick = soldier_.now();
    // To turn from one unseen enemy to another is no cause to go back to the last skill.
    if (situation.sees_target || old.sees_target || situation.role != old.role ||
        soldier_.IsNews(latest))
      arbiter_.previous = kNoSkill;
  }

  bool IsCoolingDown(SkillId id) const {
    return std::ranges::any_of(arbiter_.cooldowns, [&](const Cooldown& one) {
      return one.skill == id && one.until > soldier_.now();
    });
  }

  // The skill's own bid, unless it may not make it.
  Bid BidOf(SkillId id) const {
    const SkillEntry& entry = skills_.by_id[id];
    if (entry.priority.cooldown_ticks > 0 && IsCoolingDown(id)) return Pass("cooling down");
    const Bid bid = entry.skill->Wants(soldier_, MemoryOf(id));
    soldier_.ThinkAgainBy(bid.ask_again);
    const bool lingers = id == arbiter_.running &&
                         soldier_.now() - arbiter_.wanted_tick < entry.priority.linger_ticks;
    if (bid.kind == Bid::Kind::kFade && !lingers) return Pass(bid.reason);
    return bid.kind == Bid::Kind::kCarryOn && !HasTheTurn(id) ? Pass(bid.reason) : bid;
  }

  bool HasTheTurn(SkillId id) const {
    return id == arbiter_.running || id == arbiter_.suspended.skill;
  }

  float RankOf(SkillId id, float urge) const {
    if (!HasTheTurn(id)) return urge;
    const bool held = id == arbiter_.running &&
                      soldier_.now() - arbiter_.since < skills_.by_id[id].priority.hold_ticks;
    return urge + (held ? 1 : soldier_.archetype.habits.skill_margin);
  }

  // Whether to run it would undo the last change for no new cause, while that change still stands.
  bool IsTooSoonBack(SkillId id, Band band) const {
    return id == arbiter_.previous && band < Band::kReflex &&
           soldier_.now() - arbiter_.since < soldier_.archetype.habits.skill_return_ticks &&
           Allows(arbiter_.allowed, arbiter_.running) && BidOfRunning().kind != Bid::Kind::kPass;
  }

  // The running skill gives its reasons when its own turn to bid comes, and not here as well.
  Bid BidOfRunning() const {
    Explanation* const why = std::exchange(soldier_.why, nullptr);
    const Bid bid = BidOf(arbiter_.running);
    soldier_.why = why;
    return bid;
  }

  // Once a band has a bid the lower ones cannot win, and are asked only to be explained.
  Winner CollectBids() const {
    Winner best;
    if (soldier_.why != nullptr) {
      ForEachSkillIn(soldier_.mind.orders.broken_skills, [&](SkillId id) {
        soldier_.why->bids.push_back(
            {id, skills_.by_id[id].priority.band, 0, "its script has had an error"});
      });
    }

    for (int number = kBands - 1;
         number >= 0 && (best.skill == kNoSkill || soldier_.why != nullptr); --number) {
      const auto band = static_cast<Band>(number);
      ForEachSkillIn(skills_.by_band[number] & arbiter_.allowed, [&](SkillId id) {
        Bid bid = BidOf(id);
        if (bid.kind == Bid::Kind::kPass && soldier_.why == nullptr) return;
        if (bid.kind != Bid::Kind::kPass && IsTooSoonBack(id, band))
          bid = Pass("it has only just ended, and there is no news");
        const float urge = bid.kind == Bid::Kind::kPass
                               ? 0
                               : std::min(bid.most_urge, skills_.by_id[id].priority.urge);
        if (soldier_.why != nullptr) soldier_.why->bids.push_back({id, band, urge, bid.reason});
        if (urge <= 0 || (best.skill != kNoSkill && best.band > band)) return;
        if (const float rank = RankOf(id, urge); rank > best.rank) best = {id, band, rank, bid};
      });
    }
    return best;
  }

  void End(SkillId id) {
    if (id == kNoSkill) return;
    RunHook(Hook::kExit, id);
    std::erase_if(arbiter_.cooldowns, [&](Cooldown one) { return one.until <= soldier_.now(); });
    const Tick cooldown = skills_.by_id[id].priority.cooldown_ticks;
    if (cooldown > 0) arbiter_.cooldowns.push_back({id, soldier_.now() + cooldown});
  }

  void SwitchTo(const Winner& next) {
    Mind& mind = soldier_.mind;
    const SkillId old = arbiter_.running;
    const SuspendedSkill waiting = arbiter_.suspended;
    const bool suspends = next.band == Band::kReflex && arbiter_.band < Band::kReflex &&
                          old != kNoSkill && waiting.skill == kNoSkill;
    const bool resumes = next.skill != kNoSkill && next.skill == waiting.skill;
    if (suspends) {
      arbiter_.suspended = {old, arbiter_.since, mind.position.chosen, mind.navigator.under_way(),
                            mind.navigator.journey};
    } else {
      End(old);
      if (next.band != Band::kReflex || resumes) {
        if (!resumes) End(waiting.skill);
        if (!resumes) mind.prediction = {};
        arbiter_.suspended = {};
      }
    }
    Halt(mind.navigator);  // No skill inherits another's journey.

    arbiter_.previous = resumes ? kNoSkill : old;
    arbiter_.running = next.skill;
    arbiter_.since = resumes ? waiting.since : soldier_.now();
    // Assigning a longer reason would double the string's capacity, in every soldier.
    if (next.bid.reason.size() > arbiter_.reason.capacity()) std::string().swap(arbiter_.reason);
    arbiter_.reason = next.bid.reason;
    soldier_.Report(SkillChangedEvent{old, next.skill, arbiter_.reason, suspends, resumes});
    if (resumes && waiting.was_under_way) GoTo(soldier_, waiting.journey);
    RunHook(resumes ? Hook::kResume : Hook::kEnter, next.skill);
  }

  MutableSoldier& soldier_;
  Arbiter& arbiter_;
  const ArchetypeSkills& skills_;
  const MemoryLayout layout_;
};

}  // namespace

void RunSkills(MutableSoldier& soldier) { Arbitration(soldier).Run(); }

void AllowSkills(const AiModel& ai, SkillSet allowed, Mind& mind) {
  Arbiter& arbiter = mind.arbiter;
  arbiter.allowed = allowed;
  arbiter.previous = kNoSkill;  // Whatever has changed its skills is news.

  // One that has been taken away needs its memory until it has ended.
  const SkillSet kept =
      (allowed | OnlySkill(arbiter.running) | OnlySkill(arbiter.suspended.skill)) &
      ~OnlySkill(kNoSkill);
  SkillMemories& memories = mind.memories;
  const MemoryLayout old(ai, memories.skills);
  std::string bytes;
  ForEachSkillIn(kept, [&](SkillId id) {
    bytes += Allows(memories.skills, id)
                 ? memories.bytes.substr(old.starts[id], ai.memory_bytes[id])
                 : ai.archetypes[mind.archetype].by_id[id].skill->FirstMemory();
    if (Allows(ai.lua_skills, id) &&
        std::ranges::count(memories.of_lua, id, &LuaSkillMemory::skill) == 0)
      memories.of_lua.push_back({.skill = id});
  });
  std::erase_if(memories.of_lua,
                [&](const LuaSkillMemory& one) { return !Allows(kept, one.skill); });
  for (LuaSkillMemory& one : memories.of_lua) one.thought_tick = kLongAgo;
  bytes.shrink_to_fit();
  memories.skills = kept;
  memories.bytes = std::move(bytes);
}

bool SkillsFit(const AiModel& ai, const Mind& mind) {
  const Arbiter& arbiter = mind.arbiter;
  const SkillMemories& memories = mind.memories;
  bool fits = mind.archetype < ai.archetypes.size() &&
              std::max(arbiter.running, arbiter.suspended.skill) < kSkillIds &&
              MemoryLayout(ai, memories.skills).size == memories.bytes.size();
  if (!fits) return false;
  const SkillSet used =
      arbiter.allowed | OnlySkill(arbiter.running) | OnlySkill(arbiter.suspended.skill);
  ForEachSkillIn((used & ~OnlySkill(kNoSkill)) | memories.skills, [&](SkillId id) {
    fits = fits && Allows(memories.skills, id) &&
           ai.archetypes[mind.archetype].by_id[id].skill != nullptr &&
           std::ranges::count(memories.of_lua, id, &LuaSkillMemory::skill) ==
               (Allows(ai.lua_skills, id) ? 1 : 0);
  });
  return fits;
}

}  // namespace enfilade
