# Two to be found, in opposite corners. The squad does not stop for houses.
include: sides.yaml
level: demo
spawns:
  - {name: red, faction: red, at: [0, 0, 6], radius: 3, count: 4, squad_size: 4, advance_to: [-5, 0, 4],
     skill_params: {advance: {search_radius: 70}, squad_combat: {clear_rooms: false}}}
  - {name: east, faction: blue, archetype: dummy, at: [52, 0, -36]}
  - {name: west, faction: blue, archetype: dummy, at: [-52, 0, 36]}
