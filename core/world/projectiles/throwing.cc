#include "core/world/projectiles/throwing.h"

#include "core/base/trig.h"

namespace enfilade {

Pouch NewPouch(const Rules& rules, const ArchetypeRules& archetype) {
  Pouch pouch;
  for (const int kind : archetype.grenades) pouch.counts.push_back(rules.grenades[kind].carried);
  return pouch;
}

void ThrowGrenade(const WorldContext& context, Slot slot, const Intent& intent, Pouch& pouch,
                  std::vector<Projectile>& thrown, std::vector<Event>& events) {
  const Body& body = context.world.bodies[slot];
  if (!intent.throw_grenade) pouch.button_spent = false;
  if (!intent.throw_grenade || pouch.button_spent || context.now < pouch.ready_tick) return;
  if (body.motion == Motion::kRolling || body.traversal.active()) return;
  if (intent.grenade_slot >= pouch.counts.size() || pouch.counts[intent.grenade_slot] == 0) return;

  const GrenadeRules& rules =
      context.rules.grenades[context.ArchetypeOf(body).grenades[intent.grenade_slot]];
  --pouch.counts[intent.grenade_slot];
  pouch.thrown_tick = context.now;
  pouch.ready_tick = context.now + rules.throw_interval_ticks;
  pouch.button_spent = body.is_player;

  const Vec3 velocity =
      body.is_player
          ? ViewDirection(intent.facing_degrees, intent.pitch_degrees) * rules.throw_speed
          : intent.throw_velocity;
  thrown.push_back(Launch(context, slot, rules.projectile, {body.eye(), velocity}));
  events.push_back({slot, GrenadeThrownEvent{rules.projectile, body.eye(), velocity}});
}

}  // namespace enfilade
