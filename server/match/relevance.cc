#include "server/match/relevance.h"

#include <algorithm>
#include <utility>

#include "server/match/points.h"

namespace enfilade {
namespace {

bool IsInRegion(const Box& region, Vec3 point) {
  return point == glm::clamp(point, region.min, region.max);
}

bool IsInView(const Audience& audience, const Row& row) {
  if (audience.kind == Audience::Kind::kFaction) return row.faction() == audience.faction;
  return audience.kind != Audience::Kind::kRegion || IsInRegion(audience.region, row.position);
}

void MarkFar(const Row& player, std::vector<Scene::Shown>& shown) {
  if (shown.size() <= kFullRateCharacters) return;
  std::vector<std::pair<float, uint32_t>> by_distance(shown.size());
  for (uint32_t i = 0; i < shown.size(); ++i) {
    const Row& row = *shown[i].row;
    by_distance[i] = {row.id == player.id ? -1 : DistanceSquared(row.position, player.position), i};
  }
  const auto first_far = by_distance.begin() + kFullRateCharacters;
  std::nth_element(by_distance.begin(), first_far, by_distance.end());
  for (auto far = first_far; far != by_distance.end(); ++far) shown[far->second].near = false;
}

// A far character keeps its last row until its turn comes. Turns are spread over the period by id,
// and one that falls in a skipped tick is taken late rather than missed.
void HoldFarRows(const Scene& previous, Tick period, Scene& scene) {
  const Tick now = scene.frame().tick;
  auto old = previous.shown.begin();
  bool holds_any = false;
  for (Scene::Shown& character : scene.shown) {
    const uint32_t id = character.row->id;
    while (old != previous.shown.end() && old->row->id < id) ++old;
    if (character.near || old == previous.shown.end() || old->row->id != id) continue;
    if ((old->row->tick + id) / period != (now + id) / period) continue;
    character.row = old->row;
    holds_any = true;
  }
  if (!holds_any) return;
  const auto recent = std::ranges::find_if(
      previous.frames, [&](const auto& frame) { return frame->tick > now - period; });
  scene.frames.insert(scene.frames.begin(), recent, previous.frames.end());
}

bool IsNear(const Scene& scene, uint32_t id) {
  const auto found = std::ranges::lower_bound(
      scene.shown, id, {}, [](const Scene::Shown& character) { return character.row->id; });
  return found != scene.shown.end() && found->row->id == id && found->near;
}

bool ConcernsPlayer(const Scene& scene, uint32_t player_id, const FrameEvent& event) {
  const v1::Event& message = event.message;
  if (message.has_threatened() || message.has_trigger_entered() || message.has_trigger_left() ||
      message.has_used())
    return event.actor.id == player_id;
  if (message.has_shot() || message.has_damaged() || message.has_prop_damaged() ||
      message.has_link_taken() || message.has_grenade_thrown() || message.has_struck()) {
    return IsNear(scene, event.actor.id) || IsNear(scene, event.other.id);
  }
  return message.has_killed() || message.has_spawned() || message.has_removed() ||
         message.has_prop_broken() || message.has_grenade_burst() || message.has_downed() ||
         message.has_revived() || message.has_said() || message.has_player_joined() ||
         message.has_player_left() || message.has_script_error();
}

bool ConcernsRegion(const Box& region, const FrameEvent& event) {
  const auto inside = [&](const FrameEvent::Party& party) {
    return party.id != 0 && IsInRegion(region, party.position);
  };
  if (event.message.has_grenade_burst()) {
    const v1::Vec3& at = event.message.grenade_burst().at();
    return IsInRegion(region, Vec3(at.x(), at.y(), at.z()));
  }
  return inside(event.actor) || (event.message.has_shot() && inside(event.other));
}

// Where a bullet stopped could give away a body that nobody has noticed.
void CutShotShort(v1::Shot& shot) {
  const Vec3 from(shot.from().x(), shot.from().y(), shot.from().z());
  const Vec3 to(shot.to().x(), shot.to().y(), shot.to().z());
  WritePoint(from + Normalized(to - from), *shot.mutable_to());
}

void HideOtherParty(v1::Event& message) {
  if (message.has_shot()) message.mutable_shot()->clear_hit();
  if (message.has_damaged()) message.mutable_damaged()->clear_by();
  if (message.has_killed()) message.mutable_killed()->clear_by();
  if (message.has_downed()) message.mutable_downed()->clear_by();
  if (message.has_revived()) message.mutable_revived()->clear_by();
  if (message.has_struck()) message.mutable_struck()->clear_hit();
}

// What a faction's own member did or suffered, less what it could not tell about the other party.
v1::Event AsFactionKnowsIt(FactionId faction, const FrameEvent& event) {
  v1::Event message = event.message;
  if (message.has_shot()) CutShotShort(*message.mutable_shot());
  if (!event.other.IsOf(faction)) HideOtherParty(message);
  return message;
}

// Of a hidden enemy's doings, it learns only of those that anyone would hear, and not whose they
// were.
std::optional<v1::Event> ThroughFog(const FramePlayer& player, const FrameEvent& event) {
  const auto is_hidden = [&](const FrameEvent::Party& party) {
    return party.id != 0 && player.CannotSee(party.id, party.faction);
  };
  const v1::Event& whole = event.message;
  const bool is_loud = whole.has_said() || whole.has_grenade_burst() || whole.has_prop_broken();
  if (is_hidden(event.actor) && !is_loud) return std::nullopt;
  v1::Event message = whole;
  if (is_hidden(event.actor)) message.clear_actor();
  if (!is_hidden(event.other)) return message;
  if (message.has_shot()) CutShotShort(*message.mutable_shot());
  HideOtherParty(message);
  return message;
}

}  // namespace

bool IsReadyFor(const TickFrame& frame, const Audience& audience) {
  if (audience.kind == Audience::Kind::kPlayer) return frame.players.contains(audience.seat);
  return audience.kind != Audience::Kind::kFaction || frame.beliefs.contains(audience.faction);
}

Scene SelectScene(const Audience& audience, std::shared_ptr<const TickFrame> frame,
                  const Scene* previous, TickRate rate) {
  Scene scene;
  const FramePlayer* player =
      audience.kind == Audience::Kind::kPlayer ? &frame->players.at(audience.seat) : nullptr;
  for (const Row& row : frame->rows) {
    if (player != nullptr ? !player->CannotSee(row.id, row.faction()) : IsInView(audience, row))
      scene.shown.push_back({&row});
  }
  scene.frames.push_back(std::move(frame));
  if (player != nullptr) {
    MarkFar(player->row, scene.shown);
    if (previous != nullptr) HoldFarRows(*previous, rate.Period(kFarUpdateSeconds), scene);
  }
  return scene;
}

std::optional<v1::Event> SelectEvent(const Audience& audience, const Scene& scene,
                                     const FrameEvent& event) {
  if (IsForEveryone(event.message)) return event.message;
  switch (audience.kind) {
    case Audience::Kind::kEverything:
      return event.message;
    case Audience::Kind::kFaction:
      // It does not always see what its bullets did.
      if (event.message.has_prop_damaged() || event.message.has_prop_broken()) break;
      if (event.actor.IsOf(audience.faction)) return AsFactionKnowsIt(audience.faction, event);
      break;
    case Audience::Kind::kRegion:
      if (ConcernsRegion(audience.region, event)) return event.message;
      break;
    case Audience::Kind::kPlayer:
      if (const FramePlayer& player = scene.frame().players.at(audience.seat);
          ConcernsPlayer(scene, player.row.id, event))
        return ThroughFog(player, event);
      break;
  }
  return std::nullopt;
}

}  // namespace enfilade
