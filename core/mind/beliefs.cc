#include "core/mind/beliefs.h"

#include <algorithm>
#include <tuple>

namespace enfilade {
namespace {

// Whether a disturbance could be the thing at `position`.
bool Explains(const Contact& disturbance, Vec3 position, Vec3 own_position) {
  if (disturbance.track != kNoTrack) return false;
  if (disturbance.source == Source::kHit) {
    constexpr float kCosineOfThirtyDegrees = 0.866F;
    return Dot(Normalized(Flat(disturbance.position - own_position)),
               Normalized(Flat(position - own_position))) > kCosineOfThirtyDegrees;
  }
  constexpr float kMayHaveMovedMeters = 4;
  return Distance(disturbance.position, position) <
         2 * disturbance.error_meters + kMayHaveMovedMeters;
}

// Lower is less pressing: lost before visible, and then old, and then far.
auto Urgency(const Contact& contact, Vec3 own_position) {
  const bool pressing = contact.visible || contact.source == Source::kHit;
  return std::tuple(pressing, pressing ? 0 : contact.tick,
                    -DistanceSquared(contact.position, own_position));
}

void Admit(const Contact& contact, Vec3 own_position, Track target, Beliefs& beliefs) {
  if (!beliefs.contacts.full()) {
    beliefs.contacts.push_back(contact);
    return;
  }
  Contact* least = nullptr;
  for (Contact& held : beliefs.contacts) {
    if (held.track == target && target != kNoTrack) continue;
    if (least == nullptr || Urgency(held, own_position) < Urgency(*least, own_position))
      least = &held;
  }
  if (Urgency(*least, own_position) < Urgency(contact, own_position)) *least = contact;
}

Contact ContactFrom(const Percept& percept, Source source, Tick now) {
  return {.track = percept.track,
          .source = source,
          .visible = source == Source::kSeen,
          .tick = now,
          .position = percept.position,
          .aim_height_meters = percept.aim_height_meters,
          .error_meters = percept.uncertainty_meters,
          .appearance = percept.appearance};
}

Contact* FindToChange(Beliefs& beliefs, Track track) {
  Contact* found = std::ranges::find(beliefs.contacts, track, &Contact::track);
  return found == beliefs.contacts.end() ? nullptr : found;
}

void BelieveSeen(const Percept& percept, Vec3 own_position, Track target, Tick now,
                 Beliefs& beliefs) {
  const Contact seen = ContactFrom(percept, Source::kSeen, now);
  if (Contact* known = FindToChange(beliefs, percept.track); known != nullptr && known->visible) {
    *known = seen;
    return;
  }
  beliefs.news_tick = now;
  beliefs.contacts.EraseIf([&](const Contact& contact) {
    if (!Explains(contact, percept.position, own_position)) return contact.track == percept.track;
    if (contact.source == Source::kHit) beliefs.last_shooter = percept.track;
    return true;
  });
  Admit(seen, own_position, target, beliefs);
}

void BelieveDisturbance(const Percept& percept, Source source, Vec3 own_position, Track target,
                        Tick now, Beliefs& beliefs) {
  beliefs.disturbed_tick = now;
  beliefs.contacts.EraseIf([&](const Contact& contact) {
    return contact.source == source && Explains(contact, percept.position, own_position);
  });
  Admit(ContactFrom(percept, source, now), own_position, target, beliefs);
}

}  // namespace

std::string_view NameOf(Source source) {
  switch (source) {
    case Source::kSeen:
      return "seen";
    case Source::kGlimpsed:
      return "glimpsed";
    case Source::kHit:
      return "hit";
  }
  return "";
}

const Contact* Beliefs::Find(Track track) const {
  if (track == kNoTrack) return nullptr;
  const Contact* found = std::ranges::find(contacts, track, &Contact::track);
  return found == contacts.end() ? nullptr : found;
}

const Contact* Beliefs::Disturbance(Tick since) const {
  if (disturbed_tick < since) return nullptr;
  const auto rank = [](const Contact& one) {
    return std::pair(one.source == Source::kHit, one.tick);
  };
  const Contact* best = nullptr;
  for (const Contact& contact : contacts) {
    if (contact.track != kNoTrack || contact.tick < since) continue;
    if (best == nullptr || rank(contact) > rank(*best)) best = &contact;
  }
  return best;
}

void Beliefs::Forget(Track track) {
  contacts.EraseIf([&](const Contact& contact) { return contact.track == track; });
}

void Beliefs::ForgetDisturbances() { Forget(kNoTrack); }

void Beliefs::ForgetOlderThan(Tick tick) {
  contacts.EraseIf([&](const Contact& contact) { return !contact.visible && contact.tick < tick; });
}

void Believe(const Percept& percept, Vec3 own_position, Track target, Tick now, Beliefs& beliefs) {
  switch (percept.kind) {
    case PerceptKind::kSeen:
      BelieveSeen(percept, own_position, target, now, beliefs);
      break;
    case PerceptKind::kLostSight:
      if (Contact* known = FindToChange(beliefs, percept.track)) known->visible = false;
      break;
    case PerceptKind::kSeenDead:
      beliefs.Forget(percept.track);
      break;
    case PerceptKind::kGlimpsed:
      BelieveDisturbance(percept, Source::kGlimpsed, own_position, target, now, beliefs);
      break;
    case PerceptKind::kHit:
      beliefs.hurt_tick = now;
      beliefs.last_shooter = percept.track;
      if (percept.track != kNoTrack) break;
      BelieveDisturbance(percept, Source::kHit, own_position, target, now, beliefs);
      break;
  }
}

float UncertaintyMeters(const Contact& contact, const VisionRules& vision, TickRate rate,
                        Tick now) {
  if (contact.visible) return contact.error_meters;
  return contact.error_meters +
         vision.uncertainty_meters_per_second * rate.Seconds(now - contact.tick);
}

}  // namespace enfilade
