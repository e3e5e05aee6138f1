#include "server/replication/fog/fog.h"

#include <algorithm>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/body_index.h"
#include "core/world/weapons/ballistics.h"

namespace enfilade {
namespace {

// A grenade this near is heard.
constexpr float kHeardGrenadeMeters = 12;
constexpr float kItemTopMeters = 0.6F;
constexpr float kFarthestItemMeters = 80;

// A blocker this near is known, so that a client never predicts a step through one.
constexpr float kFeltBlockerMeters = 4;
constexpr float kBlockerRecheckSeconds = 0.1F;

}  // namespace

void Fog::Look(const Model& model, const State& state, const TickFrame& frame, Lookout& lookout,
               FramePlayer& player) const {
  const Slot slot = player.row.slot;
  const Silhouette& self = survey_.silhouettes()[slot];
  const Vec3 eye = Raised(self.feet, self.height_meters * kEyeShare);
  const Vec3 eye_ahead = eye + (self.ahead - self.feet);
  const VisionRules& vision = model.rules.archetypes[state.world.bodies[slot].archetype].vision;
  SightLines lines(*model.level, state.world, haze_, vision);
  const TickRate rate = model.rules.rate;
  const FactionSet enemies = model.rules.factions[self.faction].enemies;
  lookout.Update({frame, survey_, lines, rate, slot, enemies, eye, eye_ahead}, player);
  if (!model.rules.fog_of_war) return;
  player.under_fog = true;
  player.fogged = enemies;

  player.grenades_in_sight.reserve(frame.grenades.size());
  for (const ProjectileView& grenade : frame.grenades) {
    const Vec3 at = Raised(grenade.position, 0.1F);
    const float meters = Distance(at, eye);
    player.grenades_in_sight.push_back(
        meters < kHeardGrenadeMeters ||
        (meters <= frame.players_grenade_meters() && lines.EitherClear(eye, at, at)));
  }

  for (const ItemView& item : frame.items) {
    const Vec3 top = Raised(item.position, kItemTopMeters);
    if (Distance(top, eye) > kFarthestItemMeters) continue;
    if (lines.EitherClear(eye, top, top) ||
        (eye_ahead != eye && lines.EitherClear(eye_ahead, top, top)))
      player.items_in_sight.push_back(item);
  }

  if (!IsDue(state.tick, slot, rate.Period(kBlockerRecheckSeconds))) return;
  for (const uint32_t site : blockers_.MistakesOf(self.faction, state)) {
    const UprightBox& box = model.blocker_sites[site].box;
    if (Distance(box.NearestTo(eye), eye) < kFeltBlockerMeters || lines.ReachBox(eye, box) ||
        (eye_ahead != eye && lines.ReachBox(eye_ahead, box)))
      player.noticed_blockers.push_back(site);
  }
}

void Fog::Apply(const Model& model, const State& state, Executor& executor, TickFrame& frame) {
  std::erase_if(lookouts_, [&](const auto& entry) { return !frame.players.contains(entry.first); });
  if (!frame.players.empty()) {
    ListOccupants(state.slots(), frame);
    survey_.Take(model, state);
    haze_.Build(model.rules, state.world.smoke, state.tick);
  }
  std::vector<std::pair<Lookout*, FramePlayer*>> jobs;
  jobs.reserve(frame.players.size());
  for (auto& [seat, player] : frame.players) jobs.emplace_back(&lookouts_[seat], &player);
  executor.Run(static_cast<int>(jobs.size()), [&](int job, int /*worker*/) {
    Look(model, state, frame, *jobs[job].first, *jobs[job].second);
  });
  if (model.rules.fog_of_war) blockers_.Apply(model, state, frame);
}

void Fog::ProlongShots(const Model& model, const State& state, FrameEvents& events) {
  const BodyIndex nobody;
  const WorldContext world{model.rules, *model.level, model.covers, state.world,
                           nobody,      state.seed,   state.tick};
  for (size_t i = 0; i < events.size(); ++i) {
    const Slot shooter = state.events[i].actor;
    const auto* shot = state.events[i].As<ShotEvent>();
    if (shot == nullptr) continue;
    events[i].end_past_bodies = shot->to;
    if (shot->hit == kNoSlot) continue;
    const Gun& gun = state.world.guns[shooter];
    const Bullet bullet{
        .from = shot->from,
        .direction = Normalized(shot->to - shot->from, Lift(state.world.bodies[shooter].heading)),
        .range_meters = gun.armed() ? model.rules.weapons[gun.magazine().weapon].range_meters : 1};
    events[i].end_past_bodies = EndPastBodies(world, bullet);
  }
}

}  // namespace enfilade
