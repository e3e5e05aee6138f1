// How a round ended, in words: who won, and why.
import type { MatchInfo, Snapshot } from "@enfilade/proto";

import { areFriends } from "../match/sides";

/** A script gives its reason for ending a round in the caption of this name. */
const OUTCOME_CAPTION = "outcome";

export function verdictOf(info: MatchInfo, { winner, player }: Snapshot): string {
  if (!winner) return "A draw";
  const own = player?.character?.faction;
  if (!own) return `${winner} wins`;
  return areFriends(info, own, winner) ? "You won" : `You lost: ${winner} wins`;
}

export function reasonOf({ captions, scores, winner }: Snapshot): string {
  const given = captions.find(({ name }) => name === OUTCOME_CAPTION);
  if (given) return given.text;
  const fallen = scores.filter(
    (one) => one.faction !== winner && one.alive === 0 && one.deaths > 0,
  );
  if (fallen.length === 0) return "";
  return `Nobody is left of ${fallen.map(({ faction }) => faction).join(" or ")}`;
}
