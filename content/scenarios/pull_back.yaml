# A squad breaks off and falls back by bounds, with an enemy on its heels.
version: 1
level: demo
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
spawns:
  - {name: red, faction: red, at: [5, 0, 6], radius: 3, count: 4, squad_size: 4, health: 200,
     pull_back_to: [-47, 0, 6]}
  - {name: blue, faction: blue, at: [48, 0, 8], radius: 3, count: 4, squad_size: 4,
     advance_to: [-47, 0, 6]}
expect:
  - {name: the squad pulls back, before_seconds: 5,
     happens: {event: maneuver_changed, actor: red, where: {to: pull_back}}}
  - {name: it fires as it goes, happens: {event: shot, actor: red}, at_least: 10, before_seconds: 15}
  - {alive: red, at_least: 2, in_seeds: [0.6, 1]}
