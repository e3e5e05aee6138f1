level: [a.obj, b.glb]
script: mission.lua
find_links: yes
zones: {plaza: {at: [0, 0, 3], radius: 4, height: 4}}
no_cover: plaza
links: {hop: {kind: vault, from: [0, 0, -1], to: [0, 0, 2], character_classes: soldier}}
triggers: {gate: {at: [1, 0, 1], size: [2, 2, 2], who: anyone}}
places: {well: [2, 0, 2]}
turrets: {nest: {at: [3, 0, 3], facing: 90}}
cover_points: {stone: {at: [4, 0, 4], facing: 0, fire_from: [5, 0, 4]}}
foliage: {bush: {at: [-3, 0, 3], size: [2, 2, 2]}}
action_packs: {sit: {at: [-4, 0, 4]}}
lines: {hello: Hello}
looks: {a: {parts: hat, collections: [{looks: b, chance: 0.5}]}, b: {parts: [boot]}}
