// Which way a player looks when a new round, or half time, moves its living body to a base.
import type { PlayerState } from "@enfilade/proto";
import { Vector3 } from "three";

import type { Level } from "../level/level";
import { ORIGIN, distance, facingTowards, turnDegrees } from "../math";
import type { Prediction } from "./prediction";

/** A body that has moved less is still at the base that it was at. */
const ANOTHER_PLACE_METERS = 10;
const SAME_FACING_DEGREES = 0.5;

/**
 * The server turns the new body as its base faces, but an input that was already on its way may
 * have turned it back. The base's facing is then lost, and the middle of the level stands in for it.
 */
export function facingAfterMove(level: Level, before: Prediction, state: PlayerState): number {
  const { facing = 0, position = ORIGIN } = state.character ?? {};
  const sent = before.facingSentFor(state);
  const isTurnedBack =
    sent !== undefined && Math.abs(turnDegrees(sent, facing)) < SAME_FACING_DEGREES;
  if (!isTurnedBack || distance(before.body.at, position) < ANOTHER_PLACE_METERS) return facing;
  return facingTowards(position, level.arenaBounds.getCenter(new Vector3()));
}
