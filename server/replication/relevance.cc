#include "server/replication/relevance.h"

#include <algorithm>
#include <optional>

#include "server/replication/points.h"

namespace enfilade {
namespace {

// In a crowd, the limits on the rate and range of other people's shots and wounds, which a client
// only draws.
constexpr int kCrowdEffectsPerSecond = 60;
constexpr float kCrowdEffectMeters = 20;

// One who has since changed sides is in view for that reason alone, and was hidden at the time.
bool IsHidden(const Scene& scene, const FrameEvent::Party& party) {
  if (party.id == 0 || !Contains(scene.player->fogged, party.faction)) return false;
  return !scene.interest->Has(party.id, party.slot) ||
         scene.frame.RowIn(party.slot).faction() != party.faction;
}

// For someone else's shot or wound, the squared distance from the player to it, or to the nearest
// point of its way. Otherwise 0.
float Remoteness(const FramePlayer& player, const FrameEvent& event) {
  if (event.actor.id == player.row.id || event.other.id == player.row.id) return 0;
  const Vec3 here = player.row.position;
  if (event.message.has_damaged()) return DistanceSquared(event.actor.position, here);
  if (!event.message.has_shot()) return 0;
  return DistanceSquared(NearestOnSegment(event.actor.position, event.end_past_bodies, here), here);
}

// Which players an event of some kind is for, before fog and distance are counted.
enum class Concern { kNobody, kActor, kOnlookers, kBurst, kLife, kAll };

Concern ConcernOf(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kThreatened:
    case v1::Event::kTriggerEntered:
    case v1::Event::kTriggerLeft:
    case v1::Event::kUsed:
      return Concern::kActor;
    case v1::Event::kShot:
    case v1::Event::kDamaged:
    case v1::Event::kPropDamaged:
    case v1::Event::kLinkTaken:
    case v1::Event::kGrenadeThrown:
    case v1::Event::kStruck:
    case v1::Event::kSpawned:
    case v1::Event::kPickedUp:
    case v1::Event::kDoorChanged:
      return Concern::kOnlookers;
    case v1::Event::kGrenadeBurst:
      return Concern::kBurst;
    case v1::Event::kKilled:
    case v1::Event::kDowned:
    case v1::Event::kRevived:
      return Concern::kLife;
    case v1::Event::kRemoved:
    case v1::Event::kPropBroken:
    case v1::Event::kSaid:
    case v1::Event::kPlayerJoined:
    case v1::Event::kPlayerLeft:
    case v1::Event::kRenamed:
      return Concern::kAll;
    default:
      return Concern::kNobody;
  }
}

FrameEvent::Reach ReachOf(const TickFrame& frame, const FrameEvent& event) {
  const v1::Event& message = event.message;
  const Vec3 place = event.actor.position;
  // SelectEvent has rules of its own for these.
  if (event.secret_of || message.has_scored() || message.has_objective_changed() ||
      IsForEveryone(message) || (message.has_killed() && frame.has_mode()))
    return {};
  const Concern concern = ConcernOf(message);
  if (concern == Concern::kNobody) return {place, 0};
  if (concern == Concern::kBurst)
    return {FromPoint(message.grenade_burst().at()), Square(frame.players_grenade_meters())};
  if (concern == Concern::kAll || !frame.is_crowded()) return {};
  if (concern == Concern::kLife && event.actor.is_player) return {};
  if (message.has_shot()) {
    return {(place + event.end_past_bodies) / 2.0F,
            Square(Distance(place, event.end_past_bodies) / 2 + kCrowdEffectMeters)};
  }
  return {place, Square(concern == Concern::kLife ? kNearPlayerMeters : kCrowdEffectMeters)};
}

bool ConcernsPlayer(const Scene& scene, const FramePlayer& player, const FrameEvent& event) {
  const Concern concern = ConcernOf(event.message);
  if (concern != Concern::kActor && concern != Concern::kOnlookers)
    return concern != Concern::kNobody;
  return event.actor.id == player.row.id ||
         (concern == Concern::kOnlookers &&
          (scene.Find(event.actor) != nullptr || scene.Find(event.other) != nullptr));
}

bool ConcernsRegion(const Box& region, const FrameEvent& event) {
  const auto inside = [&](const FrameEvent::Party& party) {
    return party.id != 0 && region.Contains(party.position);
  };
  if (IsScriptPrint(event.message)) return true;
  if (event.message.has_grenade_burst())
    return region.Contains(FromPoint(event.message.grenade_burst().at()));
  return inside(event.actor) || (event.message.has_shot() && inside(event.other));
}

void HideOtherParty(v1::Event& message) {
  if (message.has_shot()) message.mutable_shot()->clear_hit();
  if (message.has_damaged()) message.mutable_damaged()->clear_by();
  if (message.has_killed()) message.mutable_killed()->clear_by();
  if (message.has_downed()) message.mutable_downed()->clear_by();
  if (message.has_revived()) message.mutable_revived()->clear_by();
  if (message.has_struck()) message.mutable_struck()->clear_hit();
}

// A player learns only of those of a hidden enemy's events that anyone would hear, and not whose
// they were.
std::optional<Redaction> ThroughFog(const Scene& scene, const FrameEvent& event) {
  const v1::Event& whole = event.message;
  const bool is_loud = whole.has_said() || whole.has_grenade_burst() || whole.has_prop_broken();
  const bool hides_actor = IsHidden(scene, event.actor);
  if (hides_actor && !is_loud) return std::nullopt;
  const bool hides_other = IsHidden(scene, event.other);
  // A shot that hit a hidden enemy must look just like one that missed.
  return Redaction{hides_actor, hides_other,
                   hides_other ? Redaction::ShotEnd::kPastBodies : Redaction::ShotEnd::kExact};
}

bool IsInOnSecret(const Scene& scene, const FrameEvent& event) {
  const Audience& audience = scene.audience;
  switch (audience.kind) {
    case Audience::Kind::kEverything:
      return true;
    case Audience::Kind::kRegion:
      return !event.message.has_called_out() || ConcernsRegion(audience.region, event);
    case Audience::Kind::kFaction:
      return event.actor.IsOf(audience.faction);
    case Audience::Kind::kPlayer:
      break;
  }
  const Row& listener = scene.player->row;
  const float range_meters = event.message.called_out().range();
  return Contains(*event.secret_of, listener.faction()) &&
         (range_meters == 0 || Distance(listener.position, event.actor.position) <= range_meters);
}

// Everyone hears that a point was taken or scored. To hear by whom would be to learn where he is.
Redaction OfPublicNews(const Scene& scene, const FrameEvent& event) {
  const Audience& audience = scene.audience;
  if (audience.kind == Audience::Kind::kFaction)
    return {.actor = !event.actor.IsOf(audience.faction)};
  return {.actor = audience.kind == Audience::Kind::kPlayer && IsHidden(scene, event.actor)};
}

// Nothing if the audience may not know of the event.
std::optional<Redaction> SelectEvent(const Scene& scene, const FrameEvent& event) {
  const Audience& audience = scene.audience;
  const auto whole_if = [](bool told) { return told ? std::optional(Redaction()) : std::nullopt; };
  if (event.addressee != 0) return whole_if(event.addressee == audience.seat);
  if (event.secret_of) return whole_if(IsInOnSecret(scene, event));
  if (event.message.has_scored() || event.message.has_objective_changed())
    return OfPublicNews(scene, event);
  if (IsForEveryone(event.message) || (audience.hosts_puppets && event.IsPuppetsDamage()))
    return Redaction();
  switch (audience.kind) {
    case Audience::Kind::kEverything:
      return Redaction();
    case Audience::Kind::kFaction:
      // A faction does not always see what its bullets did.
      if (event.message.has_prop_damaged() || event.message.has_prop_broken()) break;
      if (event.actor.IsOf(audience.faction))
        return Redaction{.other = !event.other.IsOf(audience.faction),
                         .shot_end = Redaction::ShotEnd::kAfterOneMeter};
      break;
    case Audience::Kind::kRegion:
      if (ConcernsRegion(audience.region, event)) return Redaction();
      break;
    case Audience::Kind::kPlayer:
      // The kill feed. It has no place in it, and says no more than the scoreboard does.
      if (event.message.has_killed() && scene.frame.has_mode()) return Redaction();
      if (ConcernsPlayer(scene, *scene.player, event)) return ThroughFog(scene, event);
      break;
  }
  return std::nullopt;
}

// Keeps the nearest few shots and wounds, and besides those all that touch the player.
void ThinEffects(const FramePlayer& player, size_t most, std::vector<Telling>& told) {
  constexpr float kNearMissMeters = 2;
  std::vector<float> distances;
  distances.reserve(told.size());
  for (const Telling& telling : told) {
    const float squared = Remoteness(player, *telling.event);
    if (squared > Square(kNearMissMeters)) distances.push_back(squared);
  }
  if (distances.size() <= most) return;
  std::ranges::nth_element(distances, distances.begin() + most);
  std::erase_if(told, [&](const Telling& telling) {
    return Remoteness(player, *telling.event) >= distances[most];
  });
}

}  // namespace

bool IsReadyFor(const TickFrame& frame, const Audience& audience) {
  if (audience.kind == Audience::Kind::kPlayer) return frame.players.contains(audience.seat);
  return audience.kind != Audience::Kind::kFaction || frame.beliefs.contains(audience.faction);
}

bool IsWatched(const Audience& audience, const Row& row) {
  if (audience.kind == Audience::Kind::kFaction) return row.faction() == audience.faction;
  return audience.kind != Audience::Kind::kRegion || audience.region.Contains(row.position);
}

const RowColumns* Scene::Find(const FrameEvent::Party& party) const {
  if (interest != nullptr) return interest->Find(party.id, party.slot);
  const auto row = std::ranges::lower_bound(frame.rows, party.id, {}, &Row::id);
  const bool is_shown = row != frame.rows.end() && row->id == party.id && IsWatched(audience, *row);
  return is_shown ? &row->columns : nullptr;
}

void BoundEvents(const TickFrame& frame, FrameEvents& events) {
  for (FrameEvent& event : events) event.reach = ReachOf(frame, event);
}

std::vector<Telling> SelectEvents(const Scene& scene, const FrameEvents& events, TickRate rate) {
  constexpr size_t kUsualEvents = 32;
  const FramePlayer* player = scene.player;
  const bool is_in_crowd = player != nullptr && scene.frame.is_crowded();
  std::vector<Telling> told;
  told.reserve(kUsualEvents);
  for (const FrameEvent& event : events) {
    if (player != nullptr && !MayConcern(player->row, event)) continue;
    if (is_in_crowd && Remoteness(*player, event) > Square(kCrowdEffectMeters)) continue;
    if (const std::optional<Redaction> redaction = SelectEvent(scene, event))
      told.push_back({&event, *redaction});
  }
  if (is_in_crowd) ThinEffects(*player, std::max(kCrowdEffectsPerSecond / rate.hertz, 1), told);
  return told;
}

v1::Event Redacted(const FrameEvent& event, Redaction redaction) {
  v1::Event message = event.message;
  if (redaction.actor) message.clear_actor();
  if (redaction.other) HideOtherParty(message);
  if (message.has_shot()) *message.mutable_shot()->mutable_to() = EndOfShot(event, redaction);
  return message;
}

v1::Vec3 EndOfShot(const FrameEvent& event, Redaction redaction) {
  const v1::Shot& shot = event.message.shot();
  v1::Vec3 end = shot.to();
  if (redaction.shot_end == Redaction::ShotEnd::kExact) return end;
  if (redaction.shot_end == Redaction::ShotEnd::kPastBodies) {
    WritePoint(event.end_past_bodies, end);
    return end;
  }
  const v1::Vec3& from = shot.from();
  const Vec3 step = Normalized(Vec3(end.x() - from.x(), end.y() - from.y(), end.z() - from.z()));
  end.set_x(from.x() + step.x);
  end.set_y(from.y() + step.y);
  end.set_z(from.z() + step.z);
  return end;
}

}  // namespace enfilade
