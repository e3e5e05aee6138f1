# Slip past two patrols and a smoking guard, or pick them off with a silenced rifle.
version: 1
level: demo
find_links: true
script: stealth.lua
end_when: script
start_when_players: 1
factions:
  red: {hostile_to: [blue]}
  blue: {friendly_fire: false}
weapons:
  silenced-rifle-a: {sound_radius: 10}
archetypes:
  infiltrator: {extends: player, weapons: [silenced-rifle-a], grenades: [smoke]}
  agent: {extends: rifleman, weapon_skill: silenced_rifle, grenades: []}
  sentry: {extends: light, health: 40, vision: dusk}
visions:
  dusk: {extends: standard, ambient: {direct: {range: 20}, peripheral: {range: 11}}}
lines:
  alarm: Intruder!
  wonder: What was that?
action_packs:
  smoke: {at: [-6, 0, -33], facing: 0, enter: light_up, loop: smoke, exit: stub_out}
patrol_paths:
  lane:
    mode: back_and_forth
    points: [{at: [-28, 0, -27], wait_seconds: 3}, {at: [-17, 0, -26.5], wait_seconds: 3}]
  yard:
    mode: back_and_forth
    points: [{at: [-1, 0, -29], wait_seconds: 4}, {at: [-13, 0, -29], wait_seconds: 4}]
triggers:
  # Players are shown only the triggers that are usable. Walking in is enough.
  exit: {at: [3, 0, -40], radius: 1.8, usable: true}
spawns:
  - {name: walker, faction: red, archetype: sentry, at: [-28, 0, -27], facing: 90, patrol_path: lane}
  - {name: pacer, faction: red, archetype: sentry, at: [-13, 0, -29], facing: 90, patrol_path: yard}
  - {name: smoker, faction: red, archetype: sentry, at: [-6, 0, -33], action_pack: smoke}
  - {name: reserve, faction: red, archetype: medium, at: [-6, 0, -23], radius: 1.5, count: 3,
     squad_size: 3, active: false}
player_spawns:
  - {faction: blue, archetype: infiltrator, at: [-43, 0, -39], facing: 35, lives: 1, stand_in: agent}
expect:
  - {name: the arcade is a safe way, never: {event: identified, actor: red}, in_seeds: [0.7, 1]}
  - {name: nobody has to die, never: killed, in_seeds: [0.7, 1]}
  - {winner: blue, before_seconds: 60, in_seeds: [0.7, 1]}
  - {never: script_error}
