#include "server/replication/relevance.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "server/replication/points.h"

namespace enfilade {
namespace {

bool IsInView(const Audience& audience, const Row& row) {
  if (audience.kind == Audience::Kind::kFaction) return row.faction() == audience.faction;
  return audience.kind != Audience::Kind::kRegion || audience.region.Contains(row.position);
}

// Those whom the fog lets through, with all but the nearest marked as far.
void ShowToPlayer(const FramePlayer& player, const TickFrame& frame, Scene& scene) {
  // A distance and a place in one number, which is the quickest thing to put in order.
  std::vector<uint64_t> by_distance;
  by_distance.reserve(frame.rows.size());
  auto in_sight = player.enemies_in_sight.begin();
  const auto end = player.enemies_in_sight.end();
  for (const Row& row : frame.rows) {
    if (Contains(player.fogged, row.faction())) {
      while (in_sight != end && *in_sight < row.id) ++in_sight;
      if (in_sight == end || *in_sight != row.id) continue;
    }
    const float squared = DistanceSquared(row.position, player.row.position);
    const uint64_t rank = row.id == player.row.id ? 0 : std::bit_cast<uint32_t>(squared) + 1;
    by_distance.push_back(rank << 32 | scene.shown.size());
    scene.shown.push_back({&row, row.id, row.tick});
  }
  if (by_distance.size() <= kFullRateCharacters) return;
  const auto first_far = by_distance.begin() + kFullRateCharacters;
  std::nth_element(by_distance.begin(), first_far, by_distance.end());
  for (auto far = first_far; far != by_distance.end(); ++far)
    scene.shown[static_cast<uint32_t>(*far)].near = false;
}

// A far character keeps its last row until its turn comes. Turns are spread over the period by id,
// and one that falls in a skipped tick is taken late rather than missed.
void HoldFarRows(const Scene& previous, Tick period, Scene& scene) {
  const Tick now = scene.frame().tick;
  auto old = previous.shown.begin();
  bool holds_any = false;
  for (Scene::Shown& character : scene.shown) {
    if (character.near) continue;
    while (old != previous.shown.end() && old->id < character.id) ++old;
    if (old == previous.shown.end() || old->id != character.id) continue;
    const auto since_its_turn = static_cast<Tick>((now + character.id) % period);
    if (old->tick < now - since_its_turn) continue;
    character.row = old->row;
    character.tick = old->tick;
    holds_any = true;
  }
  if (!holds_any) return;
  const auto recent = std::ranges::find_if(
      previous.frames, [&](const auto& frame) { return frame->tick > now - period; });
  scene.frames.insert(scene.frames.begin(), recent, previous.frames.end());
}

bool IsNear(const Scene& scene, uint32_t id) {
  const Scene::Shown* character = scene.Find(id);
  return character != nullptr && character->near;
}

bool ConcernsPlayer(const Scene& scene, const FramePlayer& player, const FrameEvent& event) {
  switch (event.message.kind_case()) {
    case v1::Event::kThreatened:
    case v1::Event::kTriggerEntered:
    case v1::Event::kTriggerLeft:
    case v1::Event::kUsed:
      return event.actor.id == player.row.id;
    case v1::Event::kShot:
    case v1::Event::kDamaged:
    case v1::Event::kPropDamaged:
    case v1::Event::kLinkTaken:
    case v1::Event::kGrenadeThrown:
    case v1::Event::kStruck:
    case v1::Event::kSpawned:
    case v1::Event::kPickedUp:
    case v1::Event::kDoorChanged:
      return event.actor.id == player.row.id || IsNear(scene, event.actor.id) ||
             IsNear(scene, event.other.id);
    case v1::Event::kGrenadeBurst:
      return Distance(FromPoint(event.message.grenade_burst().at()), player.row.position) <=
             kPlayersGrenadeMeters;
    case v1::Event::kKilled:
    case v1::Event::kRemoved:
    case v1::Event::kPropBroken:
    case v1::Event::kDowned:
    case v1::Event::kRevived:
    case v1::Event::kSaid:
    case v1::Event::kPlayerJoined:
    case v1::Event::kPlayerLeft:
    case v1::Event::kRenamed:
      return true;
    default:
      return false;
  }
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
std::optional<Redaction> ThroughFog(const FramePlayer& player, const FrameEvent& event) {
  const auto is_hidden = [&](const FrameEvent::Party& party) {
    return party.id != 0 && player.CannotSee(party.id, party.faction);
  };
  const v1::Event& whole = event.message;
  const bool is_loud = whole.has_said() || whole.has_grenade_burst() || whole.has_prop_broken();
  const bool hides_actor = is_hidden(event.actor);
  if (hides_actor && !is_loud) return std::nullopt;
  const bool hides_other = is_hidden(event.other);
  // A shot that hit a hidden enemy must look just like one that missed.
  return Redaction{hides_actor, hides_other,
                   hides_other ? Redaction::ShotEnd::kPastBodies : Redaction::ShotEnd::kExact};
}

bool IsInOnSecret(const Audience& audience, const Scene& scene, const FrameEvent& event) {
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
Redaction OfPublicNews(const Audience& audience, const Scene& scene, const FrameEvent& event) {
  if (audience.kind == Audience::Kind::kFaction)
    return {.actor = !event.actor.IsOf(audience.faction)};
  return {.actor = audience.kind == Audience::Kind::kPlayer &&
                   scene.player->CannotSee(event.actor.id, event.actor.faction)};
}

}  // namespace

bool IsReadyFor(const TickFrame& frame, const Audience& audience) {
  if (audience.kind == Audience::Kind::kPlayer) return frame.players.contains(audience.seat);
  return audience.kind != Audience::Kind::kFaction || frame.beliefs.contains(audience.faction);
}

const Scene::Shown* Scene::Find(uint32_t id) const {
  if (id == 0) return nullptr;
  const auto found = std::ranges::lower_bound(shown, id, {}, &Shown::id);
  return found != shown.end() && found->id == id ? &*found : nullptr;
}

Scene SelectScene(const Audience& audience, std::shared_ptr<const TickFrame> frame,
                  const Scene* previous, TickRate rate) {
  Scene scene;
  scene.shown.reserve(previous != nullptr ? previous->shown.size() + kFullRateCharacters : 0);
  scene.frames.push_back(std::move(frame));
  const TickFrame& present = scene.frame();
  if (audience.kind == Audience::Kind::kPlayer) {
    scene.player = &present.players.at(audience.seat);
    ShowToPlayer(*scene.player, present, scene);
    if (previous != nullptr) HoldFarRows(*previous, rate.Period(kFarUpdateSeconds), scene);
    return scene;
  }
  for (const Row& row : present.rows) {
    if (IsInView(audience, row)) scene.shown.push_back({&row, row.id, row.tick});
  }
  return scene;
}

std::optional<Redaction> SelectEvent(const Audience& audience, const Scene& scene,
                                     const FrameEvent& event) {
  const auto whole_if = [](bool told) { return told ? std::optional(Redaction()) : std::nullopt; };
  if (event.addressee != 0) return whole_if(event.addressee == audience.seat);
  if (event.secret_of) return whole_if(IsInOnSecret(audience, scene, event));
  if (event.message.has_scored() || event.message.has_objective_changed())
    return OfPublicNews(audience, scene, event);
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
      if (event.message.has_killed() && scene.frame().has_mode()) return Redaction();
      if (ConcernsPlayer(scene, *scene.player, event)) return ThroughFog(*scene.player, event);
      break;
  }
  return std::nullopt;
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
  if (redaction.shot_end == Redaction::ShotEnd::kPastBodies) return event.end_past_bodies;
  const v1::Vec3& from = shot.from();
  const Vec3 step = Normalized(Vec3(end.x() - from.x(), end.y() - from.y(), end.z() - from.z()));
  end.set_x(from.x() + step.x);
  end.set_y(from.y() + step.y);
  end.set_z(from.z() + step.z);
  return end;
}

}  // namespace enfilade
