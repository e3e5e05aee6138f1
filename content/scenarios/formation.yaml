# A squad patrols in single file, and forms a wedge at each halt.
version: 1
level: demo
end_when: script
factions:
  red: {}
patrol_paths:
  round:
    points:
      - {at: [-15, 0, 14], wait_seconds: 8}
      - {at: [15, 0, 14]}
      - {at: [15, 0, -14], wait_seconds: 8}
      - {at: [-15, 0, -14]}
spawns:
  - {name: red, faction: red, at: [-15, 0, -12], radius: 3, count: 5, squad_size: 5,
     patrol_path: round}
