# A squad takes posts round the square, and turns them to meet an attack.
version: 1
level: demo
factions:
  red: {hostile_to: [blue]}
  blue: {}
zones:
  square: {at: [0, 0, 0], radius: 15}
spawns:
  - {name: red, faction: red, at: [-5, 0, 4], radius: 3, count: 6, squad_size: 6, zone: square,
     combat_behavior: defender}
  - {name: blue, faction: blue, at: [56, 0, 36], radius: 3, count: 6, squad_size: 3,
     advance_to: [5, 0, 4]}
