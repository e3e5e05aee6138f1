#include "core/mind/squad/exposure.h"

#include "core/mind/navigation/danger.h"

namespace enfilade {
namespace {

constexpr float kHeadDownShare = 0.6F;
// Reports are this late, so an enemy perceived within this time may well still be exposed.
constexpr float kStillUpSeconds = 1.2F;
// Ending in the open, or in cover that is flanked, counts as this much more of the dash.
constexpr float kOpenPostSeconds = 10;

float FireOn(const Soldier& leader, Vec3 feet, float head_meters = kBakedHeadMeters) {
  float fire = 0;
  for (const Contact& enemy : leader.mind.beliefs.contacts) {
    const float age_seconds = leader.SecondsSince(enemy.tick);
    if (enemy.track == kNoTrack || age_seconds > kPlanNewsSeconds) continue;
    if (!leader.IsClear(Raised(enemy.position, kBakedEyeMeters), Raised(feet, head_meters)))
      continue;
    const bool up =
        enemy.visible || (enemy.source == Source::kTold && age_seconds < kStillUpSeconds);
    fire += RiskAtRange(Distance(enemy.position, feet)) * (up ? 1 : kHeadDownShare);
  }
  return fire;
}

}  // namespace

float AddedExposureSeconds(const Team& team, const Member& member, const Place& post) {
  const Soldier& leader = team.leader;
  const Vec3 way = post.at.position - member.position();
  const float dash_seconds = Length(way) / std::max(leader.archetype.body.run_speed, 0.1F);
  const float at_end = FireOn(leader, post.at.position);
  const float on_the_way = (FireOn(leader, member.position() + way / 3.0F) +
                            FireOn(leader, member.position() + way / 1.5F) + at_end) /
                           3;
  // A member who has looked for cover and found none loses nothing by moving.
  const bool stranded = member.mind->position.IsHeld(leader.now()) && !IsInCover(team, member);
  const float here = stranded ? FireOn(leader, member.position()) : 0;
  const float after =
      post.cover == kNoCover ? at_end : FireOn(leader, post.at.position, kBakedCrouchedHeadMeters);
  return (on_the_way - here) * dash_seconds + (after - here) * kOpenPostSeconds;
}

}  // namespace enfilade
