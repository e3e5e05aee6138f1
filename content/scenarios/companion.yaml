# Mara leads you through the warehouse to the square, and holds it while you work the winch.
version: 1
level: demo
find_links: true
script: companion.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
archetypes:
  player: {downed_time: 20}
  companion: {extends: rifleman, health: 250, regen_rate: 25, downed_time: 60, grenades: []}
lines:
  follow_me: Stay close, and keep your eyes open.
  clear_it: The warehouse. Help me clear it.
  run: That's all of them. Now run, and stop for nothing!
  winch: I'll hold them here. Find the winch by the fountain!
  go: The gate is open. Let's go!
  waiting: Over here! I'm not leaving without you.
  down: I'm down! Help me up!
  thanks: I owe you one.
zones:
  warehouse: {at: [-27, 0, 15], radius: 11}
  square: {at: [-11, 0, 9], radius: 7}
  way_out: {at: [-5, 0, 22], radius: 3}
places:
  doorway: [-35.5, 0, 14]
  wall: [-12.5, 0, 8.5]
  gate: [-5, 0, 22]
triggers:
  winch: {at: [-4, 0, 0], radius: 2, usable: true, once: true}
spawns:
  - {name: mara, faction: blue, archetype: companion, at: [-50, 0, 4], facing: 90}
  - {name: looters, faction: red, archetype: light, at: [-21, 0, 17], facing: 270, radius: 2,
     count: 3, zone: warehouse}
  - {name: patrol, faction: red, archetype: light, at: [22, 0, 8], facing: 270, radius: 2, count: 2,
     advance_to: [0, 0, 10], respawn_seconds: 8, active: false}
player_spawns:
  - {faction: blue, at: [-53, 0, 3], facing: 90, radius: 1, lives: 3, stand_in: rifleman}
expect:
  - {name: Mara speaks first, before_seconds: 5,
     happens: {event: said, actor: mara, where: {line: follow_me}}}
  - {name: the warehouse is cleared, in_seeds: [0.7, 1],
     happens: {event: group_wiped_out, where: {group: looters}}}
  - {alive: mara, in_seeds: [0.7, 1]}
  - {winner: blue, in_seeds: [0.5, 1]}
  - {never: script_error}
