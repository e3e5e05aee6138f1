// How a round ended, in words: who won, and why.
import type { MatchInfo, Snapshot } from "@enfilade/proto";

import { Viewpoint, areFriends } from "../match/sides";
import { standingsFor } from "../match/standings";

/** A script gives its reason for ending a round in the caption of this name. */
const OUTCOME_CAPTION = "outcome";

export function verdictOf(info: MatchInfo, { winner, player }: Snapshot): string {
  if (!winner) return "A draw";
  const own = player?.character?.faction;
  if (!own) return `${winner} wins`;
  return areFriends(info, own, winner) ? "You won" : `You lost: ${winner} wins`;
}

export function finalScoreOf(info: MatchInfo, snapshot: Snapshot): string {
  const sides = standingsFor(new Viewpoint(info, snapshot));
  return `Final score: ${sides.map(({ faction, score }) => `${faction} ${score}`).join(", ")}`;
}

function modeReasonOf({ mode, scores, winner, events }: Snapshot): string {
  if (!mode) return "";
  const score = scores.find(({ faction }) => faction === winner)?.score ?? 0;
  if (mode.scoreLimit === 0 || score < mode.scoreLimit) {
    return mode.secondsLeft === 0 && mode.respawning ? "Time ran out" : "";
  }
  const reached = `${winner} was first to ${mode.scoreLimit}`;
  // With one life each, a point is a round, and the last deserves its reason.
  const last = events.flatMap(({ kind }) => (kind.case === "scored" ? [kind.value] : [])).at(-1);
  return last?.reason && !mode.respawning ? `${reached}: ${last.reason}` : reached;
}

export function reasonOf(snapshot: Snapshot): string {
  const { captions, scores, winner } = snapshot;
  const given = captions.find(({ name }) => name === OUTCOME_CAPTION);
  const reason = given?.text ?? modeReasonOf(snapshot);
  if (reason) return reason;
  const fallen = scores.filter(
    (one) => one.faction !== winner && one.alive === 0 && one.deaths > 0,
  );
  if (fallen.length === 0) return "";
  return `Nobody is left of ${fallen.map(({ faction }) => faction).join(" or ")}`;
}
