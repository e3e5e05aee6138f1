# Four riflemen throw defenders out from behind two low walls. A hedge hides part of the approach,
# and a player may join either side.
version: 1
level: range
factions:
  red: {hostile_to: [blue]}
  blue: {}
blockers:
  west_wall: {at: [-6, 0, 12], size: [6, 1.2, 0.4]}
  east_wall: {extends: west_wall, at: [6, 0, 12]}
  near_wall: {extends: west_wall, at: [0, 0, -10], size: [14, 1.2, 0.4]}
props:
  crate: {at: [0, 0, 14], size: [1, 1.2, 1], health: 150}
foliage:
  hedge: {at: [-14, 0, -4], size: [8, 2.2, 3]}
cover_points:
  west_1: {at: [-7.5, 0, 12.8], facing: 180}
  west_2: {at: [-4.5, 0, 12.8], facing: 180}
  east_1: {at: [4.5, 0, 12.8], facing: 180}
  east_2: {at: [7.5, 0, 12.8], facing: 180}
  near_1: {at: [-6, 0, -10.8], facing: 0}
  near_2: {at: [-2, 0, -10.8], facing: 0}
  near_3: {at: [2, 0, -10.8], facing: 0}
  near_4: {at: [6, 0, -10.8], facing: 0}
archetypes:
  camper: {extends: rifleman, combat_behavior: defender, grenades: [smoke], health: 200}
spawns:
  - {name: red, faction: red, at: [0, 0, -13], radius: 2, count: 4, squad_size: 2, health: 200,
     advance_to: [0, 0, 16]}
  - {name: west, faction: blue, archetype: camper, at: [-6, 0, 13.5], facing: 180, count: 2}
  - {name: east, faction: blue, archetype: camper, at: [6, 0, 13.5], facing: 180, count: 2}
player_spawns:
  - {faction: red, at: [0, 0, -16], radius: 2}
  - {faction: blue, at: [0, 0, 18], radius: 2, facing: 180}
expect:
  - {name: the attackers throw, at_least: 2, before_seconds: 30, in_seeds: [0.8, 1],
     happens: {event: grenade_thrown, actor: red, where: {grenade: frag}}}
  - {name: the defenders run from it, in_seeds: [0.8, 1],
     happens: {event: skill_changed, actor: blue, where: {to: grenade_avoidance}}}
  - {winner: red, in_seeds: [0.5, 1]}
