#include "core/sim/views/explain_grenades.h"

#include "core/sim/lookup.h"

namespace enfilade {

void ExplainGrenades(const Model& model, const State& state, Slot slot, const Explanation& why,
                     v1::Explanation& out) {
  for (const KnownGrenade& known : state.minds[slot].grenades.known) {
    if (!known.IsLive(state.tick)) continue;
    v1::GrenadeBelief& belief = *out.add_grenades();
    belief.set_grenade(model.rules.grenades[known.percept.kind].name);
    belief.set_source(std::string(NameOf(known.percept.source)));
    SetPoint(known.burst, *belief.mutable_position());
    belief.set_blast_radius(known.blast_meters);
  }
  for (const ArcRecord& record : why.arcs) {
    v1::GrenadeArc& arc = *out.add_arcs();
    for (const Vec3 point : record.points) SetPoint(point, *arc.add_points());
    arc.set_rejection(std::string(record.rejection));
  }
}

}  // namespace enfilade
