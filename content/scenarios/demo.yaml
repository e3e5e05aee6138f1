# Domination, twelve a side: what `enfilade serve` runs when it is given nothing. Players may join
# either side, and the bots play by the players' rules. `--mode` gives another game on the same ground.
version: 1
level: demo
find_links: true
mode: {kind: domination, warm_up: 0}
factions:
  red: {hostile_to: [blue]}
  blue: {}
weapons:
  assault-rifle-b: {zone_damage: {head: 2.5, legs: 0.75}, falloff: {start: 30, end: 90}}
  pistol-semi-a: {zone_damage: {head: 2, legs: 0.75}, falloff: {start: 15, end: 50}}
weapon_skills:
  bot_rifle: {extends: assault_rifle, aim: tracked}
archetypes:
  bot:
    {extends: rifleman, weapon_skill: bot_rifle, extra_weapon_skills: [pistol], finite_rounds: true,
     dropped_weapon_time: 15, difficulty: regular}
  player: {dropped_weapon_time: 15}
spawns:
  - {name: red, faction: red, archetype: bot, at: [-50, 0, 0], radius: 6, count: 12, squad_size: 4,
     facing: 90, respawn_seconds: 8}
  - {name: blue, faction: blue, archetype: bot, at: [50, 0, 0], radius: 6, count: 12, squad_size: 4,
     facing: 270, respawn_seconds: 8}
player_spawns:
  - {faction: red, at: [-50, 0, 0], radius: 4, facing: 90}
  - {faction: blue, at: [50, 0, 0], radius: 4, facing: 270}
pickups:
  west medkit: {at: [-24, 0, -3], health: 50, respawn_seconds: 20}
  east medkit: {extends: west medkit, at: [24, 0, 3]}
  west crate: {at: [-25, 0, 12], rounds: 90, grenades: 1, respawn_seconds: 20}
  east crate: {extends: west crate, at: [25, 0, -12]}
  north rocket: {at: [2, 0, -18], weapon: rocket-launcher-a, respawn_seconds: 45}
  south rocket: {extends: north rocket, at: [-2, 0, 18]}
expect:
  - {name: the fight begins at once, happens: shot, before_seconds: 10}
  - {name: the dead come back, happens: spawned, at_least: 4, after_seconds: 8, before_seconds: 60}
  - {name: supplies are taken, happens: picked_up, at_least: 3, before_seconds: 90}
  - {name: areas are captured, happens: objective_changed, at_least: 2, before_seconds: 60}
  - {name: it goes on, never: match_ended, before_seconds: 60}
