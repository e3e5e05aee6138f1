# Two who fight alone, against two who stay behind a wall.
include: sides.yaml
level: demo
zones: {post: {at: [12.5, 0, 8], radius: 2.5}}
spawns:
  - {name: red, faction: red, at: [-8, 0, 4], facing: 90, radius: 2, count: 2, squad_size: 1}
  - {name: blue, faction: blue, archetype: loner, at: [12.5, 0, 8], facing: 270, zone: post, count: 2, squad_size: 1,
     combat_behavior: defender, grenades: []}
