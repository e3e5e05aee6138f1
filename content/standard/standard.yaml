# The standard content, which lies beneath every scenario. A scenario changes an entry by defining
# it again, or starts a new one from it with `extends`. What an entry leaves out has the preset that
# the .proto files give.

weapons:
  assault-rifle-b: {fire_rate: 10, magazine: 30}
  silenced-rifle-a: {extends: assault-rifle-b, sound_radius: 40}
  pistol-semi-a:
    {fire_rate: 5, automatic: false, range: 80, magazine: 12, reload_time: 1.4, reserve_rounds: 120,
     spread: 1.5, sound_radius: 200, switch_time: 0.3}
  shotgun-pump-a:
    {fire_rate: 1.2, automatic: false, range: 40, magazine: 6, reload_time: 3, reserve_rounds: 48,
     pellets: 8, spread: 9, aimed_spread_factor: 0.7, sound_radius: 300}
  smg-a: {fire_rate: 14, range: 70, magazine: 28, reload_time: 1.6, spread: 4, sound_radius: 250}
  machine-gun-a: {fire_rate: 9, magazine: 100, reload_time: 5, reserve_rounds: 200, spread: 4}
  sniper-rifle-a:
    {fire_rate: 0.7, automatic: false, range: 400, magazine: 5, reload_time: 3.5, reserve_rounds: 30,
     spread: 2, aimed_spread_factor: 0.02, sound_radius: 600}
  mounted-gun-a: {fire_rate: 12, magazine: 200, reload_time: 6, sound_radius: 600}
  rocket-launcher-a:
    {fire_rate: 1, automatic: false, range: 150, magazine: 1, reload_time: 2.5, reserve_rounds: 4,
     spread: 1, switch_time: 0.7, projectile: {speed: 35, burst: rocket-warhead-a}}

grenades:
  frag: {}
  smoke: {carried: 1, fuse_time: 1.5, blast_radius: 0, smoke_radius: 5, sound_radius: 15}
  rocket-warhead-a: {blast_radius: 4, damage: 150, player_damage: 70}

accuracy_curves:
  assault_rifle:
    points:
      - {meters: 4, chance_to_hit: 0.9}
      - {meters: 8, chance_to_hit: 0.5}
      - {meters: 12, chance_to_hit: 0.4}
      - {meters: 20, chance_to_hit: 0.4}
      - {meters: 30, chance_to_hit: 0.3}
      - {meters: 60, chance_to_hit: 0}
  pistol:
    points:
      - {meters: 4, chance_to_hit: 0.85}
      - {meters: 10, chance_to_hit: 0.45}
      - {meters: 20, chance_to_hit: 0.25}
      - {meters: 40, chance_to_hit: 0}
  shotgun:
    points:
      - {meters: 5, chance_to_hit: 0.9}
      - {meters: 12, chance_to_hit: 0.5}
      - {meters: 25, chance_to_hit: 0}
  long:
    points:
      - {meters: 5, chance_to_hit: 0.5}
      - {meters: 30, chance_to_hit: 0.7}
      - {meters: 80, chance_to_hit: 0.6}
      - {meters: 200, chance_to_hit: 0.1}

weapon_skills:
  assault_rifle: {weapon: assault-rifle-b, type: machine_gun, accuracy_curve: assault_rifle}
  silenced_rifle: {extends: assault_rifle, weapon: silenced-rifle-a}
  pistol:
    weapon: pistol-semi-a
    type: pistol
    accuracy_curve: pistol
    single_burst_chance: 1
    single_burst_shot_count: [2, 4]
    single_burst_fire_rate: [0.3, 0.45]
    single_burst_delay: [0.7, 1.2]
    character_shot_damage: 8
  shotgun:
    weapon: shotgun-pump-a
    type: shotgun
    accuracy_curve: shotgun
    single_burst_chance: 1
    single_burst_shot_count: [1, 2]
    single_burst_fire_rate: [0.9, 1.1]
    single_burst_delay: [1, 1.6]
    character_shot_damage: 4
  light_rifle:
    {extends: assault_rifle, auto_burst_delay: [0.9, 1.5], single_burst_delay: [0.9, 1.5],
     time_to_accurate_cover: 5}
  medium_rifle:
    {extends: assault_rifle, auto_burst_delay: [0.25, 0.5], single_burst_delay: [0.25, 0.5],
     master_accuracy_additive: 0.2, time_to_accurate_cover: 2.5}
  # Short, quick sprays.
  smg:
    {weapon: smg-a, type: machine_gun, accuracy_curve: pistol, single_burst_chance: 0,
     auto_burst_shot_count: [5, 8], auto_burst_delay: [0.9, 1.4], master_accuracy_multiplier: 0.6,
     character_shot_damage: 3}
  # Long bursts, long pauses.
  machine_gun:
    {weapon: machine-gun-a, type: machine_gun, accuracy_curve: assault_rifle, single_burst_chance: 0,
     auto_burst_shot_count: [12, 20], auto_burst_delay: [1.2, 2], master_accuracy_multiplier: 0.6}
  mounted_gun:
    {extends: machine_gun, weapon: mounted-gun-a, auto_burst_delay: [0.5, 0.9],
     master_accuracy_multiplier: 0.9, character_shot_damage: 7}
  # One shot, after a long aim.
  sniper_rifle:
    {weapon: sniper-rifle-a, type: machine_gun, accuracy_curve: long, aim_time: 1.2,
     single_burst_chance: 1, single_burst_shot_count: 1, single_burst_delay: [2.5, 3.5],
     character_shot_damage: 45}
  rocket_launcher_a:
    {weapon: rocket-launcher-a, type: shotgun, accuracy_curve: long, aim_time: 0.5,
     single_burst_chance: 1, single_burst_shot_count: 1, single_burst_delay: 1, preference: 2}

# Each beats the one before in about three fights of four.
difficulties:
  recruit:
    {reaction_factor: 1.5, accuracy_factor: 0.92, aim_error_factor: 1.01, burst_pause_factor: 1.17,
     attention: 3, without_skills: [dodge, grenade], max_shooters_per_player: 2}
  regular: {}
  veteran:
    {reaction_factor: 0.55, accuracy_factor: 1.03, aim_error_factor: 0.97, burst_pause_factor: 0.69}
  elite:
    {reaction_factor: 0.2, accuracy_factor: 1.05, aim_error_factor: 0.87, burst_pause_factor: 0.44,
     attention: 8}

visions:
  standard: {}

targeting_params:
  standard: {}

combat_behaviors:
  mid_range: {}
  close_range:
    {dist_target_attract: 7, dist_enemy_repel: 3, cover_weight: 6, cover_target_exclude_radius: 4,
     range_weight: 24, press_after: 8}
  long_range:
    {dist_target_attract: 45, dist_enemy_repel: 20, cover_target_exclude_radius: 18,
     overlook_weight: 6}
  flanker:
    {flank_target_side: 24, flank_target_rear: 8, cover_weight: 6, open_move_range: 15,
     nearness_weight: 1, route_safety_weight: 3}
  defender:
    {range_weight: 0, cover_weight: 14, cover_sticky_factor: 3, overlook_weight: 4}

character_classes:
  soldier: {}
  light: {height: 1.75, run_speed: 4.8, animation_remap: light}
  medium: {}
  heavy:
    {radius: 0.4, height: 1.95, crouch_height: 1.4, walk_speed: 1.7, run_speed: 1.6, turn_speed: 150,
     animation_remap: heavy}
  armored: {radius: 0.4, height: 1.85, run_speed: 3.4, turn_speed: 200, animation_remap: heavy}
  shield: {radius: 0.4, walk_speed: 1.8, run_speed: 1.7, turn_speed: 90, animation_remap: shield}
  villager: {radius: 0.3, height: 1.7, crouch_height: 1, run_speed: 4, animation_remap: villager}
  brute:
    {radius: 0.4, height: 2, walk_speed: 2, run_speed: 6, turn_speed: 400, footstep_radius: 14,
     animation_remap: brute}

animation_remaps:
  light: {actions: {fire_from_cover: lean_out_and_fire, peek: lean_out}}
  heavy: {actions: {walk: heavy_walk, run: heavy_walk, fire: fire_from_hip}}
  shield: {actions: {idle: shield_idle, walk: shield_walk, aim: shield_aim, fire: shield_fire}}
  villager: {actions: {run: run_in_panic, hide: cower}}
  brute: {actions: {run: lope, melee: swipe, hide: lurk}}

looks:
  face:
    collections:
      - [head_a, head_b, head_c]
      - {parts: [beard, scar], chance: 0.4}
  light: {parts: [shirt], looks: [face], collections: [[cap, bandana]]}
  medium: {parts: [vest], looks: [face], collections: [[helmet, beret]]}
  heavy: {parts: [heavy_vest, ammunition_belt], looks: [face]}
  armored: {parts: [plate_armor, visor]}
  shield: {extends: medium, parts: [vest, riot_shield]}
  villager: {looks: [face], collections: [[tunic, apron, coat], {parts: [straw_hat], chance: 0.5}]}
  brute: {parts: [hide], collections: [[claws, blades]]}

archetypes:
  rifleman:
    skills:
      [idle, patrol, alert, hunting, open_combat, cover, react, startle, dodge, suppress,
       squad_combat, formation, grenade, grenade_avoidance, revive, resupply, clear_room,
       hold_room, wary_entry, firefight]
    grenades: [frag, smoke]
    weapon_skill: assault_rifle
    damage_receiver_class: light-class
  # The yardstick for tactics: the rifleman's body, senses and weapon, and none of its sense.
  charger:
    extends: rifleman
    skills: [idle, patrol, alert, hunting, charge]
    grenades: []
    skill_params: {hunting: {wary: false}}
  # The yardstick for teamwork: it takes cover and hunts, alone. Spawn it with `squad_size: 1`.
  loner: {extends: rifleman, skills: [idle, cover, open_combat, hunting]}
  light:
    {extends: rifleman, character_class: light, look: light, weapon_skill: light_rifle, grenades: [],
     skill_params: {cover: {fire_time: [4, 6], hide_time: [0.4, 0.8]}}}
  medium:
    {extends: rifleman, character_class: medium, look: medium, weapon_skill: medium_rifle,
     damage_receiver_class: medium-class}
  heavy:
    {skills: [idle, patrol, alert, hunting, open_combat, suppress], character_class: heavy,
     look: heavy, health: 300, weapon_skill: machine_gun, damage_receiver_class: heavy-class,
     suppression: {per_bullet: 0}}
  armored:
    {skills: [idle, patrol, alert, hunting, open_combat, melee, grenade_avoidance],
     character_class: armored, look: armored, weapon_skill: shotgun, combat_behavior: close_range,
     damage_receiver_class: armored-class, suppression: {per_bullet: 0.02},
     skill_params: {melee: {range: 2}}}
  shield:
    {skills: [idle, patrol, alert, hunting, open_combat], character_class: shield, look: shield,
     weapon_skill: pistol, combat_behavior: close_range, shield_angle: 120,
     suppression: {per_bullet: 0}}
  villager:
    {skills: [idle, patrol, startle, flee, grenade_avoidance], character_class: villager,
     look: villager, health: 50, hearing: {fears_neutrals: true}}
  brute:
    {skills: [idle, patrol, alert, hunting, melee, flee], character_class: brute, look: brute,
     health: 120, damage_receiver_class: medium-class, skill_params: {hunting: {wary: false}},
     suppression: {per_bullet: 0}}
  # Cheap and fallible. With a zone, it defends.
  drone:
    {skills: [idle, turtle, attack, defend], character_class: light, health: 60, weapon_skill: smg,
     thinks_per_second: 4, stunned_time: 1}
  dummy:
    skills: []
    weapon_skill: none
  player:
    health: 100
    regen_rate: 20
    regen_delay: 5
    strike: {windup_time: 0.15, damage: 60, player_damage: 50}
    weapons: [assault-rifle-b, pistol-semi-a]
    grenades: [frag, smoke]
