# Hold the square against three waves, with Mara and any number of friends.
version: 1
level: demo
find_links: true
script: courtyard.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
player_signals: [ready]
archetypes:
  player: {downed_time: 20}
  companion:
    extends: rifleman
    skills: [idle, open_combat, cover, react, dodge, suppress, grenade_avoidance, turret, revive]
    combat_behavior: defender
    health: 250
    regen_rate: 25
    downed_time: 45
  veteran: {extends: rifleman, combat_behavior: defender, regen_rate: 20, downed_time: 20}
lines:
  wave1: Here they come, from the east!
  wave2: Creatures, from the north! Don't let them close!
  wave3: Armour! Get round that shield!
  lull: That's all of them. There is ammunition in the crate.
  down: I'm down! Help me up!
zones:
  square: {at: [0, 0, 0], radius: 15}
turrets:
  east_gun: {at: [10.2, 0, 8.5], facing: 90, arc: 130}
firing_points:
  north_wall: [9, 0, -9.6]
  south_wall: [9, 0, 9.6]
triggers:
  crate: {at: [-3.5, 0, 8], radius: 2.2, usable: true}
spawns:
  - {name: mara, faction: blue, archetype: companion, at: [8, 0, 7], facing: 90, zone: square}
  - {name: scouts, faction: red, archetype: light, at: [48, 0, 0], radius: 4, count: 4, squad_size: 2,
     advance_to: [6, 0, 6], active: false}
  - {name: creatures, faction: red, archetype: brute, at: [20, 0, -38], radius: 2, count: 3,
     advance_to: [6, 0, 6], active: false}
  - {name: drones, faction: red, archetype: drone, at: [36, 0, 4], facing: 270, radius: 2, count: 4,
     advance_to: [6, 0, 6], active: false}
  - {name: shield, faction: red, archetype: shield, at: [38, 0, 8], advance_to: [6, 0, 6], active: false}
  - {name: heavy, faction: red, archetype: heavy, at: [38, 0, -4], advance_to: [6, 0, 6], active: false}
  - {name: armored, faction: red, archetype: armored, at: [0, 0, -34], advance_to: [6, 0, 6],
     active: false}
  - {name: escort, faction: red, archetype: medium, at: [-48, 0, 0], radius: 3, count: 2,
     squad_size: 2, advance_to: [6, 0, 6], active: false}
player_spawns:
  - {faction: blue, at: [3, 0, 7], facing: 90, radius: 2, lives: 3, stand_in: veteran}
expect:
  - {name: there is time to get ready, never: shot, before_seconds: 10}
  - {name: the first wave is beaten, before_seconds: 90, in_seeds: [0.7, 1],
     happens: {event: group_wiped_out, where: {group: scouts}}}
  - {name: all three waves come, happens: {event: emitted, where: {name: wave}}, at_least: 3,
     in_seeds: [0.5, 1]}
  - {name: one stand-in is not enough, winner: red, in_seeds: [0.5, 1]}
  - {never: script_error}
