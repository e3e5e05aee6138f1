# A creature breaks a door, and toys with you from the dark corners of the barracks.
version: 1
level: demo
find_links: true
script: cat_and_mouse.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
props:
  door: {at: [-45.5, 0, -25], size: [0.3, 2.4, 1.8], health: 700}
triggers:
  threshold: {at: [-39.5, 0, -22.5], radius: 1.5, once: true}
places:
  middle: [-41, 0, -24]
  north_corner: [-39.2, 0, -28.8]
  south_corner: [-44.3, 0, -20.2]
  back_corner: [-51.8, 0, -28.8]
action_packs:
  lurk: {enter_time: 0.2, loop_time: 1.2, exit_time: 0.2, crouch: true}
spawns:
  - {name: creature, faction: red, archetype: brute, at: [-50, 0, -25], facing: 90, health: 200}
player_spawns:
  - {faction: blue, at: [-33, 0, -22.5], facing: 270, radius: 0.5, lives: 1, stand_in: rifleman}
expect:
  - {name: the creature breaks the door, before_seconds: 15,
     happens: {event: prop_broken, actor: creature, where: {prop: door}}}
  - {name: it toys with you first, never: {event: damaged, actor: players}, before_seconds: 10}
  - {winner: blue, in_seeds: [0.5, 1]}
  - {ends_within: 120}
  - {never: script_error}
