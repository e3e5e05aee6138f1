#include "core/mind/faction/jobs.h"

#include <algorithm>

#include "core/base/random.h"

namespace enfilade {
namespace {

// What a job is worth, for each unit of its objective's weight. To attack is worth 1.
constexpr float kChaseValue = 4.5F;
constexpr float kAmbushValue = 6.5F;
constexpr float kFetchValue = 8;
constexpr float kEscortValue = 7;
constexpr float kHomeGroundShare = 0.3F;
constexpr float kBeingTakenFactor = 3;
// The clock is short if a job would leave less than this to spare.
constexpr float kSpareSeconds = 12;
constexpr float kCarrierSpeed = 4;
constexpr float kLateShare = 0.6F;
constexpr float kVeryLateShare = 0.9F;

bool IsLosingLate(const CommanderView& view) { return view.lead < 0 && view.lateness > kLateShare; }
bool IsWinningLate(const CommanderView& view) {
  return view.lead > 0 && view.lateness > kVeryLateShare;
}

class JobLister {
 public:
  JobLister(const CommanderView& view, const InfluenceMap& map) : view_(view), map_(map) {}

  std::vector<OpenJob> List() && {
    const std::vector<KnownObjective>& objectives = view_.known.objectives;
    for (index_ = 0; index_ < std::ssize(objectives); ++index_) {
      const KnownObjective& known = objectives[index_];
      if (view_.settings().kind == CommanderKind::kNone || !known.setup.active ||
          known.setup.weight == 0 || known.status.is_over())
        continue;
      if (known.setup.kind == ObjectiveKind::kCarry) {
        ListForThing(known);
      } else if (known.setup.kind == ObjectiveKind::kEscort) {
        ListForEscort(known);
      } else {
        ListForPlace(known);
      }
    }
    const auto is_open = [](const OpenJob& job) { return job.job != Job::kDeliver; };
    if (std::ranges::none_of(jobs_, is_open)) AddHunt();
    if (Plans() && !view_.respawning) ChooseOneAttack();
    ExpectEnemies();
    return std::move(jobs_);
  }

 private:
  OpenJob& Add(Job job, Vec3 at, float value, std::string_view reason) {
    const float weight = job == Job::kHunt ? 1 : view_.known.objectives[index_].setup.weight;
    return jobs_.emplace_back(OpenJob{.job = job,
                                      .objective = job == Job::kHunt ? kNoObjective : index_,
                                      .at = at,
                                      .value = weight * value,
                                      .reason = reason,
                                      .pressing = job != Job::kDefend,
                                      .ways = view_.graph.FindWaysTo(view_.AreaNear(at))});
  }

  // The `nearest` and `none` commanders go by what is known, and foresee nothing.
  bool Plans() const { return view_.settings().kind == CommanderKind::kStandard; }

  bool MayTake(const KnownObjective& known) const {
    return known.status.owner == kNoFaction || view_.IsEnemy(known.status.owner);
  }

  // From -1 to 1. A place that is nearer to its own base is easier to keep.
  float HomeAdvantageAt(const OpenJob& job) const {
    constexpr float kFullAdvantageMeters = 60;
    const float theirs = MetersTo(view_, job, view_.enemy_base.position);
    const float ours = MetersTo(view_, job, view_.base.position);
    return theirs == ours ? 0 : Clamp((theirs - ours) / kFullAdvantageMeters, -1, 1);
  }

  // Where the dead stay dead, it cannot afford to be beaten in two places. It takes the one that
  // its soldiers are nearest to, with a lean by chance so that the enemy cannot know which.
  void ChooseOneAttack() {
    constexpr float kLeanMeters = 30;
    const OpenJob* chosen = nullptr;
    float least = kInfinity;
    for (const OpenJob& job : jobs_) {
      if (job.job != Job::kAttack) continue;
      const Tick since = view_.known.objectives[job.objective].changed_tick;
      float meters = Random(view_.seed, job.objective, since, "attack").Between(0, kLeanMeters);
      for (const Subordinate& member : view_.members)
        meters +=
            MetersTo(view_, job, member.at.position) / static_cast<float>(view_.members.size());
      if (meters / job.value < least) chosen = &job;
      least = std::min(least, meters / job.value);
    }
    for (OpenJob& job : jobs_) {
      if (job.job != Job::kAttack || &job == chosen || chosen == nullptr) continue;
      job.value = 0;
      job.reason = "it has no lives to spare for a second attack";
    }
  }

  void AddAttack(const KnownObjective& known) {
    const bool is_desperate = IsLosingLate(view_);
    const float risk = is_desperate ? view_.settings().late_risk * view_.lateness : 0;
    const bool is_free = known.status.owner == kNoFaction;
    OpenJob& job = Add(Job::kAttack, known.setup.area.base, 1 + risk,
                       is_desperate ? "it is losing, and the match is nearly over"
                       : is_free    ? "nobody has it"
                                    : "the enemy has it");
    if (known.setup.kind == ObjectiveKind::kHold)
      job.value *= 1 + kHomeGroundShare * HomeAdvantageAt(job);
    float nearest = kInfinity;
    for (const Subordinate& member : view_.members)
      nearest = std::min(nearest, MetersTo(view_, job, member.at.position));
    job.urgent = view_.seconds_left < nearest / kCarrierSpeed + known.setup.seconds + kSpareSeconds;
  }

  void AddDefense(const KnownObjective& known) {
    const bool is_being_taken = view_.IsEnemy(known.status.taker) || known.status.contested;
    OpenJob& job = Add(Job::kDefend, known.setup.area.base, view_.settings().defense_weight,
                       is_being_taken ? "the enemy is taking it" : "the enemy may come for it");
    job.pressing = is_being_taken;
    if (is_being_taken) job.value *= kBeingTakenFactor;
    // Raiders who wait for their moment guard their own flag meanwhile. See gathering.cc.
    const bool has_raiders =
        known.setup.kind == ObjectiveKind::kCarry &&
        std::ranges::any_of(view_.known.objectives, [&](const KnownObjective& one) {
          return one.setup.active && one.setup.kind == ObjectiveKind::kCarry && MayTake(one);
        });
    if (!has_raiders || IsWinningLate(view_)) return;
    job.value = 0;
    job.reason = "those who wait to raid guard it";
  }

  void ListForPlace(const KnownObjective& known) {
    if (view_.IsFriend(known.status.owner)) return AddDefense(known);
    if (MayTake(known)) AddAttack(known);
  }

  // Null if that side has none.
  const KnownObjective* OwnThingOf(int faction) const {
    const auto found = std::ranges::find_if(view_.known.objectives, [&](const KnownObjective& one) {
      return one.setup.active && one.setup.kind == ObjectiveKind::kCarry &&
             one.status.owner == faction;
    });
    return found == view_.known.objectives.end() ? nullptr : &*found;
  }

  Vec3 DestinationOf(const KnownObjective& known, int faction) const {
    if (known.setup.kind == ObjectiveKind::kEscort) return known.setup.area.base;
    if (known.setup.has_destination) return known.setup.destination;
    if (const KnownObjective* own = OwnThingOf(faction)) return own->setup.area.base;
    return (faction == view_.faction ? view_.base : view_.enemy_base).position;
  }

  // Where an enemy would be who ran for his destination for that long, from where he was last seen.
  Vec3 Reckon(const KnownObjective& known, float seconds) const {
    constexpr float kSureSeconds = 1;
    if (seconds < kSureSeconds || !Plans()) return known.status.position;
    int side = known.status.taker;
    for (int faction = 0; side == kNoFaction && faction < std::ssize(view_.rules.factions);
         ++faction)
      side = view_.IsEnemy(faction) ? faction : kNoFaction;
    const Vec3 destination = DestinationOf(known, side);
    const WaysTo ways = view_.graph.FindWaysTo(view_.AreaNear(destination));
    AreaId area = view_.AreaNear(known.status.position);
    const float meters_left = ways[area].meters - kCarrierSpeed * seconds;
    while (ways[area].next != kNoArea && ways[area].meters > meters_left) area = ways[area].next;
    return ways[area].next == kNoArea ? destination : view_.graph[area].middle.position;
  }

  // Those who are near give chase. The rest can only be of use by getting to his destination first.
  void AddInterception(const KnownObjective& known) {
    constexpr float kLeadSeconds = 4;
    constexpr float kChaseSeconds = 8;
    const float unseen_seconds = view_.SecondsSince(known.located_tick);
    if (!Plans() && unseen_seconds > kChaseSeconds) return;
    const bool is_in_sight = unseen_seconds < 1;
    const float lead_seconds = is_in_sight ? 0 : kLeadSeconds;
    Add(Job::kIntercept, Reckon(known, unseen_seconds + lead_seconds), kChaseValue,
        is_in_sight ? "the enemy's man is in sight" : "the enemy's man must be on his way there")
        .seconds_left = lead_seconds + kChaseSeconds;
    if (!Plans() || known.setup.kind != ObjectiveKind::kCarry) return;
    OpenJob& ambush = Add(Job::kDefend, DestinationOf(known, known.status.taker), kAmbushValue,
                          "the enemy's man must come here");
    ambush.pressing = true;
    ambush.seconds_left =
        MetersTo(view_, ambush, Reckon(known, unseen_seconds)) / kCarrierSpeed + kLeadSeconds;
  }

  void AddDelivery(const KnownObjective& known) {
    const Slot carrier = known.status.carrier.slot;
    const KnownObjective* own = OwnThingOf(view_.faction);
    const bool must_wait = known.setup.kind == ObjectiveKind::kCarry &&
                           !known.setup.has_destination && own != nullptr &&
                           own->status.whereabouts != Whereabouts::kInPlace;
    OpenJob& delivery =
        Add(Job::kDeliver, DestinationOf(known, view_.faction), 1,
            must_wait ? "it cannot score until its own is back" : "it scores by getting there");
    delivery.carrier = carrier;
    delivery.urgent = !must_wait;
    Add(Job::kEscort, known.status.position, kEscortValue, "its man must get through").carrier =
        carrier;
  }

  void ListForThing(const KnownObjective& known) {
    const ObjectiveStatus& status = known.status;
    const bool is_ours = view_.IsFriend(status.owner);
    if (!is_ours && !MayTake(known)) return;
    if (status.whereabouts == Whereabouts::kInPlace) return ListForPlace(known);
    if (status.whereabouts == Whereabouts::kDropped) {
      const float unseen_seconds =
          view_.rules.rate.Seconds(known.changed_tick - known.located_tick);
      Add(Job::kFetch, Reckon(known, unseen_seconds), kFetchValue, "it has been dropped");
    } else if (status.taker == view_.faction) {
      AddDelivery(known);
    } else if (!view_.IsFriend(status.taker)) {
      AddInterception(known);
    }
  }

  void ListForEscort(const KnownObjective& known) {
    constexpr float kWarmTrailSeconds = 15;
    const bool has_set_out = known.status.whereabouts == Whereabouts::kCarried;
    if (known.status.owner == view_.faction && has_set_out) return AddDelivery(known);
    if (!view_.IsEnemy(known.status.owner)) return;
    if (has_set_out && view_.SecondsSince(known.located_tick) < kWarmTrailSeconds)
      AddInterception(known);
    Add(Job::kDefend, known.setup.area.base, 1, "the enemy's man must come this way");
  }

  // Where the most enemies are believed to be; or else some place on their side, and then another.
  void AddHunt() {
    constexpr float kLeastLead = 0.3F;
    constexpr float kSweepSeconds = 25;
    const auto thickest = std::ranges::max_element(map_.enemies);
    if (*thickest > kLeastLead) {
      Add(Job::kHunt, view_.graph[thickest - map_.enemies.begin()].middle.position, 1,
          "enemies were seen there");
      return;
    }
    const WaysTo theirs = view_.graph.FindWaysTo(view_.AreaNear(view_.enemy_base.position));
    const WaysTo ours = view_.graph.FindWaysTo(view_.AreaNear(view_.base.position));
    const float length = theirs[ours.reached.front()].meters;
    std::vector<AreaId> their_side;  // It always holds their base.
    std::vector<AreaId> field;       // The part of it that lies between the bases.
    for (const AreaId area : theirs.reached) {
      if (theirs[area].meters > 0.6F * length) continue;
      their_side.push_back(area);
      if (theirs[area].meters + ours[area].meters <= 1.3F * length) field.push_back(area);
    }
    // Past a drop, the way back may be much longer than the way there, or there may be none.
    if (field.empty()) field = their_side;
    Random dice(view_.seed, view_.faction, view_.now / view_.rules.rate.Period(kSweepSeconds),
                "hunt");
    Add(Job::kHunt, view_.graph[field.at(dice.Below(field.size()))].middle.position, 1,
        "no enemy has been seen lately");
  }

  // Unseen enemies are likelier to be at a job that is nearer to their base, and many are at none.
  void ExpectEnemies() {
    constexpr float kFullThreatEnemies = 1.2F;
    constexpr float kHalfAsLikelyMeters = 60;
    constexpr float kLikelihoodOfElsewhere = 0.3F;
    constexpr float kShareInPlace = 0.7F;  // The rest are on their way, or dead.
    const AreaId their_base = view_.AreaNear(view_.enemy_base.position);
    std::vector<float> likelihoods;
    float total = kLikelihoodOfElsewhere;
    for (const OpenJob& job : jobs_) {
      const float meters = job.ways[their_base].meters;
      likelihoods.push_back(
          job.job == Job::kDeliver ? 0 : 1 / (1 + Square(meters / kHalfAsLikelyMeters)));
      total += likelihoods.back();
    }
    for (size_t i = 0; i < jobs_.size(); ++i) {
      OpenJob& job = jobs_[i];
      job.enemies = map_.enemies[job.ways.reached.front()] +
                    kShareInPlace * map_.unseen_enemies * likelihoods[i] / total;
      if (job.job == Job::kIntercept || (job.job == Job::kDefend && job.pressing))
        job.enemies = std::max(job.enemies, 1.0F);
      // A guard is wasted where nobody will come.
      if (job.job == Job::kDefend) job.value *= Clamp01(job.enemies / kFullThreatEnemies);
    }
  }

  const CommanderView& view_;
  const InfluenceMap& map_;
  int index_ = 0;  // Of the objective that is being looked at.
  std::vector<OpenJob> jobs_;
};

}  // namespace

std::vector<OpenJob> ListJobs(const CommanderView& view, const InfluenceMap& map) {
  return JobLister(view, map).List();
}

std::string_view PostureOf(const CommanderView& view) {
  if (IsLosingLate(view)) return "it is losing late, so it takes more risks";
  if (IsWinningLate(view)) return "it is about to win, so it guards what it has";
  if (view.lead == 0) return "the score is level";
  return view.lead > 0 ? "it is ahead" : "it is behind, with time to catch up";
}

// From within an area, the way leads to the middle of the next, and not through its own.
float MetersTo(const CommanderView& view, const OpenJob& job, Vec3 from) {
  const WaysTo::Step& step = job.ways[view.AreaNear(from)];
  if (step.meters == kInfinity) return kInfinity;
  if (step.next == kNoArea || job.ways[step.next].next == kNoArea) return Distance(from, job.at);
  return Distance(from, view.graph[step.next].middle.position) + job.ways[step.next].meters;
}

// Numbers count by their square, as the larger side also loses its guns more slowly.
float ChanceOfSuccess(const CommanderView& view, Job job, float soldiers, float enemies) {
  constexpr float kUnforeseenEnemies = 0.3F;
  const float edge = view.settings().defender_edge;
  const float ours = Square(job == Job::kDefend ? soldiers * edge : soldiers);
  return ours /
         (ours + Square((job == Job::kAttack ? enemies * edge : enemies) + kUnforeseenEnemies));
}

}  // namespace enfilade
