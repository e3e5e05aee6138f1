#include <algorithm>
#include <map>

#include "core/senses/projectile_sense.h"
#include "core/sim/tick/phases.h"
#include "core/world/projectiles/blast.h"
#include "core/world/projectiles/fired.h"

namespace enfilade {
namespace {

// A shown grenade whose burst its host never reports is given up this long after its fuse time.
constexpr float kShownGraceSeconds = 1;

void WakeIfThreatened(const Rules& rules, Slot slot, State& state) {
  constexpr float kNearFlightMeters = 3;
  const Vec3 here = state.world.bodies[slot].position();
  const auto is_near = [&](const KnownProjectile& known) {
    return Distance(known.burst, here) < 2 * known.blast_meters ||
           (rules.projectiles[known.percept.kind].fired() &&
            Distance(NearestOnFlight(rules, known, here, state.tick), here) < kNearFlightMeters);
  };
  if (std::ranges::any_of(state.minds[slot].projectiles.known, is_near))
    state.activities[slot].Wake();
}

// Turns percepts of one projectile into beliefs.
class Informer {
 public:
  explicit Informer(const Frame& frame) : frame_(frame) {}

  void Tell(const Witness& witness, const ProjectilePercept* earlier = nullptr) {
    State& state = frame_.state;
    const Rules& rules = frame_.model.rules;
    const ProjectilePercept& percept = witness.percept;
    const ProjectileRules& kind = rules.projectiles[percept.kind];
    const Slot slot = witness.body.slot;
    const Body& body = state.world.bodies[slot];
    // Smoke is no danger, and nobody has to dodge his own shot.
    const bool matters =
        kind.fired() ? percept.source != ProjectileSource::kLaunched : kind.blast_meters > 0;
    if (body.is_player || !matters) return;
    const auto [burst, is_new] = bursts_.try_emplace({body.faction, percept.tick});
    if (is_new) {
      const Airspace believed(rules, *frame_.model.level, state.factions[body.faction].overlay);
      burst->second = ExpectedBurst(rules, believed, percept);
    }
    if (earlier != nullptr) WakeIfThreatened(rules, slot, state);
    BelieveProjectile(rules, percept, earlier, burst->second, state.tick,
                      state.minds[slot].projectiles);
    WakeIfThreatened(rules, slot, state);
  }

 private:
  const Frame& frame_;
  // Those of one faction who perceived the same moment of a flight expect the same burst.
  std::map<std::pair<FactionId, Tick>, FlightEnd> bursts_;
};

void SoundBurst(const Frame& frame, const Projectile& projectile) {
  const State& state = frame.state;
  Sound sound{.tick = state.tick,
              .position = projectile.flight.position,
              .radius_meters = frame.model.rules.projectiles[projectile.kind].sound_meters,
              .explosion = true};
  if (sound.radius_meters == 0) return;
  std::vector<Sound>& sounds = frame.scratch.chunks.back().sounds;
  if (projectile.owner != kNoSlot) {
    const Body& owner = state.world.bodies[projectile.owner];
    sound.maker = {projectile.owner, owner.generation};
    sound.faction = owner.faction;
    return sounds.push_back(sound);
  }
  // A burst that is nobody's could be any enemy's.
  for (size_t faction = 0; faction < state.factions.size(); ++faction) {
    sound.faction = static_cast<FactionId>(faction);
    sounds.push_back(sound);
  }
}

void Burst(const Frame& frame, const Projectile& projectile) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  const Vec3 position = projectile.flight.position;
  state.events.push_back({projectile.owner, BurstEvent{projectile.kind, position}});
  AddBlastHits(frame.world(), projectile, frame.scratch.chunks.back().hits);
  SoundBurst(frame, projectile);
  if (rules.projectiles[projectile.kind].smoke_meters > 0)
    state.world.smoke.push_back({projectile.kind, position, state.tick, projectile.known_to});
  // Every soldier who knew of the projectile learns that it has burst.
  for (const Witness& witness : projectile.witnesses) {
    if (state.world.bodies[witness.body.slot].generation != witness.body.generation) continue;
    WakeIfThreatened(rules, witness.body.slot, state);
    ForgetProjectile(witness.percept, state.minds[witness.body.slot].projectiles);
  }
}

void Fly(const Frame& frame, Projectile& projectile) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  const ProjectileRules& kind = rules.projectiles[projectile.kind];
  ChunkOutput& output = frame.scratch.chunks.back();
  const auto earlier_hits = std::ssize(output.hits);
  if (kind.fired()) {
    FlyFired(frame.world(), projectile, output.hits, output.near_misses);
  } else {
    Airspace(rules, *frame.model.level, state.world.overlay).Advance(kind, projectile.flight);
  }
  if (state.tick < projectile.burst_tick || !projectile.shown_name.empty()) return;
  Burst(frame, projectile);
  const auto is_on_body = [](const Hit& hit) { return hit.victim != kNoSlot; };
  if (kind.fired() &&
      std::any_of(output.hits.begin() + earlier_hits, output.hits.end(), is_on_body))
    ++state.scores[state.world.bodies[projectile.owner].faction].hits;
}

}  // namespace

void NoticeProjectiles(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  for (Projectile& projectile : state.world.projectiles) {
    if (!IsGlanceDue(world, projectile)) continue;
    Informer informer(frame);
    for (Witness& witness : projectile.witnesses) {
      if (!witness.outdated) continue;
      const auto percept =
          PerceiveAgain(world, frame.scratch.haze, state.intents, witness.body, projectile);
      if (!percept) continue;
      const Witness earlier = std::exchange(witness, {witness.body, *percept});
      informer.Tell(witness, &earlier.percept);
    }
    const size_t known = projectile.witnesses.size();
    FindWitnesses(world, frame.scratch.haze, state.intents, projectile);
    for (const Witness& witness : std::span(projectile.witnesses).subspan(known))
      informer.Tell(witness);
  }
}

void FlyProjectiles(const Frame& frame) {
  State& state = frame.state;
  World& world = state.world;
  const Rules& rules = frame.model.rules;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (Projectile& projectile : output.launched) {
      Informer(frame).Tell(projectile.witnesses.front());
      world.projectiles.push_back(std::move(projectile));
    }
    output.launched.clear();
  }

  for (Projectile& projectile : world.projectiles) Fly(frame, projectile);
  std::erase_if(world.projectiles, [&](const Projectile& projectile) {
    const Tick grace = projectile.shown_name.empty() ? 0 : rules.rate.Ticks(kShownGraceSeconds);
    // A projectile is removed with its owner, or the slot's next character would be blamed.
    return state.tick >= projectile.burst_tick + grace ||
           (projectile.owner != kNoSlot && state.roster.characters[projectile.owner].removed());
  });
  std::erase_if(world.smoke, [&](const Smoke& smoke) {
    return state.tick - smoke.burst_tick >= rules.projectiles[smoke.kind].smoke_ticks;
  });
}

}  // namespace enfilade
