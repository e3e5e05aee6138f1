// What a soldier believes about its enemies. Percepts and friends' reports are the only ways in.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/agent/percept.h"
#include "core/agent/self.h"
#include "core/base/fields.h"
#include "core/base/fixed_vector.h"
#include "core/base/ticks.h"
#include "core/defs/rules/mind_rules.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

enum class Source : uint8_t { kSeen, kGlimpsed, kShotAt, kHeard, kTold, kDoor, kBody };

std::string_view NameOf(Source source);

// An identified enemy, which has a track; or a disturbance, which has none.
struct Contact {
  Track track = kNoTrack;
  Source source = Source::kSeen;
  bool visible = false;
  Tick tick = 0;  // When it was last perceived, by this soldier or by the one who told of it.
  Tick seen_tick = kLongAgo;  // When it was last in this soldier's own sight.
  Vec3 position{0};
  float aim_height_meters = 0;
  float error_meters = 0;  // The uncertainty of `position`, as of `tick`.
  Appearance appearance;

  Vec3 aim_point() const { return Raised(position, aim_height_meters); }

  // Where the contact's head is, or would be if it stood up from cover.
  Vec3 head() const {
    const bool stays_low =
        appearance.stance == Stance::kCrouching && appearance.cover == CoverUse::kNone;
    return Raised(position,
                  stays_low ? aim_height_meters : std::max(aim_height_meters, kBakedHeadMeters));
  }

  ENFILADE_FIELDS(Contact, (1, track), (2, source), (3, visible), (4, tick), (5, position),
                  (6, aim_height_meters), (7, error_meters), (8, appearance), (9, seen_tick));
};

// An enemy whom the soldier saw dead, or was told is dead.
struct Death {
  Track track = kNoTrack;
  int32_t tick = 0;  // When the soldier learnt of the death. Narrow, as each soldier keeps eight.
  ENFILADE_FIELDS(Death, (1, track), (2, tick));
};

struct Beliefs {
  Track last_shooter = kNoTrack;
  Track newcomer = kNoTrack;       // The nearest of those who came into view at `news_tick`.
  Tick disturbed_tick = kLongAgo;  // Of the latest disturbance.
  Tick hurt_tick = kLongAgo;       // Of the latest hit.
  Tick news_tick = kLongAgo;       // When an enemy last came into view.
  Tick death_seen_tick = kLongAgo;
  Tick shot_at_tick = kLongAgo;   // Of the latest bullet that hit or passed near.
  Tick ambushed_tick = kLongAgo;  // Of the latest bullet from a shooter heard but not seen.
  Tick sniped_tick = kLongAgo;    // Of the latest bullet from a shooter not even heard.
  Tick gunfire_tick = kLongAgo;   // When it last heard an enemy's shot.
  FixedVector<Track, 3> fallen;   // Seen dead, and not yet reported.
  std::vector<Contact> contacts;  // At most kMaxContacts.
  FixedVector<Death, 8> deaths;   // The latest deaths, so that stale reports of them are ignored.

  const Contact* Find(Track track) const;
  // Takes over a fresher copy of a contact that is in sight.
  void Refresh(const Contact& copy);

  // The latest disturbance since `since`, if any. A bullet outranks a glimpse, and a glimpse
  // outranks a sound.
  const Contact* Disturbance(Tick since) const;

  // Moves a contact to the front, so that the one looked up in every thought is found at once.
  void PutFirst(Track track);
  void Forget(Track track);
  void ForgetAsDead(Track track, Tick now);
  void ForgetOlderThan(Tick tick);

  ENFILADE_FIELDS(Beliefs, (1, last_shooter), (2, disturbed_tick), (3, hurt_tick), (4, news_tick),
                  (5, contacts), (6, death_seen_tick), (7, shot_at_tick), (8, ambushed_tick),
                  (9, sniped_tick), (10, gunfire_tick), (11, fallen), (12, deaths), (13, newcomer));
};

// When all places are taken, the least pressing contact other than `target` gives way.
void Believe(const Percept& percept, Vec3 own_position, Track target, TickRate rate, Tick now,
             Beliefs& beliefs);

Contact ContactInSight(const Percept& seen, Tick now);

// Takes in a friend's contact, unless its own is better. Returns whether the enemy is new to it.
bool BelieveReport(Contact contact, Vec3 own_position, Track target, Tick now, Beliefs& beliefs);

float UncertaintyMeters(const Contact& contact, const VisionRules& vision, TickRate rate, Tick now);

}  // namespace enfilade
