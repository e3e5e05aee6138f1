# Half of a squad keeps a defender busy, while the other half goes round to his side.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
zones:
  post: {at: [12.5, 0, 8], radius: 2.5}
spawns:
  - {name: red, faction: red, at: [-22, 0, 4], facing: 90, radius: 2, count: 4, squad_size: 4,
     grenades: []}
  - {name: blue, faction: blue, at: [12.5, 0, 8], facing: 270, zone: post, health: 600,
     combat_behavior: defender}
expect:
  - {name: the squad flanks, before_seconds: 30, in_seeds: [0.7, 1],
     happens: {event: maneuver_changed, actor: red, where: {to: fix_and_flank}}}
  - {winner: red, in_seeds: [0.7, 1]}
  - {alive: red, at_least: 2, in_seeds: [0.5, 1]}
