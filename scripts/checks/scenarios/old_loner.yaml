# A loner with the tuning of the first release written out, so that no change of a preset reaches it.
# Its body, senses and weapon are the rifleman's.
archetypes:
  old_loner:
    extends: rifleman
    skills: [idle, cover, open_combat, hunting]
    combat_behavior: released
    targeting: released
    skill_priorities:
      idle: {band: ambient, urge: 0.1}
      advance: {band: ambient, urge: 0.8}
      hunting: {band: search, urge: 0.7, hold_time: 0.5, linger_time: 1}
      open_combat: {band: combat, urge: 0.5, linger_time: 1}
      cover: {band: combat, urge: 0.75, linger_time: 1.5}
    habits:
      {skill_margin: 0.02, skill_return_time: 2, on_edge_time: 10, look_around_speed: 90,
       glance_time: 0.7, combat_glance_interval: 3, sound_glance_interval: 6, near_sound_range: 15,
       reload_lull: 1.5, lane_patience: 1, lane_clearance: 1.7}
    skill_params:
      idle:
        {look_time: [3, 6], look_angle: 60, preoccupied: false}
      advance:
        {watchful: true, search_radius: 15, search_growth: 1.5, support_radius: 40,
         approach_spread: 0.4, halt_time: 4, stale_time: 120}
      hunting:
        {search_time: 12, search_radius: 25, wary: true, predict: true, least_speed: 3,
         lead_time: 1, listen_time: 2.5, new_lead_distance: 6, predict_range: 25}
      open_combat:
        {blind_fire_time: 1.5, walking_fire_range: 40}
      cover:
        {hide_time: [0.8, 1.6], fire_time: [2.5, 4], wait_time: 5, stand_and_fight_range: 10,
         blind_fire_time: 3, seeking_urge: 0.3, reload_below: 0.33, first_hide_time: 0.2,
         least_fire_time: 1.5, vanished_fire_time: 1}

combat_behaviors:
  released:
    {dist_target_attract: 15, dist_enemy_repel: 5, dist_friend_repel: 2,
     target_visibility_weight: 5, cover_weight: 10, cover_move_range: 15,
     cover_target_exclude_radius: 8, cover_sticky_factor: 1, flank_target_front: 0,
     flank_target_side: 0, flank_target_rear: 0, open_move_range: 10, range_weight: 16,
     enemy_distance_weight: 12, spacing_weight: 3, nearness_weight: 3, turning_back_weight: 6,
     route_safety_weight: 5, partial_cover_weight: 1.5, other_threats_weight: 2, lane_weight: 3,
     dead_friend_weight: 1.5, exposure_weight: -1, overlook_weight: 2, choke_weight: -3,
     opening_weight: 0, switch_margin: 1, risk_cost: 0.6, threat_movement: 1, lane_crossing_cost: 3,
     hold_time: 4, press_after: 20, risk_mode: table, pinned_weight: 6, crossfire_weight: 2,
     grenade_weight: -40, firing_point_weight: 30, choice_interval: 1, closing_time: 3,
     pressing_range_factor: 3, pressing_caution_factor: 0.25, dead_friend_range: 4}

targeting_params:
  released:
    {target_eval_rate: 1, min_distance: 0, max_distance: 200, distance_weight: 50,
     visibility_weight: 10, sticky_factor: 10, player_weight: 10, last_shot_me_weight: 20,
     targeting_me_weight: 0, close_range_bonus: 0, close_range_distance: 11,
     relative_distance_weight: 10, relative_search_radius: 100, relative_dog_pile_weight: -1,
     vuln_weight_standing: 20, vuln_weight_run: 10, vuln_weight_aim_move: 20, vuln_weight_roll: 0,
     preferred_target_weight: 100, stale_time: 2, vuln_weight_cover: 0, vuln_weight_peek: 0,
     vuln_weight_blind_fire_cover: 0, in_melee_bonus: 0}
