# Walk down the lane, and creatures come for you along the top of the arcade.
version: 1
level: demo
script: ambush.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
visions:
  prowling:
    extends: standard
    ambient: {direct: {horizontal_angle: 160, vertical_angle: 90, range: 11, acquire_time: 0.3}}
triggers:
  lane: {at: [-36, 0, -31], size: [2, 3, 12], once: true}
places:
  mouth: [-33, 0, -34]
links:
  leap: {kind: jump, from: [-6.5, 0, -39], to: [-10, 3.7, -39], both_ways: false, action: leap}
  pounce: {kind: drop, from: [-29.3, 3.7, -38.5], to: [-31.5, 0, -38.5], action: pounce}
patrol_paths:
  wall: {mode: once, points: [[-11, 3.7, -39], [-28, 3.7, -39]]}
spawns:
  - {name: creatures, faction: red, archetype: brute, at: [-1, 0, -40], radius: 1.2, count: 3,
     health: 60, vision: prowling, active: false}
player_spawns:
  - {faction: blue, at: [-43, 0, -33], facing: 90, radius: 0.5, lives: 1, stand_in: rifleman}
expect:
  - {name: the creatures leap onto the arcade, at_least: 2, before_seconds: 15,
     happens: {event: link_taken, actor: creatures, where: {link: leap}}}
  - {name: they drop into the lane, in_seeds: [0.7, 1],
     happens: {event: link_taken, actor: creatures, where: {link: pounce}}}
  - {winner: blue, in_seeds: [0.5, 1]}
  - {ends_within: 90}
  - {never: script_error}
