// Dead reckoning. The server may hold a player's row of someone for a while, so that it stays as
// it was. This guesses where that character has got to, and eases away the error afterwards.
import { ORIGIN, distance, easeShare, lerpPoint, turnDegrees, type Point } from "../math";
import type { Row } from "../net/row";
import type { Frame } from "../net/snapshot_reader";

/** Where to draw a character at one tick. A row that is never held is its own place. */
export interface Place extends Point {
  readonly facing: number;
  readonly velocityX: number;
  readonly velocityZ: number;
}

interface Track extends Place {
  readonly row: Row;
  /** How long the row has had this position. */
  readonly heldSeconds: number;
  /** From where the row leads to where it is drawn. It dies away, and so does `turn`. */
  readonly error: Point;
  readonly turn: number;
}

/** After this a guess is worth no more than the row, and the character waits where it is. */
const LONGEST_GUESS_SECONDS = 1;
const CORRECTION_SECONDS = 0.15;
/** A larger error is a teleport, or someone long out of sight, and is put right at once. */
const LONGEST_EASED_METERS = 6;

export class Reckoning {
  private tracks: readonly Track[] = [];

  clear(): void {
    this.tracks = [];
  }

  /** Gives a place for each row of a frame that is `seconds` of the match after the last. */
  follow({ rows, snapshot }: Frame, seconds: number): readonly Place[] {
    const spawns = snapshot.events.filter(({ kind }) => kind.case === "spawned");
    const spawned = new Set(spawns.map(({ actor }) => actor));
    const before = this.tracks;
    let index = 0;
    this.tracks = rows.map((row) => {
      while ((before[index]?.row.id ?? Infinity) < row.id) index++;
      const old = before[index];
      const goesOn = old?.row.id === row.id && !spawned.has(row.name);
      return goesOn ? advanced(old, row, seconds) : trackOf(row, 0, ORIGIN, 0);
    });
    return this.tracks;
  }
}

function advanced(old: Track, row: Row, seconds: number): Track {
  const isHeld = row.x === old.row.x && row.y === old.row.y && row.z === old.row.z;
  let { error, turn } = old;
  if (!isHeld && old.heldSeconds > 0) {
    // It goes on from where it was drawn, at its new velocity.
    error = {
      x: old.x + row.velocityX * seconds - row.x,
      y: old.y - row.y,
      z: old.z + row.velocityZ * seconds - row.z,
    };
    turn = turnDegrees(row.facing, old.facing);
    if (distance(error, ORIGIN) > LONGEST_EASED_METERS) return trackOf(row, 0, ORIGIN, 0);
  }
  const share = easeShare(seconds, CORRECTION_SECONDS);
  const heldSeconds = isHeld ? old.heldSeconds + seconds : 0;
  return trackOf(row, heldSeconds, lerpPoint(error, ORIGIN, share), turn * (1 - share));
}

/** The guess keeps its height: one tick's step up a kerb would otherwise become a flight. */
function trackOf(row: Row, heldSeconds: number, error: Point, turn: number): Track {
  const guessSeconds = Math.min(heldSeconds, LONGEST_GUESS_SECONDS);
  const waits = heldSeconds >= LONGEST_GUESS_SECONDS;
  return {
    row,
    heldSeconds,
    error,
    turn,
    x: row.x + row.velocityX * guessSeconds + error.x,
    y: row.y + error.y,
    z: row.z + row.velocityZ * guessSeconds + error.z,
    facing: row.facing + turn,
    velocityX: waits ? 0 : row.velocityX,
    velocityZ: waits ? 0 : row.velocityZ,
  };
}
