#include "server/tools/report/death_meter.h"

#include <algorithm>
#include <optional>
#include <string>

#include "server/tools/report/death_account.h"

namespace enfilade {
namespace {

bool SeesSlot(const State& state, Slot observer, Slot enemy) {
  const SightTimer* timer = state.eyes[observer].TimerFor(enemy);
  return timer != nullptr && timer->seen;
}

// One who was struck down in the last tick had its turn first.
bool FoughtLastTick(const State& state, const Body& body) {
  return body.alive() || (body.life_tick == state.tick && body.last_wound.tick == state.tick);
}

// The enemy on whom a soldier's gun bore in the last tick, or kNoSlot.
Slot BearingOf(const State& state, Slot slot) {
  const Gun& gun = state.world.guns[slot];
  const SightTimer& focus = state.eyes[slot].focused;
  if (!FoughtLastTick(state, state.world.bodies[slot])) return kNoSlot;
  // A reload may have begun with the shot of this tick.
  const bool loaded = gun.armed() && (!gun.reloading || gun.fired_tick == state.tick);
  return loaded && state.intents[slot].aim && focus.seen ? focus.body.slot : kNoSlot;
}

void CountGuns(const Model& model, const State& state, Slot victim, Slot killer,
               v1::DeathAccount& account) {
  const std::vector<Body>& bodies = state.world.bodies;
  const FactionId victims = bodies[victim].faction;
  const FactionId killers = bodies[killer].faction;
  uint32_t on_victim = 0;
  uint32_t on_killer = 0;
  uint32_t of_killers = 0;
  uint32_t of_victims = 0;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Slot target = BearingOf(state, slot);
    if (target == kNoSlot) continue;
    const FactionId from = bodies[slot].faction;
    const FactionId at = bodies[target].faction;
    if (target == victim && Contains(model.rules.factions[from].enemies, at)) ++on_victim;
    if (target == killer && from == victims) ++on_killer;
    if (from == killers && at == victims) ++of_killers;
    if (from == victims && at == killers) ++of_victims;
  }
  (*account.mutable_guns_on_victim())[on_victim] = 1;
  (*account.mutable_guns_on_killer())[on_killer] = 1;
  (*account.mutable_guns_of_killers())[of_killers] = 1;
  (*account.mutable_guns_of_victims())[of_victims] = 1;
}

Alertness AlertnessOf(const State& state, Slot victim, Slot killer) {
  if (BearingOf(state, victim) == killer) return Alertness::kAiming;
  if (SeesSlot(state, victim, killer)) return Alertness::kSeeing;
  const std::vector<Body>& bodies = state.world.bodies;
  const Track track =
      state.tracks[bodies[victim].faction].Find({killer, bodies[killer].generation});
  const bool knew = track != kNoTrack && state.minds[victim].beliefs.Find(track) != nullptr;
  return knew ? Alertness::kKnowing : Alertness::kUnaware;
}

std::string FatalWeapon(const Rules& rules, const State& state, Slot victim, Slot killer) {
  const bool by_blast = state.world.bodies[victim].last_wound.by_blast;
  const Gun& gun = state.world.guns[killer];
  for (const Event& event : state.events) {
    if (event.actor != killer) continue;
    if (const auto* burst = event.As<BurstEvent>(); burst != nullptr && by_blast) {
      const ProjectileRules& projectile = rules.projectiles[burst->projectile];
      if (projectile.weapon) return rules.weapons[*projectile.weapon].name;
      if (projectile.blast_meters > 0) return projectile.name;
    }
    if (by_blast || event.other() != victim) continue;
    if (event.As<StruckEvent>() != nullptr) return "melee";
    if (event.As<ShotEvent>() != nullptr && gun.armed())
      return rules.weapons[gun.magazine().weapon].name;
  }
  // A rocket that strikes a body leaves no shot, and need not be the blast that is blamed.
  for (const Event& event : state.events) {
    const auto* burst = event.As<BurstEvent>();
    if (burst == nullptr || event.actor != killer) continue;
    if (const auto weapon = rules.projectiles[burst->projectile].weapon)
      return rules.weapons[*weapon].name;
  }
  return "other";
}

}  // namespace

void DeathMeter::Observe(const Model& model, const State& state) {
  views_.resize(state.slots());
  motions_.resize(state.slots(), Motion::kStill);
  for (const Event& event : state.events) {
    if (const auto* identified = event.As<IdentifiedEvent>()) {
      NoteView(state, event.actor, identified->contact);
    } else if (event.As<DownedEvent>() != nullptr) {
      downed_[event.actor] = AccountOfFall(model, state, event);
    } else if (event.As<RevivedEvent>() != nullptr || event.As<RemovedEvent>() != nullptr) {
      downed_.erase(event.actor);
    } else if (event.As<KilledEvent>() != nullptr) {
      const auto downed = downed_.extract(event.actor);
      const FactionId faction = state.world.bodies[event.actor].faction;
      AddAccount(downed ? downed.mapped() : AccountOfFall(model, state, event),
                 (*deaths_.mutable_factions())[model.rules.factions[faction].name]);
    }
  }
  for (Slot slot = 0; slot < state.slots(); ++slot)
    motions_[slot] = state.world.bodies[slot].motion;
}

void DeathMeter::NoteView(const State& state, Slot observer, Slot enemy) {
  std::erase_if(views_[observer], [&](const View& view) {
    return view.enemy == enemy || !SeesSlot(state, observer, view.enemy);
  });
  views_[observer].push_back({enemy, state.tick});
}

v1::DeathAccount DeathMeter::AccountOfFall(const Model& model, const State& state,
                                           const Event& fall) const {
  v1::DeathAccount account;
  account.set_deaths(1);
  const Slot victim = fall.actor;
  const Slot killer = fall.other();
  if (killer == kNoSlot) return account;
  const Body& body = state.world.bodies[victim];
  const Body& killers_body = state.world.bodies[killer];
  if (!Contains(model.rules.factions[killers_body.faction].enemies, body.faction)) return account;

  // The eyes of a thrower who has died since keep their last view.
  const bool killer_looked = FoughtLastTick(state, killers_body);
  std::optional<float> seconds_in_view;
  const auto view = std::ranges::find(views_[killer], victim, &View::enemy);
  if (killer_looked && view != views_[killer].end() && SeesSlot(state, killer, victim))
    seconds_in_view = model.rules.rate.Seconds(state.tick - view->since);

  account.set_by_enemies(1);
  (*account.mutable_skill())[model.ai.names[state.minds[victim].arbiter.running]] = 1;
  (*account.mutable_stance())[std::string(NameOf(body.stance))] = 1;
  (*account.mutable_motion())[motions_[victim] == Motion::kStill ? "still" : "moving"] = 1;
  (*account.mutable_time_in_view())[TimeInViewBand(seconds_in_view)] = 1;
  (*account.mutable_awareness())[AlertnessName(AlertnessOf(state, victim, killer))] = 1;
  (*account.mutable_range())[RangeBand(Distance(body.position(), killers_body.position()))] = 1;
  (*account.mutable_weapon())[FatalWeapon(model.rules, state, victim, killer)] = 1;
  CountGuns(model, state, victim, killer, account);
  return account;
}

}  // namespace enfilade
