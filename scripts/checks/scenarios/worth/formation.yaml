# A frail squad with short-range guns walks into a machine gun.
include: sides.yaml
level: demo
zones: {post: {at: [23, 0, 5], radius: 3}}
spawns:
  - {name: red, faction: red, at: [-48, 0, 8], radius: 3, count: 4, squad_size: 4, health: 45, weapon_skill: smg,
     grenades: [], advance_to: [30, 0, 3]}
  - {name: blue, faction: blue, archetype: loner, weapon_skill: machine_gun, at: [23, 0, 5], facing: 270, zone: post,
     combat_behavior: defender}
