# A squad patrols in single file, and forms a wedge at each halt.
version: 1
level: demo
find_links: true
end_when: script
factions:
  red: {}
zones:
  round: {at: [0, 0, 0], radius: 28}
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
expect:
  - {name: all five set out, at_least: 5, before_seconds: 5,
     happens: {event: skill_changed, actor: red, where: {from: none}}}
  - {name: nobody strays from the round, stays_in: {actor: red, zone: round}, before_seconds: 120}
  - {name: nobody is held up, never: blocked, before_seconds: 120}
