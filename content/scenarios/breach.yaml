# A squad clears a house room by room: it stacks, opens, looks in, throws a grenade and enters.
version: 1
level: compound
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
doors:
  front: {at: [-13, 0, -4.15], size: [1.4, 2.2, 0.1]}
  back: {extends: front, at: [-12.4, 0, -15.85]}
  side: {extends: front, at: [-4.15, 0, -7], facing: 90, locked: true, health: 500}
  parlour: {extends: front, at: [-15.5, 0, -6.2], facing: 90}
  kitchen: {extends: front, at: [-18.6, 0, -10]}
  study: {extends: parlour, at: [-10.5, 0, -13]}
  dining: {extends: parlour, at: [-10.5, 0, -7]}
zones:
  kitchen: {at: [-18.5, 0, -12.5], radius: 4, height: 2}
  study: {at: [-7.5, 0, -13], radius: 4, height: 2}
spawns:
  - {name: squad, faction: red, at: [-10, 0, 26], facing: 180, radius: 2, count: 4, squad_size: 4,
     advance_to: [-18, 0, -12]}
  - {name: cook, faction: blue, at: [-17, 0, -14.5], zone: kitchen}
  - {name: clerk, faction: blue, at: [-8, 0, -11.5], zone: study}
player_spawns:
  - {faction: red, at: [-10, 0, 29], facing: 180, radius: 2}
expect:
  - {name: the squad takes up the drill, happens: {event: maneuver_changed, where: {to: clear}},
     before_seconds: 20}
  - {name: doors are opened, happens: door_changed, at_least: 3}
  - {name: the house is taken, happens: {event: match_ended, where: {winner: red}},
     in_seeds: [0.85, 1]}
