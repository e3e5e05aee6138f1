# A squad takes posts round the square, and turns them to meet an attack.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
zones:
  square: {at: [0, 0, 0], radius: 15}
spawns:
  - {name: red, faction: red, at: [-5, 0, 4], radius: 3, count: 6, squad_size: 6, zone: square,
     combat_behavior: defender}
  - {name: blue, faction: blue, at: [56, 0, 36], radius: 3, count: 6, squad_size: 3,
     advance_to: [5, 0, 4], grenades: []}
expect:
  - {name: the squad takes posts, before_seconds: 5,
     happens: {event: maneuver_changed, actor: red, where: {to: hold_zone}}}
  - {name: it holds the square, stays_in: {actor: red, zone: square, margin: 3}, in_seeds: [0.5, 1]}
  - {name: it meets the attack, happens: {event: damaged, actor: blue, where: {by: red}}}
