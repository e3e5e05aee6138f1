# A squad reaches its goal, splits in two, and searches until it finds a sentry in a far corner.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
spawns:
  - {name: red, faction: red, at: [-50, 0, 0], radius: 3, count: 4, squad_size: 4,
     advance_to: [-5, 0, 4]}
  - {name: blue, faction: blue, at: [52, 0, -36], skill_params: {idle: {preoccupied: true}}}
expect:
  - {name: the squad searches, before_seconds: 40,
     happens: {event: maneuver_changed, actor: red, where: {to: search}}}
  - {name: the sentry is not seen on the way in, never: {event: identified, actor: red},
     before_seconds: 15}
  - {name: he is found, happens: {event: identified, actor: red, where: {contact: blue}},
     in_seeds: [0.7, 1]}
