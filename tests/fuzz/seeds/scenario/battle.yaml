version: 1
level: {file: a.obj, scale: 1, up: y, ignore: [sky]}
include: [tuning.yaml]
tick_rate: 30
factions: {red: {hostile_to: [blue]}, blue: {friendly_fire: false}}
visions:
  keen: &keen {extends: standard, ambient: {direct: {range: 90, acquire_time: 1}}}
  keener: {<<: *keen}
accuracy_curves:
  flat: {points: [{meters: 0, chance_to_hit: 0.5}, {meters: 60, chance_to_hit: 0.5}]}
weapon_skills:
  marksman: {extends: mounted_gun, accuracy_curve: flat}
archetypes:
  sentry: {extends: rifleman, skills: [idle, patrol], vision: keen, weapon_skill: marksman}
patrol_paths:
  fence: {mode: once, points: [[5, 0, 4], {at: [5, 0, 6], wait_seconds: 3}]}
spawns:
  - {name: guard, faction: red, archetype: sentry, at: [5, 0, 4], patrol_path: fence}
  - {faction: blue, at: [-5, 0, 0], count: 8, radius: 2, squad_size: 4, advance_to: [0, 0, 3]}
player_spawns: [{faction: blue, at: [-5, 0, 5], lives: 3, stand_in: rifleman}]
expect:
  - {winner: blue, in_seeds: [0.4, 0.6]}
  - {never: {event: identified, actor: guard}, before_seconds: 20}
