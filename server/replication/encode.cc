#include "server/replication/encode.h"

#include <algorithm>

#include "server/replication/grenade_messages.h"
#include "server/replication/item_messages.h"
#include "server/replication/points.h"

namespace enfilade {
namespace {

using Compact = v1::CompactCharacters;

// Bounds on encoded sizes, apart from the text of names.
constexpr size_t kPlainRowBytes = 160;
constexpr size_t kBeliefBytes = 80;
constexpr size_t kNumberBytes = 5;

void WriteNumbers(const Row& row, v1::Character& out) {
  out.set_id(row.id);
  out.set_archetype_index(row[Compact::COLUMN_ARCHETYPE]);
  out.set_is_player(row[Compact::COLUMN_IS_PLAYER] != 0);
  WritePoint(row.position, *out.mutable_position());
  WritePoint(row.velocity, *out.mutable_velocity());
  out.set_facing(row.facing_degrees);
  out.set_pitch(row.pitch_degrees);
  out.set_stance(static_cast<v1::Stance>(row[Compact::COLUMN_STANCE]));
  out.set_health(row[Compact::COLUMN_HEALTH]);
  out.set_action(static_cast<v1::Action>(row[Compact::COLUMN_ACTION]));
  out.set_action_tick(row[Compact::COLUMN_ACTION_TICK]);
}

void WriteText(const v1::MatchInfo& info, const Audience& audience, const Row& row,
               v1::Character& out) {
  out.set_name(row.name);
  out.set_faction(info.factions(row.faction()).name());
  out.set_archetype(info.archetypes(row[Compact::COLUMN_ARCHETYPE]).name());
  out.set_animation(info.animations(row[Compact::COLUMN_ANIMATION]));
  for (const uint32_t part : row.parts) out.add_parts(info.parts(part));
  if (const int weapon = row[Compact::COLUMN_WEAPON]; weapon > 0) {
    out.set_weapon(info.weapons(weapon - 1).name());
  }
  if (const int skill = row[Compact::COLUMN_SKILL]; skill > 0 && audience.sees_minds()) {
    out.set_skill(info.skills(skill - 1));
  }
}

// Its names are a tenth of a snapshot's bytes, so it is left out if it is as `before`.
void WriteKit(const v1::MatchInfo& info, const FramePlayer& player, const FramePlayer* before,
              v1::PlayerState& out) {
  const PlayerView& view = player.view;
  const auto are_same = [](const AmmunitionView& a, const AmmunitionView& b) {
    return a.weapon == b.weapon && a.loaded == b.loaded && a.reserve == b.reserve;
  };
  if (before != nullptr) {
    out.set_same_ammunition(std::ranges::equal(view.ammunition, before->view.ammunition, are_same));
    out.set_same_grenades(view.grenades == before->view.grenades &&
                          player.grenade_kinds == before->grenade_kinds);
  }
  for (size_t slot = 0; slot < view.ammunition.size() && !out.same_ammunition(); ++slot) {
    v1::Ammunition& ammunition = *out.add_ammunition();
    ammunition.set_weapon(info.weapons(view.ammunition[slot].weapon).name());
    ammunition.set_loaded(view.ammunition[slot].loaded);
    ammunition.set_reserve(view.ammunition[slot].reserve);
  }
  for (size_t slot = 0; slot < view.grenades.size() && !out.same_grenades(); ++slot) {
    v1::GrenadeStock& stock = *out.add_grenades();
    stock.set_grenade(info.grenades(player.grenade_kinds[slot]).name());
    stock.set_count(view.grenades[slot]);
  }
}

void WritePlayer(const v1::MatchInfo& info, const FramePlayer& player, v1::PlayerState& out) {
  const PlayerView& view = player.view;
  WriteNumbers(player.row, *out.mutable_character());
  out.set_last_input(view.last_input);
  out.set_polygon(view.polygon);
  out.set_weapon_slot(view.weapon_slot);
  WritePoint(Lift(view.roll_direction), *out.mutable_roll_direction());
  out.set_roll_timer(view.roll_timer);
  if (view.respawn_tick) out.set_respawn_tick(*view.respawn_tick);
  if (view.bleed_out_tick) out.set_bleed_out_tick(*view.bleed_out_tick);
  if (const int next = static_cast<int>(player.next_archetype);
      next != player.row[Compact::COLUMN_ARCHETYPE])
    out.set_next_archetype(info.archetypes(next).name());
  if (view.lives) out.set_lives(*view.lives);
  out.set_bloom(view.bloom_degrees);
  out.set_switching(view.ticks_to_drawn / static_cast<float>(info.tick_rate()));
}

void WriteBelief(const v1::MatchInfo& info, const BeliefView& belief, SnapshotParts& parts) {
  const std::string& faction = info.factions(belief.faction).name();
  v1::FactionBelief& out = *parts.WithRoomFor(kBeliefBytes + faction.size()).add_beliefs();
  out.set_track(belief.track);
  out.set_faction(faction);
  WritePoint(belief.position, *out.mutable_position());
  out.set_facing(belief.facing_degrees);
  out.set_stance(static_cast<v1::Stance>(static_cast<int>(belief.stance) + 1));
  out.set_uncertainty(belief.uncertainty_meters);
  out.set_age(belief.age_seconds);
  out.set_visible(belief.visible);
}

void WriteScores(const v1::MatchInfo& info, const Audience& audience, const TickFrame& frame,
                 v1::Snapshot& snapshot) {
  const bool of_one_faction = audience.kind == Audience::Kind::kFaction;
  const FactionSet fogged =
      audience.kind == Audience::Kind::kPlayer ? frame.players.at(audience.seat).fogged : 0;
  for (size_t faction = 0; faction < frame.scores.size(); ++faction) {
    const bool is_unwatched = of_one_faction && faction != audience.faction;
    if (is_unwatched && !frame.has_mode()) continue;
    const ScoreView& score = frame.scores[faction];
    v1::Score& out = *snapshot.add_scores();
    out.set_faction(info.factions(faction).name());
    out.set_score(score.points);
    out.set_deaths(score.deaths);
    // A faction does not always see what its bullets did, but a mode's scoreboard tells it.
    if (!of_one_faction || frame.has_mode()) out.set_kills(score.kills);
    if (is_unwatched) continue;
    out.set_alive(score.alive);
    if (!Contains(fogged, faction)) out.set_shots(score.shots);
    // Under fog, hits would reveal hidden enemies.
    if (!of_one_faction && fogged == 0) out.set_hits(score.hits);
  }
}

// Leaves out what the client has from its baseline, and says so.
void WriteMode(const ModeFields& now, const ModeFields& baseline, SnapshotParts& parts) {
  const auto write_unless_same = [&](const auto& field, const auto& old) {
    if (field == nullptr) return false;
    if (old != nullptr && old->hash == field->hash) return true;
    parts.WithRoomFor(field->bytes).MergeFrom(field->holder);
    return false;
  };
  const bool same_mode = write_unless_same(now.status, baseline.status);
  const bool same_objectives = write_unless_same(now.objectives, baseline.objectives);
  const bool same_scoreboard = write_unless_same(now.scoreboard, baseline.scoreboard);
  parts.first().set_same_mode(same_mode);
  parts.first().set_same_objectives(same_objectives);
  parts.first().set_same_scoreboard(same_scoreboard);
}

void WritePlainCharacters(const v1::MatchInfo& info, const Scene& scene, SnapshotParts& parts) {
  constexpr size_t kNameBytes = 66;
  constexpr size_t kNamesInRow = 4;  // Of its faction, archetype, weapon and animation.
  const Interest* interest = scene.interest;
  for (const Row& row : scene.frame.rows) {
    if (interest != nullptr ? !interest->Has(row.id, row.slot) : !IsWatched(scene.audience, row))
      continue;
    if (interest != nullptr && interest->IsHeld(row.slot)) {
      parts.WithRoomFor(kNumberBytes).add_held_ids(row.id);
    } else {
      v1::Snapshot& part = parts.WithRoomFor(
          kPlainRowBytes + kNameBytes * (kNamesInRow + row.parts.size()) + row.name.size());
      v1::Character& out = *part.add_characters();
      WriteNumbers(row, out);
      WriteText(info, scene.audience, row, out);
    }
  }
}

const std::vector<uint32_t>& BlockersShownTo(const Audience& audience, const TickFrame& frame) {
  if (audience.kind == Audience::Kind::kPlayer)
    return frame.BlockersKnownTo(frame.players.at(audience.seat).row.faction());
  return audience.kind == Audience::Kind::kFaction ? frame.believed_blockers.at(audience.faction)
                                                   : frame.standing_blockers;
}

// What both encodings share: the score, the player's own state and beliefs.
void WriteStandings(const v1::MatchInfo& info, const Audience& audience, const TickFrame& frame,
                    SnapshotParts& parts) {
  v1::Snapshot& first = parts.first();
  first.set_server_time(frame.unix_seconds);
  first.set_seed(frame.seed);
  first.set_jumps(frame.jumps);
  first.set_ended(frame.ended);
  first.set_winner(frame.winner);
  first.set_players_awaited(frame.players_awaited);
  if (frame.start_tick) first.set_start_tick(*frame.start_tick);
  for (const Caption& caption : frame.captions) {
    v1::Caption& out = *first.add_captions();
    out.set_name(caption.name);
    out.set_text(caption.text);
  }
  WriteScores(info, audience, frame, first);
  const std::vector<uint32_t>& standing = BlockersShownTo(audience, frame);
  first.mutable_standing_blockers()->Add(standing.begin(), standing.end());
  if (audience.kind == Audience::Kind::kPlayer) {
    WritePlayer(info, frame.players.at(audience.seat), *first.mutable_player());
  }
  if (audience.kind == Audience::Kind::kFaction) {
    for (const BeliefView& belief : frame.beliefs.at(audience.faction)) {
      WriteBelief(info, belief, parts);
    }
  }
}

void WriteOwnText(const v1::MatchInfo& info, const Scene& scene, SnapshotParts& parts) {
  WriteText(info, scene.audience, scene.player->row,
            *parts.first().mutable_player()->mutable_character());
}

}  // namespace

ModeFields ModeShownIn(const Scene& scene) {
  const Audience& audience = scene.audience;
  const TickFrame& frame = scene.frame;
  const auto known_to = [&](FactionId side) {
    return frame.side_modes.contains(side) ? frame.side_modes.at(side) : ModeFields();
  };
  if (audience.kind == Audience::Kind::kFaction) return known_to(audience.faction);
  if (scene.player == nullptr) return frame.mode;
  ModeFields fields = known_to(scene.player->row.faction());
  if (!scene.player->under_fog) fields.objectives = frame.mode.objectives;
  return fields;
}

void WritePlain(const v1::MatchInfo& info, const Scene& scene, SnapshotParts& parts) {
  WriteStandings(info, scene.audience, scene.frame, parts);
  if (scene.player != nullptr) {
    WriteKit(info, *scene.player, nullptr, *parts.first().mutable_player());
    WriteOwnText(info, scene, parts);
  }
  WriteMode(ModeShownIn(scene), {}, parts);
  WritePlainCharacters(info, scene, parts);
  WriteGrenadesAndSmoke(info, scene.audience, scene.frame, parts);
  WriteItems(info, scene.audience, scene.frame, parts);
}

void WriteCompact(const v1::MatchInfo& info, const Scene& scene, const Baseline& baseline,
                  SnapshotParts& parts) {
  WriteStandings(info, scene.audience, scene.frame, parts);
  if (const FramePlayer* player = scene.player) {
    WriteKit(info, *player, baseline.player, *parts.first().mutable_player());
    if (!scene.interest->Has(player->row.id, player->row.slot)) WriteOwnText(info, scene, parts);
  }
  WriteMode(ModeShownIn(scene), baseline.mode, parts);
  PackGrenadesAndSmoke(scene.audience, scene.frame, parts);
  PackItems(scene.audience, scene.frame, parts);
}

}  // namespace enfilade
