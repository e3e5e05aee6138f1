# yaml-language-server: $schema=editor/scenario.schema.json
#
# A small encounter to build on. Play it with `enfilade serve scenario.yaml --watch`, and every
# change that you save goes into the running match. Units are metres, seconds and degrees.
version: 1

level: demo # A built-in level, or your own OBJ, glTF or GLB file.
script: mission.lua
damage_table: damage.csv
end_when: script # The script calls end_match.
start_when_players: 1

factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}

# New kinds of character start from the standard ones, such as rifleman, heavy, brute or drone.
archetypes:
  guard: {extends: light, health: 80, damage_receiver_class: guard-class}

# To get coordinates, click the ground in the viewer's Understand mode.
triggers:
  square: {at: [0, 0, 0], radius: 14, once: true}

spawns:
  - {name: guards, faction: red, archetype: guard, at: [8, 0, 7], facing: 270, count: 2, radius: 2}
  # These wait until the script activates them.
  - {name: reserve, faction: red, archetype: guard, at: [48, 0, 0], count: 3, radius: 3,
     squad_size: 3, advance_to: [0, 0, 7], active: false}

# With no player, as in `enfilade run` and `compare`, the stand-in plays.
player_spawns:
  - {faction: blue, at: [-48, 0, 8], facing: 90, radius: 2, lives: 3, stand_in: rifleman}

# `enfilade test scenario.yaml` checks these over many seeds.
expect:
  - {winner: blue, in_seeds: [0.5, 1]}
  - {name: the reserve is called, happens: {event: spawned, actor: reserve}, in_seeds: [0.7, 1]}
  - {never: script_error}
