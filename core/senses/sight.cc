#include "core/senses/sight.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "core/base/keep_least.h"
#include "core/base/system/prefetch.h"
#include "core/level/rays/bvh_tree.h"
#include "core/senses/cone_search.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr int kScansPerSecond = 5;
constexpr float kNearMeters = 21;  // A little over the 20 m that sight.h gives.
constexpr float kMiddleMeters = 40;

// Of more glimpses than this at once, only the nearest are noticed.
constexpr size_t kMostGlimpses = 3;
// A glimpse is off by up to this share of its distance.
constexpr float kGlimpseErrorShare = 0.08F;

int ScansBetweenSamples(float distance_meters) {
  if (distance_meters <= kNearMeters) return 1;
  return distance_meters <= kMiddleMeters ? 2 : 4;
}

float ReachOfScan(Tick scan) {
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

// In a crowd, timers are half of a soldier's memory, so they get little room to spare.
void FitRoom(size_t needed, std::vector<SightTimer>& timers) {
  if (needed <= timers.capacity() && timers.capacity() <= needed + needed / 2 + 8) return;
  std::vector<SightTimer> fitted;
  fitted.reserve(needed + needed / 8 + 2);
  fitted.assign(timers.begin(), timers.end());
  timers.swap(fitted);
}

void PrefetchAppearance(const Body& body) { ForEachLine(&body, &body.action_tick, PrefetchLine); }

// One soldier's look in one tick.
class Looker {
 public:
  Looker(const WorldContext& context, const Haze& haze, Slot slot, const Intent& intent,
         const TrackBook& tracks, Eyes& eyes, SightScratch& scratch, const SightOutput& output)
      : context_(context),
        haze_(haze),
        slot_(slot),
        self_(context.world.bodies[slot]),
        vision_(context.ArchetypeOf(self_).vision),
        view_(self_, ConesFor(vision_, intent.awareness)),
        tracks_(tracks),
        eyes_(eyes),
        scratch_(scratch),
        output_(output),
        scan_ticks_(context.rules.rate.hertz / kScansPerSecond) {}

  void CheckFocus(Track focus) {
    if (eyes_.focus != focus) {
      eyes_.StoreFocused();
      eyes_.FindFocus(focus);
    }
    SightTimer& timer = eyes_.focused;
    if (timer.track != focus) return;
    focus_slot_ = timer.body.slot;
    const auto progress = [&] {
      return std::tuple(timer.direct, timer.peripheral, timer.seen, timer.track);
    };
    const auto before = progress();
    Resample(timer, true);
    if (progress() != before) eyes_.StoreFocused();
  }

  void Scan() {
    const float reach = ReachOfScan((context_.now + slot_) / scan_ticks_);
    PrefetchStart(eyes_.timers);
    FindSightings(reach);
    for (const Track track : scratch_.watched) maybe_watched_ |= uint64_t{1} << track % 64;

    eyes_.StoreFocused();
    for (const uint32_t index : DueTimers(reach)) {
      SightTimer& timer = eyes_.timers[index];
      if (timer.body.slot == focus_slot_) continue;
      if (Sighting* sighting = SightingOf(timer.body.slot)) {
        Advance(timer, *sighting);
        sighting->slot = kNoSlot;
      } else {
        AdvanceUnsighted(timer, reach);
      }
    }
    std::erase_if(eyes_.timers, [&](const SightTimer& timer) {
      return timer.direct + timer.peripheral == 0 && timer.body.slot != focus_slot_;
    });

    // The other sightings are new. They are sorted, as their order depends on hidden bodies too.
    std::erase_if(scratch_.sightings, [](const Sighting& one) { return one.slot == kNoSlot; });
    std::ranges::sort(scratch_.sightings, {}, &Sighting::slot);
    StartTimers();
    eyes_.FindFocus(eyes_.focus);
    ReportThoseInSight();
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

  bool SeesThroughHaze(Vec3 head, Sighting& sighting) const {
    const Obscurity obscurity = haze_.Along(self_.eye(), head);
    sighting.clarity = obscurity.clarity();
    return !obscurity.Blinds(vision_);
  }

  // Whether the body in the sighting's slot is in view, and if so how.
  bool Sample(Sighting& sighting, bool for_aiming) {
    const Figure& body = FigureIn(sighting.slot);
    if (body.life == Life::kAbsent) return false;
    sighting.where = view_.Locate(body);
    if (!sighting.where.any()) return false;
    const bool shows_chest = IsInSight(context_, self_.eye(), body.chest());
    if (shows_chest && for_aiming) sighting.aim_share = kChestShare;
    return (shows_chest || IsInSight(context_, self_.eye(), body.head())) &&
           SeesThroughHaze(body.head(), sighting);
  }

  void FindSightings(float reach) {
    const Vec3 eye = self_.eye();
    const FactionSet enemies = context_.rules.factions[self_.faction].enemies;
    const auto slots = view_.Candidates(context_.index.grid(), enemies, reach, scratch_.candidates);
    std::vector<Sighting>& sightings = scratch_.sightings;
    const Box lines = FindThoseInCones(view_, eye, context_.index, slots, focus_slot_, sightings);
    scratch_.sighting_by_slot.resize(context_.world.bodies.size());
    if (sightings.empty()) return;

    const Bvh& bvh = context_.level.bvh();
    const bool has_screens = !context_.world.overlay.screens.empty();
    BvhPatch patch = bvh.Within(lines);
    size_t count = 0;
    for (Sighting& sighting : sightings) {
      const Vec3 head = FigureIn(sighting.slot).head();
      const Vec3 chest = FigureIn(sighting.slot).chest();
      if (!bvh.EitherClear(eye, head, chest, patch)) continue;
      if (has_screens && !IsInSight(context_, eye, head) && !IsInSight(context_, eye, chest))
        continue;
      if (!SeesThroughHaze(head, sighting)) continue;
      sightings[count++] = sighting;
      scratch_.sighting_by_slot[sighting.slot] = count;
    }
    sightings.resize(count);
  }

  Sighting* SightingOf(Slot slot) {
    const uint32_t number = std::exchange(scratch_.sighting_by_slot[slot], 0);
    return number == 0 ? nullptr : &scratch_.sightings[number - 1];
  }

  // Whether a timer is due depends on where the body was last in view, and on whether it is now.
  // It never depends on where a hidden body is.
  std::span<const uint32_t> DueTimers(float reach) {
    std::vector<uint32_t>& due = scratch_.candidates;
    due.resize(std::max(due.size(), eyes_.timers.size() + 1));
    size_t count = 0;
    for (uint32_t index = 0; index < eyes_.timers.size(); ++index) {
      const SightTimer& timer = eyes_.timers[index];
      due[count] = index;
      count += static_cast<int>(timer.distance_meters <= reach) |
               static_cast<int>(scratch_.sighting_by_slot[timer.body.slot] != 0);
    }
    return {due.data(), count};
  }

  // Starts a timer for each sighting that is left. Those are in order of slot.
  void StartTimers() {
    std::vector<SightTimer>& started = scratch_.started;
    started.clear();
    for (const Sighting& sighting : scratch_.sightings) {
      SightTimer timer{.body = IdOf(sighting.slot)};
      scratch_.sighting_by_slot[sighting.slot] = 0;
      Advance(timer, sighting);
      if (FigureIn(sighting.slot).alive()) started.push_back(timer);
    }
    // Merged from the back, so that each old one moves once.
    std::vector<SightTimer>& timers = eyes_.timers;
    size_t old = timers.size();
    FitRoom(old + started.size(), timers);
    timers.resize(old + started.size());
    for (size_t place = timers.size(), fresh = started.size(); fresh > 0;) {
      const bool old_is_later = old > 0 && timers[old - 1].body.slot > started[fresh - 1].body.slot;
      timers[--place] = old_is_later ? timers[--old] : started[--fresh];
    }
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
    const Track track = tracks_.Find(timer.body);
    if (track != kNoTrack) output_.percepts.push_back({PerceptKind::kSeenDead, track});
    timer = {.body = timer.body};
  }

  void Drain(SightTimer& timer) {
    const float seconds = context_.rules.rate.Seconds(context_.now - timer.sampled_tick);
    timer.direct = std::max(timer.direct - seconds / vision_.drain_seconds, 0.0F);
    timer.peripheral = std::max(timer.peripheral - seconds / vision_.drain_seconds, 0.0F);
    timer.sampled_tick = static_cast<int32_t>(context_.now);
    if (timer.seen) output_.percepts.push_back({PerceptKind::kLostSight, timer.track});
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
    const Tick scheduled = scan_ticks_ * ScansBetweenSamples(where.distance_meters);
    const Tick ticks =
        std::min({scheduled, context_.now - timer.sampled_tick, context_.now - born});
    const float seconds = sighting.clarity * context_.rules.rate.Seconds(ticks);
    const ConePair& cones = view_.cones();
    if (where.direct)
      timer.direct = Filled(timer.direct, cones.direct, where.distance_meters, seconds);
    if (where.peripheral)
      timer.peripheral = Filled(timer.peripheral, cones.peripheral, where.distance_meters, seconds);
  }

  Percept PerceptOf(Slot slot, Track track, float aim_share) const {
    const Body& body = BodyIn(slot);
    return {.kind = PerceptKind::kSeen,
            .track = track,
            .position = body.position(),
            .aim_height_meters = body.height_meters * aim_share,
            .appearance = {.faction = body.faction,
                           .is_player = body.counts_as_player(),
                           .preferred = slot == eyes_.preferred_target,
                           .stance = body.stance,
                           .motion = body.motion,
                           .heading = body.heading,
                           .velocity = Flat(body.velocity),
                           .cover = body.shelter.use,
                           .carries_zone = slot == eyes_.zone_carrier,
                           .aiming = IsAiming(body.action),
                           .firing_blind = body.action == Action::kBlindFire,
                           .in_melee = body.in_melee}};
  }

  bool IsWatched(Track track) const {
    return (maybe_watched_ >> track % 64 & 1) != 0 &&
           std::ranges::count(scratch_.watched, track) > 0;
  }

  void ReportSeen(SightTimer& timer, const Sighting& sighting) {
    const Slot slot = sighting.slot;
    if (timer.track == kNoTrack) timer.track = tracks_.Find(timer.body);
    if (!std::exchange(timer.seen, true)) output_.events.push_back({slot_, IdentifiedEvent{slot}});

    if (timer.track == kNoTrack) {
      output_.discoveries.push_back(
          {slot_, timer.body, PerceptOf(slot, kNoTrack, sighting.aim_share)});
    } else if (slot == focus_slot_) {
      output_.percepts.push_back(PerceptOf(slot, timer.track, sighting.aim_share));
    } else if (IsWatched(timer.track)) {
      PrefetchAppearance(BodyIn(slot));
      scratch_.familiar.push_back({slot, timer.track});
    } else {
      scratch_.newcomers.push_back({slot, timer.track, sighting.where.distance_meters});
    }
  }

  // Reports all whom the mind is watching, enough newcomers to fill its free places, and a few that
  // may be nearer than those that it holds.
  void ReportThoseInSight() {
    constexpr size_t kMostDisplacements = 3;
    std::vector<Identified>& newcomers = scratch_.newcomers;
    const size_t count =
        std::min(newcomers.size(), kMaxContacts - scratch_.watched.size() + kMostDisplacements);
    const auto rank = [](const Identified& one) {
      return uint64_t{std::bit_cast<uint32_t>(one.distance_meters)} << 32 | one.slot;
    };
    std::ranges::partial_sort(newcomers, newcomers.begin() + static_cast<ptrdiff_t>(count), {},
                              rank);
    newcomers.resize(count);
    for (const Identified& one : newcomers) PrefetchAppearance(BodyIn(one.slot));
    for (const Identified& one : scratch_.familiar)
      output_.percepts.push_back(PerceptOf(one.slot, one.track, kHeadShare));
    for (const Identified& one : newcomers)
      output_.percepts.push_back(PerceptOf(one.slot, one.track, kHeadShare));
    newcomers.clear();
    scratch_.familiar.clear();
  }

  void ReportGlimpse(Slot slot, float distance_meters) {
    const Body& body = BodyIn(slot);
    const float error_meters = distance_meters * kGlimpseErrorShare;
    Random dice(context_.seed, uint64_t{slot_} << 32 | slot, context_.now, "glimpse");
    output_.percepts.push_back({.kind = PerceptKind::kGlimpsed,
                                .position = body.position() + Lift(dice.InDisc(error_meters)),
                                .aim_height_meters = body.height_meters * kHeadShare,
                                .uncertainty_meters = error_meters});
  }

  const WorldContext& context_;
  const Haze& haze_;
  const Slot slot_;
  const Body& self_;
  const VisionRules& vision_;
  const ViewCones view_;
  const TrackBook& tracks_;
  Eyes& eyes_;
  SightScratch& scratch_;
  const SightOutput& output_;
  const Tick scan_ticks_;
  Slot focus_slot_ = kNoSlot;
  uint64_t maybe_watched_ = 0;  // Bit (track % 64) is set for each watched track.
  FixedVector<Slot, kMostGlimpses> glimpsed_;
  FixedVector<float, kMostGlimpses> glimpse_meters_;
};

}  // namespace

void Eyes::FindFocus(Track track) {
  focus = track;
  const auto found =
      track == kNoTrack ? timers.end() : std::ranges::find(timers, track, &SightTimer::track);
  focus_index = found - timers.begin();
  focused = found == timers.end() ? SightTimer() : *found;
}

void Eyes::StoreFocused() {
  if (focus_index < timers.size()) timers[focus_index] = focused;
}

void Look(const WorldContext& context, const Haze& haze, Slot slot, const Intent& intent,
          const TrackBook& tracks, Eyes& eyes, SightScratch& scratch, const SightOutput& output) {
  const bool scan_due = IsScanDue(context, slot);
  if (!scan_due && intent.focus == kNoTrack) return;
  Looker looker(context, haze, slot, intent, tracks, eyes, scratch, output);
  if (intent.focus != kNoTrack) looker.CheckFocus(intent.focus);
  if (scan_due) looker.Scan();
  looker.ReportGlimpses();
}

bool IsScanDue(const WorldContext& context, Slot slot) {
  return IsDue(context.now, slot, context.rules.rate.hertz / kScansPerSecond);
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
  std::ranges::find(eyes.timers, discovery.body, &SightTimer::body)->track = percept.track;
  if (eyes.focused.body == discovery.body) eyes.focused.track = percept.track;
  return percept;
}

}  // namespace enfilade
