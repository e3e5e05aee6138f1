# A quarry who runs out of sight among houses.
include: sides.yaml
level: compound
spawns:
  - {name: red, faction: red, at: [-10, 0, 26], facing: 180, grenades: []}
  - {name: blue, faction: blue, archetype: villager, health: 250, at: [-5, 0, 8], facing: 270}
