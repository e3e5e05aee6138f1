// What a squad may do under a leader of one archetype. skill_definitions.proto explains each.
#pragma once

#include "core/mind/soldier/skill_settings.h"

namespace enfilade {

struct SquadTactics {
  explicit SquadTactics(const SkillNumbers& numbers)
      : combat(numbers, "squad_combat"),
        formation(numbers, "formation"),
        pull_back(numbers, "pull_back"),
        clear_room(numbers, "clear_room"),
        wary_entry(numbers, "wary_entry"),
        firefight(numbers, "firefight") {}

  SkillSettings combat;
  SkillSettings formation;
  SkillSettings pull_back;
  SkillSettings clear_room;
  SkillSettings wary_entry;
  SkillSettings firefight;

  bool bounding_overwatch = combat.Flag("bounding_overwatch");
  float bound_meters = combat.Number("bound_length");
  float assault_meters = combat.Number("assault_range");
  bool fix_and_flank = combat.Flag("fix_and_flank");
  float flank_after_seconds = combat.Number("flank_after");
  float flank_meters = combat.Number("flank_range");
  float pull_back_odds = combat.Number("pull_back_odds");
  float pull_back_meters = combat.Number("pull_back_distance");
  bool split_search = combat.Flag("split_search");
  float bound_exposure_seconds = combat.Number("bound_exposure");
  float retry_seconds = combat.Number("retry_time");
  float between_retreats_seconds = combat.Number("pull_back_interval");
  float farthest_flank_meters = combat.Number("flank_max_range");
  float settle_seconds = combat.Number("settle_time");
  float stalled_seconds = combat.Number("stall_time");
  float longest_flank_seconds = combat.Number("flank_time");
  float flank_exposure_meters = combat.Number("flank_exposure");
  float flank_rest_seconds = combat.Number("flank_rest_time");
  float advance_odds = combat.Number("advance_odds");
  float flank_odds = combat.Number("flank_odds");
  float spacing_meters = formation.Number("spacing");
  bool holds_zone = formation.Flag("hold_zone");
  float rally_meters = pull_back.Number("hold_radius");
  bool clears_rooms = combat.Flag("clear_rooms");
  float drill_meters = clear_room.Number("start_range");
  float largest_room_area = clear_room.Number("largest_room");
  float clear_seconds = clear_room.Number("clear_time");
  float revisit_seconds = clear_room.Number("revisit_time");
  float second_way_meters = clear_room.Number("second_way_range");
  float firefight_seconds = clear_room.Number("fight_time");
  float fade_seconds = wary_entry.Number("fade_time");
  float contact_seconds = firefight.Number("contact_time");
  float upper_hand_odds = firefight.Number("upper_hand_odds");
  float volley_pause_seconds = firefight.Number("volley_pause");
  float volley_seconds = firefight.Number("volley_time");
  bool covering_fire = firefight.Flag("covering_fire");
  float pin_seconds = firefight.Number("pin_time");
  float press_after_seconds = firefight.Number("press_after");
  float patience_seconds = firefight.Number("patience");
  float ground_weight = firefight.Number("ground_weight");
  bool envelops = firefight.Flag("envelop");
  float least_flank_gain = firefight.Number("least_flank_gain");
  float flank_free_shots = firefight.Number("flank_free_shots");
  float flank_drawn_shots = firefight.Number("flank_drawn_shots");
  float flank_time_cost = firefight.Number("flank_time_cost");
  float news_half_life_seconds = firefight.Number("news_half_life");
};

}  // namespace enfilade
