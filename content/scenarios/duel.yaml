# Eight against eight on the demo level, to the last soldier.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
spawns:
  - {name: red, faction: red, at: [-50, 0, 0], radius: 5, count: 8, squad_size: 4,
     advance_to: [50, 0, 0]}
  - {name: blue, faction: blue, at: [50, 0, 0], radius: 5, count: 8, squad_size: 4,
     advance_to: [-50, 0, 0]}
expect:
  - {name: neither side always wins, winner: red, in_seeds: [0.1, 0.9]}
  - {name: soldiers fight from posts, happens: {event: skill_changed, where: {to: firefight}},
     at_least: 8}
  - {ends_within: 180, in_seeds: [0.8, 1]}
