# Four hold a yard, and brutes come at them from behind.
include: sides.yaml
level: range
zones: {yard: {at: [0, 0, -20], radius: 6}}
spawns:
  - {name: red, faction: red, at: [0, 0, -20], facing: 180, radius: 3, count: 4, squad_size: 4, zone: yard}
  - {name: blue, faction: blue, archetype: brute, at: [0, 0, 35], facing: 180, radius: 5, count: 4, squad_size: 1,
     advance_to: [0, 0, -20]}
