#include "core/senses/blocker_sense.h"

#include "core/level/blockers.h"
#include "core/senses/view_cones.h"

namespace enfilade {
namespace {

constexpr float kBlockerTouchMeters = 0.05F;
constexpr float kBlockerGlanceSeconds = 0.2F;

// Looks at the box's surface, where the line to a point inside it enters.
bool SeesBoxTowards(const WorldContext& context, const Haze& haze, const Body& body,
                    const ViewCones& view, const UprightBox& box, Vec3 inside) {
  const Vec3 way = inside - body.eye();
  const Vec3 surface = body.eye() + way * box.EntryShare(body.eye(), inside).value_or(1);
  const Vec3 spot = surface - Normalized(way) * kBlockerTouchMeters;
  return view.Locate({.position = spot}).any() && IsInSight(context, body.eye(), spot) &&
         !haze.Along(body.eye(), spot).Blinds(context.ArchetypeOf(body).vision);
}

}  // namespace

bool PerceivesPlace(const WorldContext& context, const Haze& haze, Slot slot, Awareness awareness,
                    const UprightBox& box) {
  const Body& body = context.world.bodies[slot];
  const float reach = context.level.settings().agent_radius + kBlockerTouchMeters;
  if (FootprintOf(box, reach).EntryShare(body.position(), body.position())) return true;
  if (!IsDue(context.now, slot, context.rules.rate.Period(kBlockerGlanceSeconds))) return false;
  const ViewCones view(body, ConesFor(context.ArchetypeOf(body).vision, awareness));
  return SeesBoxTowards(context, haze, body, view, box, box.center()) ||
         SeesBoxTowards(context, haze, body, view, box, box.NearestTo(body.eye()));
}

}  // namespace enfilade
