# A sentry is fired on from farther than it can see, with a low wall nearby.
include: sides.yaml
level: range
blockers: {wall: {at: [5, 0, -18], size: [4, 1.2, 0.5]}}
cover_points: {wall: {at: [5, 0, -18.8], facing: 0}}
visions:
  night:
    combat: {direct: {range: 20}, peripheral: {range: 10}}
    ambient: {direct: {range: 20}, peripheral: {range: 10}}
archetypes: {sentry: {extends: rifleman, vision: night}}
zones: {post: {at: [0, 0, 15], radius: 1}}
spawns:
  - {name: red, faction: red, archetype: sentry, at: [0, 0, -20]}
  - {name: blue, faction: blue, archetype: loner, at: [0, 0, 15], facing: 180, zone: post}
