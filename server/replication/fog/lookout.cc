#include "server/replication/fog/lookout.h"

#include <algorithm>

#include <absl/container/inlined_vector.h>

#include "core/base/system/prefetch.h"

namespace enfilade {
namespace {

// The intervals between line-of-sight tests. For an enemy in sight it is kLookAheadSeconds.
constexpr float kHiddenEnemySeconds = 0.2F;  // Well within the look-ahead.
constexpr float kFriendSeconds = 0.8F;
constexpr Tick kNearEnemyTicks = 2;
// Two who sprint at each other close by less than this between looks.
constexpr float kClosingMeters = 4;
constexpr float kPressingSecondsAfterFire = 1;

bool IsWithin(const Lookout::Vantage& at, Slot other, float meters) {
  const std::vector<Occupant>& occupants = at.frame.occupants;
  return DistanceSquared(occupants[other].position, occupants[at.self].position) < Square(meters);
}

// Generous, since a shot may go wide, or stop in the cover that is in front of the player.
bool IsMeantFor(const LineOfFire& fire, Vec3 eye) {
  constexpr float kWideMeters = 3;
  constexpr float kWidening = 0.05F;
  constexpr float kShortMeters = 15;
  const Vec3 way = eye - fire.from;
  const float along = Dot(way, fire.direction);
  return LengthSquared(way) - Square(along) < Square(kWideMeters + kWidening * along) &&
         along > 0 && along < fire.length_meters + kShortMeters;
}

}  // namespace

bool Lookout::CouldSee(const Vantage& at, Slot slot) {
  const Silhouette& other = at.survey.silhouettes()[slot];
  const Vec3 head = Raised(other.feet, other.height_meters);
  const Vec3 head_ahead = Raised(other.ahead, other.height_meters);
  const auto shows_any_part = [&] {
    // Others are sent whether or not they are seen, so a rough answer will do.
    if (!Contains(at.enemies, other.faction)) return at.lines.EitherClear(at.eye, head, head_ahead);
    const Vec3 aside = Lift(Perpendicular(Normalized(Flat(head - at.eye))) * other.radius_meters);
    const bool either_moves = at.eye_ahead != at.eye || head_ahead != head;
    return at.lines.EitherClear(at.eye, head, Raised(other.feet, other.height_meters / 4)) ||
           at.lines.EitherClear(at.eye, head + aside, head - aside) ||
           (either_moves &&
            at.lines.EitherClear(at.eye_ahead, head_ahead + aside, head_ahead - aside));
  };
  const BvhLeaf*& screen = screens_[slot];
  if (screen != nullptr) at.lines.suspect() = screen;
  const bool is_seen = shows_any_part();
  screen = at.lines.suspect();
  return is_seen;
}

void Lookout::LookFor(const Vantage& at, Slot slot) {
  const bool is_present = at.survey.silhouettes()[slot].id != 0;
  in_sight_.Set(slot, is_present && CouldSee(at, slot));
  near_.Set(slot, is_present && IsWithin(at, slot, kNearPlayerMeters + kClosingMeters));
}

// Slots are tested in turn, one 64-bit word of the set at a time. All players test the same words
// in a tick, so those bodies stay in cache.
void Lookout::Sweep(const Vantage& at, bool is_whole) {
  const Tick hidden_ticks = at.rate.Period(kHiddenEnemySeconds);
  const Tick shown_ticks = at.rate.Period(kLookAheadSeconds);
  const Tick friend_ticks = at.rate.Period(kFriendSeconds);
  absl::InlinedVector<Slot, 512> due;
  for (size_t index = 0; index < in_sight_.word_count(); ++index) {
    const auto every = [&](Tick period) {
      return is_whole || IsDue(at.frame.tick, index, period) ? ~uint64_t{0} : 0;
    };
    const uint64_t seen = in_sight_.word(index);
    const uint64_t near = near_.word(index);
    const uint64_t enemies_due = (seen & every(shown_ticks)) |
                                 (~seen & ((near & every(kNearEnemyTicks)) | every(hidden_ticks)));
    const uint64_t friends_due = every(friend_ticks) | (near & ~seen & every(hidden_ticks));
    ForEachSlotIn(index,
                  (at.frame.PresentWord(at.enemies, index) & enemies_due) |
                      (at.frame.PresentWord(~at.enemies, index) & friends_due),
                  [&](Slot slot) {
                    PrefetchLine(&screens_[slot]);
                    due.push_back(slot);
                  });
  }
  VisitWithPrefetch(
      due,
      [&](Slot slot) {
        if (screens_[slot] != nullptr) Prefetch(*screens_[slot]);
      },
      [&](Slot slot) { LookFor(at, slot); });
}

void Lookout::NoteFire(const Vantage& at) {
  for (const LineOfFire& fire : at.survey.fire()) {
    if (!IsMeantFor(fire, at.eye) ||
        !Contains(at.enemies, at.survey.silhouettes()[fire.shooter].faction))
      continue;
    if (!in_sight_.Has(fire.shooter)) LookFor(at, fire.shooter);
    auto known = std::ranges::find(shooters_, fire.shooter, &Shooter::slot);
    Shooter& shooter = known != shooters_.end() ? *known : shooters_.emplace_back();
    shooter = {fire.shooter, at.frame.tick + at.rate.Period(kPressingSecondsAfterFire)};
  }
  std::erase_if(shooters_, [&](const Shooter& shooter) {
    return shooter.pressing_until <= at.frame.tick || !in_sight_.Has(shooter.slot);
  });
}

void Lookout::Update(const Vantage& at, FramePlayer& player) {
  const std::vector<Silhouette>& silhouettes = at.survey.silhouettes();
  const std::vector<Slot>& sudden = at.survey.sudden();
  const bool starts_anew = screens_.empty() || std::ranges::binary_search(sudden, at.self);
  screens_.resize(silhouettes.size());
  in_sight_.Grow(silhouettes.size());
  near_.Grow(silhouettes.size());
  Sweep(at, starts_anew);
  for (const Slot slot : sudden) {
    const Silhouette& other = silhouettes[slot];
    if (other.id == 0 || Contains(at.enemies, other.faction) ||
        IsWithin(at, slot, kNearPlayerMeters))
      LookFor(at, slot);
  }
  NoteFire(at);

  player.in_sight = in_sight_;
  for (size_t index = 0; index < in_sight_.word_count(); ++index) {
    const uint64_t enemies = at.frame.PresentWord(at.enemies, index);
    ForEachSlotIn(index, enemies & near_.word(index) & in_sight_.word(index), [&](Slot slot) {
      if (IsWithin(at, slot, kNearPlayerMeters)) player.pressing.push_back(slot);
    });
  }
  for (const Shooter& shooter : shooters_) player.pressing.push_back(shooter.slot);
}

}  // namespace enfilade
