# Five who fight alone, against one tough defender behind a wall.
include: sides.yaml
level: demo
zones: {post: {at: [12.5, 0, 8], radius: 2.5}}
spawns:
  - {name: red, faction: red, at: [-22, 0, 4], facing: 90, radius: 2, count: 5, squad_size: 1, grenades: []}
  - {name: blue, faction: blue, at: [12.5, 0, 8], facing: 270, zone: post, health: 1200, combat_behavior: defender,
     grenades: []}
