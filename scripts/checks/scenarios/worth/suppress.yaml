# Three riflemen hold their ground, while two with shotguns close on a wall.
include: sides.yaml
level: demo
zones: {post: {at: [12.5, 0, 8], radius: 2.5}}
spawns:
  - {name: red, faction: red, at: [-10, 0, 5], facing: 90, radius: 2, count: 3, squad_size: 1, grenades: [], health: 50,
     combat_behavior: defender}
  - {name: assault, faction: red, archetype: armored, at: [-10, 0, 5], facing: 90, radius: 3, count: 2, squad_size: 1,
     health: 60, advance_to: [12.5, 0, 8]}
  - {name: blue, faction: blue, archetype: loner, weapon_skill: pistol, at: [12.5, 0, 8], facing: 270, count: 2,
     squad_size: 1, health: 700, zone: post, combat_behavior: defender}
