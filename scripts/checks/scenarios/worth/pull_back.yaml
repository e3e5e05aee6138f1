# Two are told of six with armour and shotguns, who come on across open ground.
include: sides.yaml
level: range
script: pull_back.lua
blockers: {wall: {at: [0, 0, -32], size: [12, 1.2, 0.5]}}
cover_points:
  west: {at: [-3, 0, -32.8], facing: 0}
  east: {at: [3, 0, -32.8], facing: 0}
spawns:
  - {name: red, faction: red, at: [0, 0, -8], radius: 2, count: 2, squad_size: 2}
  - {name: blue, faction: blue, archetype: armored, at: [0, 0, 30], facing: 180, radius: 8, count: 6, squad_size: 1}
