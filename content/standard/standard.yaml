# The standard content, which lies beneath every scenario. A scenario changes an entry by defining
# it again, or starts a new one from it with `extends`. What an entry leaves out has the preset that
# the .proto files give.

weapons:
  assault-rifle-b: {fire_rate: 10, magazine: 30}
  silenced-rifle-a: {extends: assault-rifle-b, sound_radius: 40}
  pistol-semi-a:
    {fire_rate: 5, automatic: false, range: 80, magazine: 12, reload_time: 1.4, reserve_rounds: 120,
     spread: 1.5, sound_radius: 200}
  shotgun-pump-a:
    {fire_rate: 1.2, automatic: false, range: 40, magazine: 6, reload_time: 3, reserve_rounds: 48,
     pellets: 8, spread: 9, aimed_spread_factor: 0.7, sound_radius: 300}

grenades:
  frag: {}
  smoke: {carried: 1, fuse_time: 1.5, blast_radius: 0, smoke_radius: 5, sound_radius: 15}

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

archetypes:
  rifleman:
    skills:
      [idle, patrol, alert, hunting, open_combat, cover, react, startle, dodge, suppress,
       squad_combat, formation, grenade, grenade_avoidance]
    grenades: [frag, smoke]
    weapon_skill: assault_rifle
    damage_receiver_class: light-class
  # The yardstick for tactics: the rifleman's body, senses and weapon, and none of its sense.
  charger:
    extends: rifleman
    skills: [idle, patrol, alert, hunting, charge]
    grenades: []
    skill_params: {hunting: {wary: false}}
  dummy:
    skills: []
    weapon_skill: none
  player:
    health: 100
    regen_rate: 20
    regen_delay: 5
    weapons: [assault-rifle-b, pistol-semi-a]
    grenades: [frag, smoke]
