# Six frail soldiers without `firefight` cross 45 m to a tough defender.
include: sides.yaml
level: demo
zones: {post: {at: [12.5, 0, 8], radius: 2.5}}
spawns:
  - {name: red, faction: red, at: [-35, 0, 6], facing: 90, radius: 2, count: 6, squad_size: 6, grenades: [], health: 25,
     advance_to: [12.5, 0, 8],
     skills: [idle, alert, hunting, open_combat, cover, react, dodge, suppress, squad_combat, formation]}
  - {name: blue, faction: blue, archetype: heavy, weapon_skill: pistol, at: [12.5, 0, 8], facing: 270, health: 400,
     zone: post, combat_behavior: defender}
