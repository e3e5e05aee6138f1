#include "core/senses/sight.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <tuple>
#include <utility>

#include "core/base/keep_least.h"
#include "core/base/system/prefetch.h"
#include "core/senses/cone_search.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kNearMeters = 21;  // A little over the 20 m that sight.h gives.
constexpr float kMiddleMeters = 40;
// With its focus in sight, a soldier takes this many times as long between scans.
constexpr int kBusySlowness = 3;
// A focus who is in sight beyond this cannot surprise it between two thoughts.
constexpr float kSteadyMeters = 12;

// Of those who are only in the peripheral cone, it attends to this many.
constexpr int kMostGlimpses = 3;
// Timers that are draining are dropped to keep to this number.
constexpr size_t kMostTimers = 12;
// The spare capacity that the list of timers grows by.
constexpr size_t kSpareTimers = 4;
// It keeps an eye on an enemy for this long after his bullet.
constexpr float kShooterSeconds = 2;
// A glimpse is off by up to this share of its distance.
constexpr float kGlimpseErrorShare = 0.08F;

int ScansBetweenSamples(float distance_meters) {
  if (distance_meters <= kNearMeters) return 1;
  return distance_meters <= kMiddleMeters ? 2 : 4;
}

float ReachOfScan(Tick scan, bool busy) {
  if (busy) scan /= kBusySlowness;
  if (scan % 4 == 0) return kInfinity;
  return scan % 2 == 0 ? kMiddleMeters : kNearMeters;
}

// The time needed is the acquire time times distance over range.
float Filled(float timer, const ConeRules& cone, float distance_meters, float seconds) {
  const float needed = cone.acquire_seconds * distance_meters / cone.range_meters;
  if (!(needed > 0)) return 1;
  const float filled = timer + seconds / needed;
  return filled > 0.9999F ? 1 : filled;
}

void PrefetchAppearance(const Body& body) { ForEachLine(&body, &body.action_tick, PrefetchLine); }

// One soldier's look in one tick.
class Looker {
 public:
  explicit Looker(const Onlooker& onlooker)
      : onlooker_(onlooker),
        context_(onlooker.context),
        self_(context_.world.bodies[onlooker.slot]),
        vision_(context_.ArchetypeOf(self_).vision),
        view_(self_, ConesFor(vision_, onlooker.intent.awareness)),
        eyes_(onlooker.eyes) {}

  void CheckFocus() {
    const Track focus = onlooker_.intent.focus;
    if (eyes_.focus != focus) eyes_.Refocus(focus);
    const bool was_seen = eyes_.focused.seen;
    eyes_.next_look = kNever;
    if (eyes_.focused.body.slot != kNoSlot) {
      Resample(eyes_.focused, /*for_aiming=*/true);
      const bool steady = eyes_.focused.seen && eyes_.focused.distance_meters > kSteadyMeters;
      eyes_.next_look = context_.now + context_.rules.rate.think_period() / (steady ? 1 : 2);
    }
    // In the moment of losing its focus, it turns to one whom it has in sight already.
    const bool just_lost = was_seen && !eyes_.focused.seen;
    eyes_.engaged =
        eyes_.focused.seen || (just_lost && std::ranges::any_of(eyes_.timers, &SightTimer::seen));
  }

  // An enemy in plain view whom it was too busy to attend to is known as soon as he fires at it.
  void NoticeShooter() {
    const Sound& shot = self_.under_fire.last_shot;
    if (shot.tick != context_.now - 1 || !eyes_.IsBusy() || !shot.maker.valid()) return;
    Sighting sighting{shot.maker.slot};
    const SightTimer* known = eyes_.TimerFor(sighting.slot);
    if ((known != nullptr && known->seen) || !IsEnemy(sighting.slot)) return;
    if (!Sample(sighting, false) || !sighting.where.direct) return;
    SightTimer& timer = TimerFor(sighting.slot);
    timer.direct = 1;
    Advance(timer, sighting);
  }

  void Scan(SightScratch& scratch) {
    const float reach = ReachOfScan(
        (context_.now + onlooker_.slot) / context_.rules.rate.think_period(), eyes_.engaged);
    const bool full = AttendToNearest(reach, scratch);
    if (full) AttendToOthersOfNote();
    for (SightTimer& timer : eyes_.timers) {
      if (timer.sampled_tick == context_.now) continue;
      // Whether a timer is due depends on where the body was last in view. It never depends on
      // where a hidden body is.
      if (full) {
        Drain(timer);
      } else if (timer.distance_meters <= reach) {
        AdvanceUnsighted(timer, reach);
      }
    }
    DropSpareTimers();
    // The focus may have got a timer, or its slot may have gone to someone else.
    if (eyes_.focused.track == eyes_.focus) return;
    eyes_.Refocus(eyes_.focus);
    eyes_.next_look = context_.now + 1;
  }

  // The nearest comes last, so that it is the freshest.
  void ReportGlimpses() {
    for (size_t i = glimpsed_.size(); i > 0; --i)
      ReportGlimpse(glimpsed_[i - 1], glimpse_meters_[i - 1]);
  }

 private:
  const Body& BodyIn(Slot slot) const { return context_.world.bodies[slot]; }
  const Figure& FigureIn(Slot slot) const { return context_.index.figure(slot); }
  BodyId IdOf(Slot slot) const { return {slot, FigureIn(slot).generation}; }
  FactionSet enemies() const { return context_.rules.factions[self_.faction].enemies; }
  bool IsEnemy(Slot slot) const { return Contains(enemies(), BodyIn(slot).faction); }

  // Starts one if there is none.
  SightTimer& TimerFor(Slot slot) {
    SightTimer* timer = eyes_.TimerFor(slot);
    if (timer != nullptr) return *timer;
    std::vector<SightTimer>& timers = eyes_.timers;
    if (timers.size() == timers.capacity()) timers.reserve(timers.size() + kSpareTimers);
    return timers.emplace_back(SightTimer{.body = IdOf(slot)});
  }

  bool SeesThroughHaze(Vec3 head, Sighting& sighting) const {
    const Obscurity obscurity = onlooker_.haze.Along(self_.eye(), head);
    sighting.clarity = obscurity.clarity();
    return !obscurity.Blinds(vision_);
  }

  // Whether the body in the sighting's slot is in view, and if so how.
  bool Sample(Sighting& sighting, bool for_aiming) {
    const Figure& body = FigureIn(sighting.slot);
    if (body.life == Life::kAbsent) return false;
    sighting.where = view_.Locate(body);
    if (!sighting.where.any()) return false;
    // One ray most often settles it: to the head of one who was hidden, or else to the chest.
    if (!for_aiming || !eyes_.focused.seen) {
      if (!IsVisible(sighting)) return false;
      if (for_aiming && IsInSight(context_, self_.eye(), body.chest()))
        sighting.aim_share = kChestShare;
      return true;
    }
    const bool shows_chest = IsInSight(context_, self_.eye(), body.chest());
    if (shows_chest) sighting.aim_share = kChestShare;
    return (shows_chest || IsInSight(context_, self_.eye(), body.head())) &&
           SeesThroughHaze(body.head(), sighting);
  }

  bool IsVisible(Sighting& sighting) const {
    const Vec3 eye = self_.eye();
    const Vec3 head = FigureIn(sighting.slot).head();
    const Vec3 chest = FigureIn(sighting.slot).chest();
    if (!context_.level.bvh().EitherClear(eye, head, chest)) return false;
    if (!context_.world.overlay.screens.empty() && !IsInSight(context_, eye, head) &&
        !IsInSight(context_, eye, chest))
      return false;
    return SeesThroughHaze(head, sighting);
  }

  // Returns whether its attention is full. In a crowd the search widens in rings from where that
  // last happened, which saves time and changes nothing.
  bool AttendToNearest(float reach, SightScratch& scratch) {
    const ConePair& cones = view_.cones();
    const float range = std::max(cones.direct.range_meters, cones.peripheral.range_meters);
    const float farthest = std::min(reach, range);
    const float aside_meters = eyes_.engaged ? kNearMeters : kInfinity;
    const int attention = context_.DifficultyOf(self_).attention.value_or(vision_.attention);
    const int room = eyes_.engaged ? (attention + 1) / 2 : attention;
    float inner = -1;
    for (float ring = 1.3F * eyes_.attention_meters + 2; inner < farthest; ring *= 2) {
      const float outer = std::min(ring, farthest);
      const auto slots = view_.Candidates(context_.index.grid(), enemies(), outer,
                                          std::min(outer, aside_meters), scratch.candidates);
      FindThoseInCones(view_, context_.index, slots, inner, outer, scratch.in_cones);
      while (!scratch.in_cones.empty()) {
        Sighting nearest = TakeNearest(scratch.in_cones);
        Attend(nearest);
        if (attended_ < room) continue;
        eyes_.attention_meters = nearest.where.distance_meters;
        return true;
      }
      inner = outer;
    }
    if (eyes_.attention_meters <= reach || farthest == range) eyes_.attention_meters = kInfinity;
    return false;
  }

  // The dead matter only if the faction knew them, and to one who is busy only if it followed them.
  bool MindsCorpse(Slot slot) const {
    if (eyes_.engaged && eyes_.TimerFor(slot) == nullptr) return false;
    return onlooker_.tracks.Find(IdOf(slot)) != kNoTrack;
  }

  // The dead take up no attention.
  void Attend(Sighting& sighting) {
    const Slot slot = sighting.slot;
    if (slot == eyes_.focused.body.slot) return;
    const bool alive = FigureIn(slot).alive();
    if (!alive && !MindsCorpse(slot)) return;
    if (alive && !sighting.where.direct && aside_ == (eyes_.engaged ? 1 : kMostGlimpses)) return;
    PrefetchAppearance(BodyIn(slot));
    if (!IsVisible(sighting)) return;
    if (alive) ++(sighting.where.direct ? attended_ : aside_);
    Advance(TimerFor(slot), sighting);
  }

  // These are looked for however many others are nearer.
  void AttendToOthersOfNote() {
    const Tick lately = context_.now - context_.rules.rate.Ticks(kShooterSeconds);
    const Sound& shot = self_.under_fire.last_shot;
    const Wound& wound = self_.last_wound;
    for (const Slot slot :
         {eyes_.preferred_target, eyes_.zone_carrier,
          shot.tick >= lately ? shot.maker.slot : kNoSlot,
          wound.tick >= lately && !wound.by_blast ? wound.shooter.slot : kNoSlot}) {
      if (slot == kNoSlot) continue;
      const SightTimer* known = eyes_.TimerFor(slot);
      if ((known != nullptr && known->sampled_tick == context_.now) || !IsEnemy(slot)) continue;
      if (Sighting sighting{slot}; Sample(sighting, false)) Advance(TimerFor(slot), sighting);
    }
  }

  void DropSpareTimers() {
    std::vector<SightTimer>& timers = eyes_.timers;
    std::erase_if(timers,
                  [](const SightTimer& timer) { return timer.direct + timer.peripheral == 0; });
    if (timers.capacity() > timers.size() + 2 * kSpareTimers) timers.shrink_to_fit();
    if (timers.size() <= kMostTimers) return;
    std::ranges::sort(timers, std::greater(), [](const SightTimer& timer) {
      return std::tuple(timer.seen, timer.direct, -timer.distance_meters, timer.body.slot);
    });
    for (SightTimer& timer : std::span(timers).subspan(kMostTimers)) Drain(timer);
    timers.resize(kMostTimers);
    timers.shrink_to_fit();
  }

  void AdvanceUnsighted(SightTimer& timer, float reach) {
    if (FlatDistance(self_.position(), FigureIn(timer.body.slot).position) <= reach) {
      Drain(timer);
    } else {
      Resample(timer, false);
    }
  }

  void Resample(SightTimer& timer, bool for_aiming) {
    if (Sighting sighting{timer.body.slot}; Sample(sighting, for_aiming)) {
      Advance(timer, sighting);
    } else {
      Drain(timer);
    }
  }

  void Advance(SightTimer& timer, const Sighting& sighting) {
    if (timer.body != IdOf(sighting.slot)) {
      Drain(timer);
      timer = {.body = IdOf(sighting.slot)};
    }
    if (FigureIn(sighting.slot).alive()) {
      Fill(timer, sighting);
      return;
    }
    const Track track = onlooker_.tracks.Find(timer.body);
    if (track != kNoTrack) onlooker_.percepts.push_back({PerceptKind::kSeenDead, track});
    timer = {.body = timer.body, .sampled_tick = static_cast<int32_t>(context_.now)};
  }

  void Drain(SightTimer& timer) {
    const float seconds = context_.rules.rate.Seconds(context_.now - timer.sampled_tick);
    timer.direct = std::max(timer.direct - seconds / vision_.drain_seconds, 0.0F);
    timer.peripheral = std::max(timer.peripheral - seconds / vision_.drain_seconds, 0.0F);
    timer.sampled_tick = static_cast<int32_t>(context_.now);
    if (timer.seen) onlooker_.percepts.push_back({PerceptKind::kLostSight, timer.track});
    timer.seen = false;
  }

  void Fill(SightTimer& timer, const Sighting& sighting) {
    const ConeMembership& where = sighting.where;
    // Once the direct timer is full, it stays so for as long as the body is in view.
    if (timer.direct < 1 || (timer.peripheral < 1 && where.peripheral)) Raise(timer, sighting);
    timer.sampled_tick = static_cast<int32_t>(context_.now);
    timer.distance_meters = where.distance_meters;
    if (timer.direct == 1) {
      ReportSeen(timer, sighting);
    } else if (timer.peripheral == 1) {
      KeepLeast(where.distance_meters, sighting.slot, glimpse_meters_, glimpsed_);
    }
  }

  void Raise(SightTimer& timer, const Sighting& sighting) const {
    const ConeMembership& where = sighting.where;
    const Tick born = std::max(self_.life_tick, FigureIn(sighting.slot).life_tick);
    const Tick scheduled = context_.rules.rate.think_period() *
                           ScansBetweenSamples(where.distance_meters) *
                           (eyes_.engaged ? kBusySlowness : 1);
    const Tick ticks =
        std::min({scheduled, context_.now - timer.sampled_tick, context_.now - born});
    const float seconds = sighting.clarity * context_.rules.rate.Seconds(ticks) /
                          context_.DifficultyOf(self_).reaction_factor;
    const ConePair& cones = view_.cones();
    if (where.direct)
      timer.direct = Filled(timer.direct, cones.direct, where.distance_meters, seconds);
    if (where.peripheral)
      timer.peripheral = Filled(timer.peripheral, cones.peripheral, where.distance_meters, seconds);
  }

  Percept PerceptOf(Slot slot, Track track, float aim_share) const {
    const Body& body = BodyIn(slot);
    // Others are seen before this tick's step, and a puppet has taken its own already.
    const Vec2 step =
        body.is_puppet ? Flat(body.velocity) * context_.rules.rate.tick_seconds() : Vec2(0);
    return {.kind = PerceptKind::kSeen,
            .track = track,
            .position = body.position() - Lift(step),
            .aim_height_meters = body.height_meters * aim_share,
            .appearance = {.faction = body.faction,
                           .is_player = body.counts_as_player(),
                           .preferred = slot == eyes_.preferred_target,
                           .stance = body.stance,
                           .motion = body.motion,
                           .cover = body.shelter.use,
                           .carries_zone = slot == eyes_.zone_carrier,
                           .aiming = IsAiming(body.action),
                           .firing_blind = body.action == Action::kBlindFire,
                           .in_melee = body.in_melee,
                           .heading = body.heading,
                           .velocity = Flat(body.velocity)}};
  }

  void ReportSeen(SightTimer& timer, const Sighting& sighting) {
    const Slot slot = sighting.slot;
    if (timer.track == kNoTrack) timer.track = onlooker_.tracks.Find(timer.body);
    if (!std::exchange(timer.seen, true))
      onlooker_.events.push_back({onlooker_.slot, IdentifiedEvent{slot}});
    const Percept percept = PerceptOf(slot, timer.track, sighting.aim_share);
    if (timer.track == kNoTrack) {
      onlooker_.discoveries.push_back({onlooker_.slot, timer.body, percept});
    } else {
      onlooker_.percepts.push_back(percept);
    }
  }

  void ReportGlimpse(Slot slot, float distance_meters) {
    const Body& body = BodyIn(slot);
    const float error_meters = distance_meters * kGlimpseErrorShare;
    Random dice(context_.seed, uint64_t{onlooker_.slot} << 32 | slot, context_.now, "glimpse");
    onlooker_.percepts.push_back({.kind = PerceptKind::kGlimpsed,
                                  .position = body.position() + Lift(dice.InDisc(error_meters)),
                                  .aim_height_meters = body.height_meters * kHeadShare,
                                  .uncertainty_meters = error_meters});
  }

  const Onlooker& onlooker_;
  const WorldContext& context_;
  const Body& self_;
  const VisionRules& vision_;
  const ViewCones view_;
  Eyes& eyes_;

  int attended_ = 0;  // How many it has found in the direct cone,
  int aside_ = 0;     // and how many in the peripheral cone alone.
  FixedVector<Slot, kMostGlimpses> glimpsed_;
  FixedVector<float, kMostGlimpses> glimpse_meters_;
};

}  // namespace

void Watch(const Onlooker& onlooker) {
  const World& world = onlooker.context.world;
  const bool looks =
      IsLookDue(onlooker.intent, world.guns[onlooker.slot], onlooker.eyes, onlooker.context.now);
  if (!looks && !onlooker.eyes.IsBusy()) return;
  Looker looker(onlooker);
  if (looks) looker.CheckFocus();
  looker.NoticeShooter();
  looker.ReportGlimpses();
}

bool IsScanDue(const WorldContext& context, Slot slot, const Eyes& eyes) {
  return IsDue(context.now, slot,
               context.rules.rate.think_period() * (eyes.engaged ? kBusySlowness : 1));
}

void Scan(const Onlooker& onlooker, SightScratch& scratch) {
  Looker looker(onlooker);
  looker.CheckFocus();
  looker.Scan(scratch);
  looker.NoticeShooter();
  looker.ReportGlimpses();
}

void PrefetchFocus(const WorldContext& context, const Eyes& eyes) {
  const Slot slot = eyes.focused.body.slot;
  if (slot == kNoSlot) return;
  Prefetch(context.index.figure(slot));
  PrefetchAppearance(context.world.bodies[slot]);
}

Percept IssueTrack(const Discovery& discovery, TrackBook& tracks, Eyes& eyes) {
  Percept percept = discovery.percept;
  percept.track = tracks.FindOrIssue(discovery.body);
  if (SightTimer* timer = eyes.TimerFor(discovery.body.slot)) timer->track = percept.track;
  return percept;
}

}  // namespace enfilade
