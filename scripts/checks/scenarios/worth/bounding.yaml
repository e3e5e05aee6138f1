# Four cross 70 m to a tough sniper, who is harmless only while he is kept down.
include: sides.yaml
level: demo
zones: {post: {at: [23, 0, 5], radius: 3}}
spawns:
  - {name: red, faction: red, at: [-48, 0, 8], facing: 90, radius: 3, count: 4, squad_size: 4, advance_to: [23, 0, 5]}
  - {name: blue, faction: blue, weapon_skill: sniper_rifle, at: [23, 0, 5], facing: 270, health: 600, zone: post,
     combat_behavior: defender}
