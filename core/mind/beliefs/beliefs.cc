#include "core/mind/beliefs/beliefs.h"

#include <algorithm>
#include <array>
#include <utility>

namespace enfilade {
namespace {

// How far a lost contact is supposed to get in a second, and at most.
constexpr float kContactSpeed = 4.5F;
constexpr float kFarthestStrayMeters = 10;
// For this long after a hit, a near miss does not replace the memory of the shooter who hit.
constexpr float kGrudgeSeconds = 3;

// Whether a disturbance could be the thing at `position`.
bool Explains(const Contact& disturbance, Vec3 position) {
  if (disturbance.track != kNoTrack) return false;
  constexpr float kMayHaveMovedMeters = 4;
  return Distance(disturbance.position, position) <
         1.5F * disturbance.error_meters + kMayHaveMovedMeters;
}

// How much a contact is worth keeping. Those in sight rank highest, and then unseen shooters, each
// by nearness. The rest rank lowest, by freshness.
float Urgency(const Contact& contact, Vec3 own_position, Tick now) {
  if (!contact.visible && contact.source != Source::kShotAt)
    return static_cast<float>(contact.tick - now);
  return (contact.visible ? 2.0F : 0.0F) +
         1 / (1 + DistanceSquared(contact.position, own_position));
}

// Adds the contact, and returns whether there was room for it.
bool Admit(const Contact& contact, Vec3 own_position, Track target, Tick now, Beliefs& beliefs) {
  if (beliefs.contacts.size() < kMaxContacts) {
    beliefs.contacts.reserve(kMaxContacts);
    beliefs.contacts.push_back(contact);
    return true;
  }
  Contact* weakest = nullptr;
  float least = Urgency(contact, own_position, now);
  for (Contact& held : beliefs.contacts) {
    const float urgency = Urgency(held, own_position, now);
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
          .seen_tick = source == Source::kSeen ? now : kLongAgo,
          .position = percept.position,
          .aim_height_meters = percept.aim_height_meters,
          .error_meters = percept.uncertainty_meters,
          .appearance = percept.appearance};
}

Contact* FindToChange(Beliefs& beliefs, Track track) {
  const auto found = std::ranges::find(beliefs.contacts, track, &Contact::track);
  return found == beliefs.contacts.end() ? nullptr : &*found;
}

void BelieveSeen(const Percept& percept, Vec3 own_position, Track target, Tick now,
                 Beliefs& beliefs) {
  Contact* known = FindToChange(beliefs, percept.track);
  const Contact seen = ContactFrom(percept, Source::kSeen, now);
  if (known != nullptr && known->visible) {
    *known = seen;
    return;
  }
  // He may have been taken for dead, and revived since.
  beliefs.deaths.EraseIf([&](const Death& death) { return death.track == seen.track; });
  std::erase_if(beliefs.contacts, [&](const Contact& contact) {
    if (!Explains(contact, percept.position)) return contact.track == percept.track;
    if (contact.source == Source::kShotAt) beliefs.last_shooter = percept.track;
    return true;
  });
  if (!Admit(seen, own_position, target, now, beliefs)) return;
  // Sight reports the nearest first.
  if (std::exchange(beliefs.news_tick, now) != now) beliefs.newcomer = seen.track;
}

void BelieveDisturbance(const Percept& percept, Source source, Vec3 own_position, Track target,
                        Tick now, Beliefs& beliefs) {
  beliefs.disturbed_tick = now;
  std::erase_if(beliefs.contacts, [&](const Contact& contact) {
    return contact.source == source && Explains(contact, percept.position);
  });
  Admit(ContactFrom(percept, source, now), own_position, target, now, beliefs);
}

// The lost contact that most likely made a sound, if any could have.
Contact* LikelyMaker(const Percept& sound, TickRate rate, Tick now, Beliefs& beliefs) {
  Contact* likeliest = nullptr;
  float least = kInfinity;
  for (Contact& contact : beliefs.contacts) {
    if (contact.track == kNoTrack || contact.visible) continue;
    const float strayed =
        std::min(kContactSpeed * rate.Seconds(now - contact.tick), kFarthestStrayMeters);
    const float meters = Distance(contact.position, sound.position);
    if (meters >= least || meters > sound.uncertainty_meters + strayed + 1) continue;
    least = meters;
    likeliest = &contact;
  }
  return likeliest;
}

// A sound that fits where the contact was says that it is still about there. One that does not
// moves it, as little as will fit.
void Relocate(const Percept& sound, Tick now, Contact& contact) {
  const Vec3 fitted =
      sound.position + ClampLength(contact.position - sound.position, sound.uncertainty_meters);
  if (Distance(fitted, contact.position) > 0.5F) {
    contact.position = fitted;
    contact.error_meters = sound.uncertainty_meters;
    contact.appearance.cover = CoverUse::kNone;
    contact.appearance.velocity = Vec2(0);
  }
  contact.source = Source::kHeard;
  contact.tick = now;
}

void BelieveSound(const Percept& percept, Vec3 own_position, Track target, TickRate rate, Tick now,
                  Beliefs& beliefs) {
  const bool blast = percept.kind == PerceptKind::kHeardBlast;
  // In a fight, or this soon after gunfire, a blast is ignored: nobody will be where it burst.
  constexpr float kFightSeconds = 5;
  if (blast && (target != kNoTrack || now - beliefs.gunfire_tick < rate.Ticks(kFightSeconds)))
    return;
  if (Contact* maker = blast ? nullptr : LikelyMaker(percept, rate, now, beliefs)) {
    Relocate(percept, now, *maker);
    return;
  }
  // It keeps one unexplained sound in mind: the newest, or the nearer of two that came together.
  const Contact heard = ContactFrom(percept, Source::kHeard, now);
  beliefs.disturbed_tick = now;
  for (Contact& held : beliefs.contacts) {
    if (held.track != kNoTrack || held.source != Source::kHeard) continue;
    const bool nearer =
        Distance(heard.position, own_position) < Distance(held.position, own_position);
    if (held.tick < now || nearer) held = heard;
    return;
  }
  Admit(heard, own_position, target, now, beliefs);
}

void BelieveShotAt(const Percept& percept, Vec3 own_position, Track target, TickRate rate, Tick now,
                   Beliefs& beliefs) {
  beliefs.shot_at_tick = now;
  if (beliefs.hurt_tick == now || now - beliefs.hurt_tick > rate.Ticks(kGrudgeSeconds))
    beliefs.last_shooter = percept.track;
  if (percept.track != kNoTrack) return;
  if (percept.kind == PerceptKind::kShotAtUnheard) {
    beliefs.sniped_tick = now;
    return;
  }
  beliefs.ambushed_tick = now;
  BelieveDisturbance(percept, Source::kShotAt, own_position, target, now, beliefs);
}

}  // namespace

std::string_view NameOf(Source source) {
  constexpr std::array kNames = {"seen", "glimpsed", "shot_at", "heard", "told", "door", "body"};
  return kNames.at(static_cast<int>(source));
}

const Contact* Beliefs::Find(Track track) const {
  if (track == kNoTrack) return nullptr;
  const auto found = std::ranges::find(contacts, track, &Contact::track);
  return found == contacts.end() ? nullptr : &*found;
}

void Beliefs::Refresh(const Contact& copy) {
  if (!copy.visible) return;
  Contact* known = FindToChange(*this, copy.track);
  if (known != nullptr && known->visible && known->tick < copy.tick) *known = copy;
}

const Contact* Beliefs::Disturbance(Tick since) const {
  if (disturbed_tick < since) return nullptr;
  const auto rank = [](const Contact& one) {
    return std::tuple(one.source == Source::kShotAt, one.source == Source::kGlimpsed, one.tick);
  };
  const Contact* best = nullptr;
  for (const Contact& contact : contacts) {
    if (contact.track != kNoTrack || contact.tick < since) continue;
    if (best == nullptr || rank(contact) > rank(*best)) best = &contact;
  }
  return best;
}

void Beliefs::PutFirst(Track track) {
  if (track == kNoTrack) return;
  if (Contact* contact = FindToChange(*this, track)) std::swap(*contact, contacts[0]);
}

void Beliefs::Forget(Track track) {
  std::erase_if(contacts, [&](const Contact& contact) { return contact.track == track; });
}

void Beliefs::ForgetAsDead(Track track, Tick now) {
  Forget(track);
  if (std::ranges::count(deaths, track, &Death::track) > 0) return;
  const Track oldest = deaths.full() ? deaths[0].track : kNoTrack;
  if (deaths.full()) deaths.EraseIf([&](const Death& death) { return death.track == oldest; });
  deaths.push_back({track, static_cast<int32_t>(now)});
}

void Beliefs::ForgetOlderThan(Tick tick) {
  std::erase_if(contacts,
                [&](const Contact& contact) { return !contact.visible && contact.tick < tick; });
}

void Believe(const Percept& percept, Vec3 own_position, Track target, TickRate rate, Tick now,
             Beliefs& beliefs) {
  switch (percept.kind) {
    case PerceptKind::kSeen:
      BelieveSeen(percept, own_position, target, now, beliefs);
      break;
    case PerceptKind::kLostSight:
      if (Contact* known = FindToChange(beliefs, percept.track)) known->visible = false;
      break;
    case PerceptKind::kSeenDead:
      if (percept.track == target) beliefs.death_seen_tick = now;
      if (beliefs.Find(percept.track) != nullptr && !beliefs.fallen.full())
        beliefs.fallen.push_back(percept.track);
      beliefs.ForgetAsDead(percept.track, now);
      break;
    case PerceptKind::kGlimpsed:
      BelieveDisturbance(percept, Source::kGlimpsed, own_position, target, now, beliefs);
      break;
    case PerceptKind::kFoundDoorChanged:
      BelieveDisturbance(percept, Source::kDoor, own_position, target, now, beliefs);
      break;
    case PerceptKind::kFoundBody:
      BelieveDisturbance(percept, Source::kBody, own_position, target, now, beliefs);
      break;
    case PerceptKind::kHurt:
      beliefs.hurt_tick = now;
      break;
    case PerceptKind::kShotAt:
    case PerceptKind::kShotAtUnheard:
      BelieveShotAt(percept, own_position, target, rate, now, beliefs);
      break;
    case PerceptKind::kHeardFire:
    case PerceptKind::kHeardBlast:
      BelieveSound(percept, own_position, target, rate, now, beliefs);
      beliefs.gunfire_tick = now;
      break;
    case PerceptKind::kHeardSteps:
      BelieveSound(percept, own_position, target, rate, now, beliefs);
      break;
  }
}

Contact ContactInSight(const Percept& seen, Tick now) {
  return ContactFrom(seen, Source::kSeen, now);
}

bool BelieveReport(Contact contact, Vec3 own_position, Track target, Tick now, Beliefs& beliefs) {
  Contact* known = FindToChange(beliefs, contact.track);
  if (known != nullptr && (known->visible || known->seen_tick >= contact.tick)) return false;
  const auto died_since = [&](const Death& death) {
    return death.track == contact.track && death.tick >= contact.tick;
  };
  if (known == nullptr && std::ranges::any_of(beliefs.deaths, died_since)) return false;
  contact.source = Source::kTold;
  contact.visible = false;
  contact.seen_tick = known != nullptr ? known->seen_tick : kLongAgo;
  // These two flags are personal to the friend who reported, so the listener keeps its own.
  contact.appearance.preferred = known != nullptr && known->appearance.preferred;
  contact.appearance.carries_zone = known != nullptr && known->appearance.carries_zone;
  if (known == nullptr) return Admit(contact, own_position, target, now, beliefs);
  *known = contact;
  return false;
}

float UncertaintyMeters(const Contact& contact, const VisionRules& vision, TickRate rate,
                        Tick now) {
  if (contact.visible) return contact.error_meters;
  return contact.error_meters +
         vision.uncertainty_meters_per_second * rate.Seconds(now - contact.tick);
}

}  // namespace enfilade
