#include "server/replication/fog.h"

#include <algorithm>

#include "core/level/rays/bvh_tree.h"
#include "core/sim/lookup.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/body_index.h"
#include "core/world/weapons/ballistics.h"

namespace enfilade {
namespace {

// A hidden enemy is looked for this often: well within the look-ahead.
constexpr float kNearRecheckSeconds = 0.1F;
constexpr float kFarRecheckSeconds = 0.2F;
constexpr float kFogNearMeters = 40;
constexpr float kFogLeapMeters = 2;
// A grenade this near is heard.
constexpr float kHeardGrenadeMeters = 12;
constexpr float kItemTopMeters = 0.6F;
constexpr float kFarthestItemMeters = 80;

// A blocker this near is known, so that a client never predicts a step through one.
constexpr float kFeltBlockerMeters = 4;

// What stops a soldier's sight stops these too: the level, blockers, and enough smoke.
class SightLines {
 public:
  SightLines(const Level& level, const World& world, const Haze& haze, const VisionRules& vision)
      : bvh_(level.bvh()),
        world_(world),
        haze_(haze),
        vision_(vision),
        patch_(bvh_.Within(level.bounds())) {}

  bool EitherClear(Vec3 eye, Vec3 one, Vec3 other) {
    if (!bvh_.EitherClear(eye, one, other, patch_)) return false;
    if (world_.overlay.screens.empty() && world_.smoke.empty()) return true;
    return IsClear(eye, one) || IsClear(eye, other);
  }

  // Whether any of its middle, its nearest point and its corners can be seen.
  bool ReachBox(Vec3 eye, const UprightBox& box) const {
    const auto reaches = [&](Vec3 inside) {
      constexpr float kShortMeters = 0.05F;  // Ends the ray short of the box, which may stop sight.
      const Vec3 way = inside - eye;
      const Vec3 surface = eye + way * box.EntryShare(eye, inside).value_or(1);
      return IsClear(eye, surface - Normalized(way) * kShortMeters);
    };
    bool is_seen = reaches(box.center()) || reaches(box.NearestTo(eye));
    for (int corner = 0; corner < 8 && !is_seen; ++corner) {
      const Vec3 side = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F;
      is_seen = reaches(box.FromLocal(side * box.size * 0.9F));
    }
    return is_seen;
  }

 private:
  bool IsClear(Vec3 eye, Vec3 point) const {
    return !world_.overlay.Hides(eye, point) && !haze_.Along(eye, point).Blinds(vision_) &&
           !bvh_.Occluded(eye, point);
  }

  const Bvh& bvh_;
  const World& world_;
  const Haze& haze_;
  const VisionRules& vision_;
  BvhPatch patch_;
};

}  // namespace

void Fog::Survey(const Model& model, const State& state) {
  figures_.resize(state.slots());
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    const Figure old = figures_[slot];
    Figure& figure =
        figures_[slot] = {body.position(),
                          body.position(),
                          body.height_meters,
                          body.radius_meters,
                          body.life == Life::kAbsent ? 0 : state.roster.characters[slot].id,
                          body.faction,
                          old.changed_tick};
    if (figure.id != old.id || figure.height_meters != old.height_meters ||
        Distance(figure.feet, old.feet) > kFogLeapMeters)
      figure.changed_tick = state.tick;
    // Looks ahead along the ground, so that running at a wall shows nothing behind it.
    if (body.velocity != Vec3(0) && !body.is_puppet && !body.traversal.active())
      figure.ahead =
          model.level->navmesh()
              .Walk(body.at, Flat(body.velocity) * kLookAheadSeconds, state.world.overlay)
              .end.position;
  }
}

void Fog::Look(const Model& model, const State& state, const TickFrame& frame,
               std::vector<Verdict>& verdicts, FramePlayer& player) const {
  const Figure& self = figures_[player.slot];
  const Vec3 eye = Raised(self.feet, self.height_meters * kEyeShare);
  const Vec3 eye_ahead = eye + (self.ahead - self.feet);
  const VisionRules& vision =
      model.rules.archetypes[state.world.bodies[player.slot].archetype].vision;
  SightLines lines(*model.level, state.world, haze_, vision);
  const auto could_see = [&](const Figure& enemy) {
    const Vec3 head = Raised(enemy.feet, enemy.height_meters);
    const Vec3 aside = Lift(Perpendicular(Normalized(Flat(head - eye))) * enemy.radius_meters);
    const Vec3 head_ahead = head + (enemy.ahead - enemy.feet);
    return lines.EitherClear(eye, head, Raised(enemy.feet, enemy.height_meters / 4)) ||
           lines.EitherClear(eye, head + aside, head - aside) ||
           lines.EitherClear(eye_ahead, head_ahead + aside, head_ahead - aside);
  };

  const TickRate rate = model.rules.rate;
  const Tick shown_ticks = rate.Period(kLookAheadSeconds);
  const Tick near_ticks = rate.Period(kNearRecheckSeconds);
  const Tick far_ticks = rate.Period(kFarRecheckSeconds);
  player.under_fog = true;
  player.fogged = model.rules.factions[self.faction].enemies;
  verdicts.resize(figures_.size());
  for (Slot slot = 0; slot < figures_.size(); ++slot) {
    const Figure& enemy = figures_[slot];
    if (enemy.id == 0 || !Contains(player.fogged, enemy.faction)) continue;
    Verdict& verdict = verdicts[slot];
    const Tick hidden_ticks =
        DistanceSquared(enemy.feet, self.feet) < Square(kFogNearMeters) ? near_ticks : far_ticks;
    // By the player's slot, so that the work is spread over the ticks.
    const bool due = verdict.visible ? state.tick - verdict.tick >= shown_ticks
                                     : IsDue(state.tick, player.slot, hidden_ticks);
    if (due || verdict.tick < std::max(enemy.changed_tick, self.changed_tick))
      verdict = {state.tick, could_see(enemy)};
    if (verdict.visible) player.enemies_in_sight.push_back(enemy.id);
  }
  std::ranges::sort(player.enemies_in_sight);

  for (const ProjectileView& grenade : frame.grenades) {
    const Vec3 at = Raised(grenade.position, 0.1F);
    player.grenades_in_sight.push_back(Distance(at, eye) < kHeardGrenadeMeters ||
                                       lines.EitherClear(eye, at, at));
  }

  for (const ItemView& item : frame.items) {
    const Vec3 top = Raised(item.position, kItemTopMeters);
    if (Distance(top, eye) > kFarthestItemMeters) continue;
    if (lines.EitherClear(eye, top, top) ||
        (eye_ahead != eye && lines.EitherClear(eye_ahead, top, top)))
      player.items_in_sight.push_back(item);
  }

  if (!IsDue(state.tick, player.slot, near_ticks)) return;
  for (const uint32_t site : blockers_.MistakesOf(self.faction, state)) {
    const UprightBox& box = model.blocker_sites[site].box;
    if (Distance(box.NearestTo(eye), eye) < kFeltBlockerMeters || lines.ReachBox(eye, box) ||
        (eye_ahead != eye && lines.ReachBox(eye_ahead, box)))
      player.noticed_blockers.push_back(site);
  }
}

void Fog::Apply(const Model& model, const State& state, Executor& executor, TickFrame& frame) {
  std::erase_if(verdicts_, [&](const auto& entry) { return !frame.players.contains(entry.first); });
  if (!model.rules.fog_of_war) return;
  if (!frame.players.empty()) {
    Survey(model, state);
    haze_.Build(model.rules, state.world.smoke, state.tick);
  }
  std::vector<std::pair<std::vector<Verdict>*, FramePlayer*>> jobs;
  jobs.reserve(frame.players.size());
  for (auto& [seat, player] : frame.players) jobs.emplace_back(&verdicts_[seat], &player);
  executor.Run(static_cast<int>(jobs.size()), [&](int job, int /*worker*/) {
    Look(model, state, frame, *jobs[job].first, *jobs[job].second);
  });
  blockers_.Apply(model, state, frame);
}

void Fog::ProlongShots(const Model& model, const State& state, FrameEvents& events) {
  const BodyIndex nobody;
  const WorldContext world{model.rules, *model.level, model.covers, state.world,
                           nobody,      state.seed,   state.tick};
  for (size_t i = 0; i < events.size(); ++i) {
    const Slot shooter = state.events[i].actor;
    const auto* shot = state.events[i].As<ShotEvent>();
    if (shot == nullptr || shot->hit == kNoSlot) continue;
    const Gun& gun = state.world.guns[shooter];
    const Bullet bullet{
        .from = shot->from,
        .direction = Normalized(shot->to - shot->from, Lift(state.world.bodies[shooter].heading)),
        .range_meters = gun.armed() ? model.rules.weapons[gun.magazine().weapon].range_meters : 1};
    SetPoint(EndPastBodies(world, bullet), events[i].end_past_bodies);
  }
}

}  // namespace enfilade
