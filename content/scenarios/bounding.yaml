# A squad advances on a post by bounds: one element runs while the other fires.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
zones:
  post: {at: [23, 0, 5], radius: 3}
spawns:
  - {name: red, faction: red, at: [-48, 0, 8], radius: 3, count: 4, squad_size: 4,
     advance_to: [30, 0, 3], skill_params: {squad_combat: {fix_and_flank: false}}}
  - {name: blue, faction: blue, at: [23, 0, 5], facing: 270, zone: post, health: 400,
     combat_behavior: defender}
expect:
  - {name: the squad bounds, before_seconds: 10, in_seeds: [0.7, 1],
     happens: {event: maneuver_changed, actor: red, where: {to: advance}}}
  - {name: it does not flank, never: {event: maneuver_changed, where: {to: fix_and_flank}}}
  - {stays_in: {actor: blue, zone: post}, before_seconds: 15, in_seeds: [0.7, 1]}
  - {winner: red, in_seeds: [0.5, 1]}
