#include "core/mind/faction/allotment.h"

#include <algorithm>

namespace enfilade {
namespace {

// Budgets of work. A large side is moved about in this many parties.
constexpr size_t kMostParties = 16;
constexpr int kMostPasses = 6;

// The job that it is nearest to, with a lean to the one that it is getting nearer to.
int JobMadeFor(const CommanderView& view, std::span<const OpenJob> jobs,
               const Subordinate& member) {
  constexpr float kLookAheadSeconds = 2;
  constexpr float kLean = 5;
  const Vec3 ahead =
      view.level.navmesh().Walk(member.at, member.velocity * kLookAheadSeconds, {}).end.position;
  int best = kOtherwiseEngaged;
  float least = kInfinity;
  for (int i = 0; i < std::ssize(jobs); ++i) {
    const float meters = MetersTo(view, jobs[i], member.at.position);
    if (jobs[i].job == Job::kDeliver || meters == kInfinity) continue;
    const float cost = meters + kLean * (MetersTo(view, jobs[i], ahead) - meters);
    if (cost >= least) continue;
    least = cost;
    best = i;
  }
  return best;
}

// Where nothing needs doing, the nearest job of any kind.
int NearestJob(const CommanderView& view, std::span<const OpenJob> jobs,
               const Subordinate& member) {
  const auto rank = [&](const OpenJob& job) {
    const float meters = MetersTo(view, job, member.at.position);
    return std::tuple(job.job == Job::kDeliver, meters == kInfinity, !job.pressing, meters);
  };
  return static_cast<int>(std::ranges::min_element(jobs, {}, rank) - jobs.begin());
}

// Members who are moved together.
struct Party {
  std::vector<size_t> members;
  int job = 0;
  bool is_fixed = false;
  // By job: how many soldiers it counts for there, which is fewer the farther it has to go.
  std::vector<float> presence;
};

// Improves on the present allotment. One more soldier is often worth nothing where three more would
// win, so it tries chains of moves to each job, and keeps the best start of each chain.
class AllotmentSearch {
 public:
  AllotmentSearch(const CommanderView& view, std::span<const OpenJob> jobs,
                  std::vector<Party>& parties)
      : view_(view), jobs_(jobs), parties_(parties) {}

  void Run() {
    for (int pass = 0; pass < kMostPasses; ++pass) {
      bool improved = false;
      for (int job = 0; job < std::ssize(jobs_); ++job)
        improved = (jobs_[job].job != Job::kDeliver && Reinforce(job)) || improved;
      if (!improved) return;
    }
  }

 private:
  // The value, by the chance of success and by how soon the first can be there. A little more for
  // each soldier gives those who are not needed somewhere to go.
  float WorthOf(int job) const {
    float soldiers = 0;
    float soonest = 0;
    for (const Party& party : parties_) {
      if (party.job != job) continue;
      soldiers += party.presence[job];
      soonest = std::max(soonest, party.presence[job] / static_cast<float>(party.members.size()));
    }
    const float share = soldiers / static_cast<float>(view_.members.size());
    return jobs_[job].value *
           (ChanceOfSuccess(view_, jobs_[job], soldiers) * Lerp(1, soonest, 1) + 0.15F * share);
  }

  float GainOfMoving(Party& party, int job) {
    const int old = party.job;
    const float before = WorthOf(old) + WorthOf(job);
    party.job = job;
    const float gain = WorthOf(old) + WorthOf(job) - before;
    party.job = old;
    return gain;
  }

  bool Reinforce(int job) {
    std::vector<std::pair<Party*, int>> chain;  // Each with the job that it left.
    size_t best_length = 0;
    float best_gain = 0.01F;
    for (float gain = 0;;) {
      Party* next = nullptr;
      float most = -kInfinity;
      for (Party& party : parties_) {
        if (party.is_fixed || party.job == job) continue;
        const float one = GainOfMoving(party, job);
        if (one > most) next = &party;
        most = std::max(most, one);
      }
      if (next == nullptr) break;
      chain.emplace_back(next, std::exchange(next->job, job));
      gain += most;
      if (gain > best_gain) best_length = chain.size();
      best_gain = std::max(best_gain, gain);
    }
    for (const auto& [party, old] : std::span(chain).subspan(best_length)) party->job = old;
    return best_length > 0;
  }

  const CommanderView& view_;
  std::span<const OpenJob> jobs_;
  std::vector<Party>& parties_;
};

// An order to attack stands as one to defend when the objective is taken, and so on.
bool IsSameBusiness(const CommanderOrder& order, const OpenJob& job) {
  return order.job != Job::kNone && order.objective == job.objective && job.job != Job::kDeliver;
}

void AddToParty(const CommanderView& view, std::span<const OpenJob> jobs, size_t index,
                const CommanderOrder& order, Party& party) {
  const Subordinate& member = view.members[index];
  party.members.push_back(index);
  party.presence.resize(jobs.size());
  for (size_t job = 0; job < jobs.size(); ++job) {
    const float seconds = MetersTo(view, jobs[job], member.at.position) / member.run_speed;
    const bool stands = IsSameBusiness(order, jobs[job]) && order.job == jobs[job].job;
    party.presence[job] += (stands ? 1 + view.settings().switch_margin : 1) /
                           (1 + Square(seconds / view.settings().reach_seconds));
  }
}

}  // namespace

std::vector<int> AllotJobs(const CommanderView& view, std::span<const OpenJob> jobs,
                           const Commander& commander) {
  std::vector<int> allotted(view.members.size(), kOtherwiseEngaged);
  const size_t party_size = 1 + view.members.size() / (kMostParties + 1);
  std::vector<Party> parties;
  std::vector<Party> fixed(jobs.size());
  for (size_t i = 0; i < view.members.size(); ++i) {
    const Subordinate& member = view.members[i];
    const CommanderOrder& order = commander.orders[member.slot];
    const auto delivery = std::ranges::find_if(jobs, [&](const OpenJob& job) {
      return job.job == Job::kDeliver && job.carrier == member.slot;
    });
    if (delivery != jobs.end()) {
      allotted[i] = static_cast<int>(delivery - jobs.begin());
    } else if (!member.obeys || order.asked_until > view.now) {
      const int job = JobMadeFor(view, jobs, member);
      if (job != kOtherwiseEngaged) AddToParty(view, jobs, i, {}, fixed[job]);
      if (!member.obeys) allotted[i] = job;
    } else if (view.settings().kind != CommanderKind::kStandard) {
      allotted[i] = NearestJob(view, jobs, member);
    } else {
      if (parties.empty() || parties.back().members.size() == party_size) {
        const auto held = std::ranges::find_if(
            jobs, [&](const OpenJob& job) { return IsSameBusiness(order, job); });
        parties.push_back({.job = held != jobs.end() ? static_cast<int>(held - jobs.begin())
                                                     : NearestJob(view, jobs, member)});
      }
      AddToParty(view, jobs, i, order, parties.back());
    }
  }
  for (int job = 0; job < std::ssize(jobs); ++job) {
    if (fixed[job].members.empty()) continue;
    parties.push_back({fixed[job].members, job, /*is_fixed=*/true, fixed[job].presence});
  }
  AllotmentSearch(view, jobs, parties).Run();
  for (const Party& party : parties) {
    if (party.is_fixed) continue;
    for (const size_t member : party.members) allotted[member] = party.job;
  }
  return allotted;
}

}  // namespace enfilade
