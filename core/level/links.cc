#include "core/level/links.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "core/level/island_reach.h"
#include "core/level/nav/funnel.h"

namespace enfilade {
namespace {

// By kind.
constexpr std::array kLinkSpeeds = {2.5F, 5.0F, 4.5F, 1.2F, 1.5F};

constexpr float kLinkSpacingMeters = 4;
constexpr float kShortestLinkEdgeMeters = 0.3F;
constexpr float kShortestVaultEdgeMeters = 0.7F;  // A shorter one only rounds a corner.
constexpr float kLinkFootingMeters = 0.3F;
constexpr float kLinkKneeMeters = 0.6F;
constexpr float kOverVaultMeters = 1.35F;
constexpr Range<float> kDropMeters = {0.8F, 4};

// Whether a body's width can pass, from `lowest_meters` above the ground up to its head. `clips` is
// what stops feet alone, if the level has any.
bool HasRoomToPass(const Level& level, const Bvh* clips, Vec3 from, Vec3 to, float lowest_meters) {
  const Vec3 aside = Lift(Perpendicular(Normalized(Flat(to - from)))) * 0.3F;
  for (const float height : {lowest_meters, 1.9F}) {
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
      const Vec3 shift = Raised(aside * side, height);
      if (level.bvh().Occluded(from + shift, to + shift)) return false;
      if (clips != nullptr && clips->Occluded(from + shift, to + shift)) return false;
    }
  }
  return true;
}

std::optional<NavPoint> LandingOfVault(const Level& level, const Bvh* clips, NavPoint from,
                                       Vec2 outward) {
  const Navmesh& navmesh = level.navmesh();
  for (const float wall_meters : {0.6F, 1.2F}) {
    const Vec3 over =
        from.position + Lift(outward * (2 * level.settings().agent_radius + wall_meters));
    const auto to = navmesh.Nearest(over, kLinkFootingMeters);
    if (to &&
        level.bvh().Occluded(Raised(from.position, kLinkKneeMeters),
                             Raised(to->position, kLinkKneeMeters)) &&
        HasRoomToPass(level, clips, from.position, to->position, kOverVaultMeters)) {
      return to;
    }
  }
  return std::nullopt;
}

std::optional<NavPoint> LandingOfDrop(const Level& level, const Bvh* clips, NavPoint from,
                                      Vec2 outward) {
  const Vec3 over = from.position + Lift(outward * (2 * level.settings().agent_radius + 0.4F));
  const float fall = kLinkKneeMeters + kDropMeters.max;
  const auto floor =
      level.bvh().Cast(Raised(over, kLinkKneeMeters), Raised(over, -kDropMeters.max));
  const float depth = floor ? floor->share * fall - kLinkKneeMeters : 0;
  if (depth < kDropMeters.min || !HasRoomToPass(level, clips, from.position, over, kLinkKneeMeters))
    return std::nullopt;
  return level.navmesh().Nearest(Raised(over, -depth), kLinkFootingMeters);
}

void FindLinksOver(const Level& level, const Bvh* clips, PolyId poly, const NavEdge& wall,
                   std::vector<Link>& links) {
  const Vec2 along = Flat(wall.to - wall.from);
  if (Length(along) < kShortestLinkEdgeMeters) return;
  const Vec2 outward = -Perpendicular(Normalized(along));
  const int count = static_cast<int>(std::ceil(Length(along) / kLinkSpacingMeters));
  for (int i = 0; i < count; ++i) {
    const NavPoint from =
        level.navmesh().PointAt(poly, Flat(wall.from) + along * ((i + 0.5F) / count));
    const auto over = Length(along) < kShortestVaultEdgeMeters
                          ? std::nullopt
                          : LandingOfVault(level, clips, from, outward);
    if (over) {
      AddLink({.kind = LinkKind::kVault, .action = "vault"}, from, *over, links);
    } else if (const auto below = LandingOfDrop(level, clips, from, outward)) {
      AddLink({.kind = LinkKind::kDrop, .action = "drop"}, from, *below, links);
    }
  }
}

}  // namespace

std::array<Vec3, 3> Link::Path() const {
  constexpr float kLeapMeters = 1;
  const Vec3 a = from.position;
  const Vec3 b = to.position;
  const float top = std::max(a.y, b.y);
  if (rules.kind == LinkKind::kVault || rules.kind == LinkKind::kJump)
    return {a, Lift(Flat(a + b) / 2.0F, top + kLeapMeters), b};
  return {a, Lift(Flat(a.y < b.y ? a : b), top), b};
}

bool Link::Allows(const ArchetypeRules& archetype) const {
  return rules.character_classes.empty() ||
         std::ranges::count(rules.character_classes, archetype.character_class) > 0;
}

bool Link::IsOpen(const Rules& all_rules, const NavOverlay& overlay) const {
  if (overlay.IsShut(from.poly) || overlay.IsShut(to.poly)) return false;
  std::array<Vec3, 3> knees = Path();
  for (Vec3& point : knees) point.y += kLinkKneeMeters;
  return std::ranges::none_of(overlay.standing, [&](uint32_t index) {
    const UprightBox& box = all_rules.blocker_boxes[index];
    return box.EntryShare(knees[0], knees[1]) || box.EntryShare(knees[1], knees[2]);
  });
}

void AddLink(LinkRules rules, NavPoint from, NavPoint to, std::vector<Link>& links) {
  Link link{std::move(rules), from, to, static_cast<uint32_t>(links.size())};
  const float speed = kLinkSpeeds.at(static_cast<int>(link.rules.kind));
  link.seconds = link.rules.seconds.value_or(PathLength(link.Path()) / speed);
  links.push_back(link);
  std::swap(link.from, link.to);
  if (link.rules.both_ways) links.push_back(link);
}

void FindLinks(const Level& level, std::vector<Link>& links) {
  const Navmesh& navmesh = level.navmesh();
  std::unique_ptr<const Bvh> clips;
  if (HasSurface(level.mesh(), Surface::kBlocksMovement))
    clips = std::make_unique<Bvh>(PartOf(level.mesh(), {Surface::kBlocksMovement}));
  std::vector<Link> found;
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) {
    for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
      if (edge.neighbor == kNoPoly) FindLinksOver(level, clips.get(), poly, edge, found);
    }
  }
  std::vector<Link> all = links;
  all.insert(all.end(), found.begin(), found.end());
  const IslandReach reach(level, all);
  const auto is_authored_nearby = [&](const Link& link) {
    return std::ranges::any_of(links, [&](const Link& authored) {
      return Distance(authored.from.position, link.from.position) < kLinkSpacingMeters &&
             Distance(authored.to.position, link.to.position) < kLinkSpacingMeters &&
             Dot(authored.to.position - authored.from.position,
                 link.to.position - link.from.position) > 0;
    });
  };
  std::erase_if(found, is_authored_nearby);
  for (const Link& link : found) {
    const int from = navmesh.IslandOf(link.from.poly);
    const int to = navmesh.IslandOf(link.to.poly);
    // Out of the play space, only a link with a way back will do. Off a ledge, so will a drop.
    const bool leads_down = from != 0 && link.rules.kind == LinkKind::kDrop &&
                            (to < from || level.islands()[to].area > level.islands()[from].area);
    if (reach.Leads(to, from) || reach.Leads(to, 0) || leads_down)
      AddLink(link.rules, link.from, link.to, links);
  }
}

std::vector<bool> IslandsLeadingTo(const Level& level, const std::vector<Link>& links,
                                   PolyId goal) {
  const Navmesh& navmesh = level.navmesh();
  std::vector<bool> leads(level.islands().size());
  leads[navmesh.IslandOf(goal)] = true;
  for (bool grown = true; std::exchange(grown, false);) {
    for (const Link& link : links) {
      const int start = navmesh.IslandOf(link.from.poly);
      if (leads[start] || !leads[navmesh.IslandOf(link.to.poly)]) continue;
      leads[start] = true;
      grown = true;
    }
  }
  return leads;
}

}  // namespace enfilade
