# A quarry who runs out of sight.
include: sides.yaml
level: demo
spawns:
  - {name: red, faction: red, at: [-22, 0, 4], facing: 90}
  - {name: blue, faction: blue, archetype: villager, health: 250, at: [0, 0, 6], facing: 270}
