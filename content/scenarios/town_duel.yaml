# Eight against eight across a few blocks of the town, to the last soldier. Neither end is much the better.
version: 1
level: town
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
spawns:
  - {name: red, faction: red, at: [0, 0, -50], radius: 5, count: 8, squad_size: 4,
     advance_to: [50, 0, 50]}
  - {name: blue, faction: blue, at: [50, 0, 50], radius: 5, count: 8, squad_size: 4,
     advance_to: [0, 0, -50]}
expect:
  - {name: the sides meet, happens: identified, before_seconds: 30}
  - {name: squads fight as one, happens: {event: maneuver_changed, where: {to: firefight}}}
  - {ends_within: 180, in_seeds: [0.8, 1]}
