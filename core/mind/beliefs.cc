#include "core/mind/beliefs.h"

#include <algorithm>
#include <utility>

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

// What is in sight, or shooting, is more pressing the nearer it is. It comes before all that is
// lost, of which the freshest comes first.
float Urgency(const Contact& contact, Vec3 own_position, Tick now) {
  if (!contact.visible && contact.source != Source::kHit)
    return static_cast<float>(contact.tick - now);
  return 1 / (1 + DistanceSquared(contact.position, own_position));
}

// Returns whether there was a place for it.
bool Admit(const Contact& contact, Vec3 own_position, Track target, Beliefs& beliefs) {
  if (!beliefs.contacts.full()) {
    beliefs.contacts.push_back(contact);
    return true;
  }
  Contact* weakest = nullptr;
  float least = Urgency(contact, own_position, contact.tick);
  for (Contact& held : beliefs.contacts) {
    const float urgency = Urgency(held, own_position, contact.tick);
    if (urgency >= least || (held.track == target && target != kNoTrack)) continue;
    least = urgency;
    weakest = &held;
  }
  if (weakest != nullptr) *weakest = contact;
  return weakest != nullptr;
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
  beliefs.contacts.EraseIf([&](const Contact& contact) {
    if (!Explains(contact, percept.position, own_position)) return contact.track == percept.track;
    if (contact.source == Source::kHit) beliefs.last_shooter = percept.track;
    return true;
  });
  if (Admit(seen, own_position, target, beliefs)) beliefs.news_tick = now;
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
      if (percept.track == target) beliefs.death_seen_tick = now;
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
