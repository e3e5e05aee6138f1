#include "core/senses/sight.h"

#include <algorithm>
#include <optional>

#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr int kScansPerSecond = 5;
constexpr float kNearMeters = 21;  // A little over the 20 that is promised.
constexpr float kMiddleMeters = 40;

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

// One soldier's look in one tick.
class Looker {
 public:
  Looker(const WorldContext& context, const Haze& haze, Slot slot, const Intent& intent,
         const TrackBook& tracks, Eyes& eyes, const SightOutput& output)
      : context_(context),
        haze_(haze),
        slot_(slot),
        self_(context.world.bodies[slot]),
        vision_(context.ArchetypeOf(self_).vision),
        view_(self_, ConesFor(vision_, intent.awareness)),
        tracks_(tracks),
        eyes_(eyes),
        output_(output),
        scan_ticks_(context.rules.rate.hertz / kScansPerSecond) {}

  void CheckFocus(Track focus) {
    const auto timer = std::ranges::find(eyes_.timers, focus, &SightTimer::track);
    if (timer == eyes_.timers.end()) return;
    focus_slot_ = timer->body.slot;
    Advance(*timer, Sample(focus_slot_, true));
  }

  void Scan(SightScratch& scratch) {
    const float reach = ReachOfScan((context_.now + slot_) / scan_ticks_);
    FindSightings(reach, scratch);

    // Merges two lists that are both in slot order.
    scratch.timers.clear();
    auto sighting = scratch.sightings.begin();
    for (SightTimer& timer : eyes_.timers) {
      for (; sighting != scratch.sightings.end() && sighting->slot < timer.body.slot; ++sighting) {
        StartTimer(*sighting, scratch.timers);
      }
      std::optional<Sighting> own;
      if (sighting != scratch.sightings.end() && sighting->slot == timer.body.slot)
        own = *sighting++;
      ContinueTimer(timer, own, reach, scratch.timers);
    }
    for (; sighting != scratch.sightings.end(); ++sighting) StartTimer(*sighting, scratch.timers);
    eyes_.timers = scratch.timers;
  }

 private:
  const Body& BodyIn(Slot slot) const { return context_.world.bodies[slot]; }
  BodyId IdOf(Slot slot) const { return {slot, BodyIn(slot).generation}; }

  bool IsEitherInSight(Vec3 head, Vec3 chest) const {
    const Vec3 eye = self_.eye();
    if (!context_.level.bvh().EitherClear(eye, head, chest)) return false;
    return context_.world.overlay.screens.empty() || IsInSight(context_, eye, head) ||
           IsInSight(context_, eye, chest);
  }

  std::optional<Sighting> ThroughHaze(Sighting sighting, Vec3 head) const {
    const Obscurity obscurity = haze_.Along(self_.eye(), head);
    if (obscurity.Blinds(vision_)) return std::nullopt;
    sighting.clarity = obscurity.clarity();
    return sighting;
  }

  // With `for_aiming`, it also finds out whether the chest can be seen, or only the head.
  std::optional<Sighting> Sample(Slot slot, bool for_aiming) const {
    const Body& body = BodyIn(slot);
    if (body.life == Life::kAbsent) return std::nullopt;
    const ConeMembership where = view_.Locate(body);
    if (!where.any()) return std::nullopt;

    const Vec3 head = Raised(body.position(), body.height_meters * kHeadShare);
    const Vec3 chest = Raised(body.position(), body.height_meters * kChestShare);
    if (for_aiming && IsInSight(context_, self_.eye(), chest))
      return ThroughHaze({slot, where, kChestShare}, head);
    const bool clear =
        for_aiming ? IsInSight(context_, self_.eye(), head) : IsEitherInSight(head, chest);
    if (!clear) return std::nullopt;
    return ThroughHaze({slot, where, kHeadShare}, head);
  }

  void FindSightings(float reach, SightScratch& scratch) const {
    scratch.sightings.clear();
    const FactionSet enemies = context_.rules.factions[self_.faction].enemies;
    const auto slots = view_.Candidates(context_.index.grid(), enemies, reach, scratch.candidates);
    for (const Slot slot : slots) __builtin_prefetch(&BodyIn(slot));
    for (const Slot slot : slots) {
      if (slot == focus_slot_) continue;
      if (const auto sighting = Sample(slot, false)) scratch.sightings.push_back(*sighting);
    }
    std::ranges::sort(scratch.sightings, {}, &Sighting::slot);
  }

  void StartTimer(const Sighting& sighting, std::vector<SightTimer>& kept) {
    SightTimer timer{.body = IdOf(sighting.slot)};
    Advance(timer, sighting);
    if (BodyIn(sighting.slot).alive()) kept.push_back(timer);
  }

  void ContinueTimer(SightTimer timer, std::optional<Sighting> sighting, float reach,
                     std::vector<SightTimer>& kept) {
    const Slot slot = timer.body.slot;
    if (slot != focus_slot_) {
      // Whether a timer is due depends on where the body was last in view, never on where it is.
      const bool due = timer.distance_meters <= reach;
      const bool was_scanned = FlatDistance(self_.position(), BodyIn(slot).position()) <= reach;
      if (!sighting && due && !was_scanned) sighting = Sample(slot, false);
      if (sighting || due) Advance(timer, sighting);
    }
    if (slot == focus_slot_ || timer.direct > 0 || timer.peripheral > 0) kept.push_back(timer);
  }

  void Advance(SightTimer& timer, const std::optional<Sighting>& sighting) {
    if (!sighting) {
      Drain(timer);
      return;
    }
    if (timer.body != IdOf(sighting->slot)) {
      Drain(timer);
      timer = {.body = IdOf(sighting->slot)};
    }
    if (BodyIn(sighting->slot).alive()) {
      Fill(timer, *sighting);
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
    timer.sampled_tick = context_.now;
    if (timer.seen) output_.percepts.push_back({PerceptKind::kLostSight, timer.track});
    timer.seen = false;
  }

  void Fill(SightTimer& timer, const Sighting& sighting) {
    const ConeMembership& where = sighting.where;
    const Tick born = std::max(self_.life_tick, BodyIn(sighting.slot).life_tick);
    const Tick scheduled = scan_ticks_ * ScansBetweenSamples(where.distance_meters);
    const float seconds = sighting.clarity *
                          context_.rules.rate.Seconds(std::min(
                              {scheduled, context_.now - timer.sampled_tick, context_.now - born}));
    timer.sampled_tick = context_.now;
    timer.distance_meters = where.distance_meters;

    const ConePair& cones = view_.cones();
    if (where.direct)
      timer.direct = Filled(timer.direct, cones.direct, where.distance_meters, seconds);
    if (where.peripheral) {
      timer.peripheral = Filled(timer.peripheral, cones.peripheral, where.distance_meters, seconds);
    }
    if (timer.direct == 1) {
      ReportSeen(timer, sighting);
    } else if (timer.peripheral == 1) {
      ReportGlimpse(sighting);
    }
  }

  void ReportSeen(SightTimer& timer, const Sighting& sighting) {
    const Body& body = BodyIn(sighting.slot);
    if (timer.track == kNoTrack) timer.track = tracks_.Find(timer.body);
    if (!timer.seen) {
      output_.events.push_back(
          {.kind = EventKind::kIdentified, .actor = slot_, .other = sighting.slot});
    }
    timer.seen = true;

    const Percept percept{.kind = PerceptKind::kSeen,
                          .track = timer.track,
                          .position = body.position(),
                          .aim_height_meters = body.height_meters * sighting.aim_share,
                          .appearance = {.faction = body.faction,
                                         .is_player = body.is_player,
                                         .preferred = sighting.slot == eyes_.preferred_target,
                                         .stance = body.stance,
                                         .motion = body.motion,
                                         .heading = body.heading,
                                         .velocity = Flat(body.velocity),
                                         .cover = body.shelter.use,
                                         .carries_zone = sighting.slot == eyes_.zone_carrier,
                                         .aiming = IsAiming(body.action),
                                         .firing_blind = body.action == Action::kBlindFire}};
    if (timer.track == kNoTrack) {
      output_.discoveries.push_back({slot_, timer.body, percept});
    } else {
      output_.percepts.push_back(percept);
    }
  }

  void ReportGlimpse(const Sighting& sighting) {
    const Body& body = BodyIn(sighting.slot);
    const float error_meters = sighting.where.distance_meters * kGlimpseErrorShare;
    Random dice(context_.seed, uint64_t{slot_} << 32 | sighting.slot, context_.now, "glimpse");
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
  const SightOutput& output_;
  const Tick scan_ticks_;
  Slot focus_slot_ = kNoSlot;
};

}  // namespace

void Look(const WorldContext& context, const Haze& haze, Slot slot, const Intent& intent,
          const TrackBook& tracks, Eyes& eyes, SightScratch& scratch, const SightOutput& output) {
  const bool scan_due = IsDue(context.now, slot, context.rules.rate.hertz / kScansPerSecond);
  if (!scan_due && intent.focus == kNoTrack) return;
  Looker looker(context, haze, slot, intent, tracks, eyes, output);
  if (intent.focus != kNoTrack) looker.CheckFocus(intent.focus);
  if (scan_due) looker.Scan(scratch);
}

Percept IssueTrack(const Discovery& discovery, TrackBook& tracks, Eyes& eyes) {
  Percept percept = discovery.percept;
  percept.track = tracks.FindOrIssue(discovery.body);
  std::ranges::find(eyes.timers, discovery.body, &SightTimer::body)->track = percept.track;
  return percept;
}

}  // namespace enfilade
