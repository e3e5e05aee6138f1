#include "core/world/bodies/traversal.h"

#include <algorithm>

#include "core/world/bodies/placement.h"

namespace enfilade {
namespace {

constexpr float kLinkReachMeters = 1.2F;

// By kind.
constexpr std::array kLinkActions = {Action::kVault, Action::kJump, Action::kDrop, Action::kClimb,
                                     Action::kLadder};

bool CanTake(const WorldContext& context, const Body& body, const Link& link) {
  return Distance(body.position(), link.from.position) <= kLinkReachMeters &&
         link.Allows(context.ArchetypeOf(body)) &&
         link.IsOpen(context.rules, context.world.overlay) &&
         CanWalkStraight(context.level.navmesh(), body.at, link.from.position,
                         context.world.overlay);
}

LinkId LinkAhead(const WorldContext& context, const std::vector<Link>& links, const Body& body) {
  LinkId nearest = kNoLink;
  float least = kInfinity;
  for (LinkId id = 0; id < links.size(); ++id) {
    const Link& link = links[id];
    const float meters = Distance(body.position(), link.from.position);
    const bool faces_away = Dot(body.heading, Flat(link.to.position - link.from.position)) < 0;
    if (meters >= least || faces_away || !CanTake(context, body, link)) continue;
    least = meters;
    nearest = id;
  }
  return nearest;
}

}  // namespace

void BeginTraversals(const WorldContext& context, const std::vector<Link>& links,
                     std::span<const Intent> intents, std::vector<Body>& bodies,
                     std::vector<Event>& events) {
  if (links.empty()) return;
  std::vector<uint32_t> busy;
  for (const Body& body : bodies) {
    if (body.alive() && body.traversal.active()) busy.push_back(body.traversal.passage);
  }
  Placer placer(context);
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    Body& body = bodies[slot];
    if (!body.alive() || body.traversal.active()) continue;
    const LinkId id = intents[slot].use || intents[slot].jump ? LinkAhead(context, links, body)
                                                              : intents[slot].link;
    body.traversal.queued = id != kNoLink && std::ranges::count(busy, links[id].passage) > 0;
    if (id == kNoLink || body.traversal.queued || !CanTake(context, body, links[id])) continue;

    // It lands beside whoever stands at the far end, who may be waiting to come the other way.
    const Link& link = links[id];
    Random dice = context.Dice(slot, "landing");
    const NavPoint landing = placer.Place(slot, body.radius_meters, link.to, 0, dice);
    const Tick ticks = context.rules.rate.Period(link.seconds);
    body.traversal = {.passage = link.passage,
                      .action = kLinkActions.at(static_cast<int>(link.rules.kind)),
                      .start = body.position(),
                      .bend = link.Path()[1],
                      .landing = landing,
                      .ticks = ticks,
                      .ticks_left = ticks};
    busy.push_back(link.passage);
    events.push_back({slot, LinkTakenEvent{static_cast<int>(id), landing.position}});
  }
}

void ContinueTraversal(TickRate rate, Body& body) {
  Traversal& way = body.traversal;
  const Vec3 before = body.position();
  const Vec3 end = way.landing.position;
  const float first = Distance(way.start, way.bend);
  const float second = Distance(way.bend, end);
  const float left =
      (first + second) * static_cast<float>(--way.ticks_left) / static_cast<float>(way.ticks);
  body.at.position = left > second ? way.bend + Normalized(way.start - way.bend) * (left - second)
                                   : end + Normalized(way.bend - end) * left;
  if (!way.active()) body.at = way.landing;
  body.velocity = (body.position() - before) * static_cast<float>(rate.hertz);
}

}  // namespace enfilade
