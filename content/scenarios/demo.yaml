# The battle that `enfilade serve` runs when it is given nothing. Everyone respawns, so it goes on
# until the server stops, and players may join either side.
version: 1
level: demo
factions:
  red: {hostile_to: [blue]}
  blue: {}
spawns:
  - {name: red, faction: red, at: [-50, 0, 0], radius: 6, count: 12, squad_size: 4,
     advance_to: [20, 0, 0], respawn_seconds: 8}
  - {name: blue, faction: blue, at: [50, 0, 0], radius: 6, count: 12, squad_size: 4,
     advance_to: [-20, 0, 0], respawn_seconds: 8}
player_spawns:
  - {faction: red, at: [-50, 0, 0], radius: 4, facing: 90}
  - {faction: blue, at: [50, 0, 0], radius: 4, facing: 270}
expect:
  - {name: the fight begins at once, happens: shot, before_seconds: 10}
  - {name: the dead come back, happens: spawned, at_least: 4, after_seconds: 8, before_seconds: 60}
  - {name: it goes on, never: match_ended, before_seconds: 60}
