# Creatures hide while you are up on the container, and attack when you come down.
version: 1
level: demo
script: sniper_perch.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
archetypes:
  sniper: {extends: player, weapons: [sniper-rifle-a, assault-rifle-b]}
links:
  ladder:
    {kind: ladder, from: [-37.9, 0, 31.2], to: [-36.2, 2.6, 31.2], character_classes: [soldier]}
triggers:
  ledge: {at: [-34, 2.6, 31.2], size: [6, 2, 2.4]}
  ground: {at: [0, 0, 0], radius: 80, height: 0.3}
places:
  foot: [-40, 0, 29]
flee_points:
  container: [-23.6, 0, 39.5]
  warehouse_east: [-20, 0, 21.5]
  warehouse_middle: [-25.5, 0, 21.5]
  terrace: [-3.8, 0, 27]
spawns:
  - {name: creatures, faction: red, archetype: brute, at: [-19, 0, 32], facing: 270, radius: 1.5,
     count: 3, health: 100}
player_spawns:
  - {faction: blue, archetype: sniper, at: [-33, 2.6, 31.2], facing: 90, lives: 1, stand_in: rifleman}
expect:
  - {name: the perch is safe, never: {event: damaged, actor: players}, before_seconds: 12}
  - {name: the stand-in climbs down, before_seconds: 20,
     happens: {event: link_taken, actor: players, where: {link: ladder}}}
  - {name: then the creatures attack, happens: {event: struck, actor: creatures}, after_seconds: 12,
     in_seeds: [0.6, 1]}
  - {never: script_error}
