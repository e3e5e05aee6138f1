// Moves the player's body at once, and squares that with the server when its word arrives.
import { Action, Stance, type PlayerInput, type PlayerState } from "@enfilade/proto";

import { ORIGIN, distance, easeShare, lerpPoint, type Point } from "../math";
import { moveBody, type Body, type MovementRules } from "./movement";
import { StandIns } from "./stand_ins";

const MOST_PENDING_INPUTS = 128;
const CORRECTION_SECONDS = 0.1;
/** A larger correction is a respawn or a teleport, and is shown at once. */
const SNAP_METERS = 2;
const ON_LINK = [Action.VAULT, Action.JUMP, Action.DROP, Action.CLIMB, Action.LADDER];

export function bodyOf(state: PlayerState): Body {
  const { x, y, z } = state.character?.position ?? ORIGIN;
  return {
    at: { x, y, z, polygon: state.polygon },
    crouching: state.character?.stance === Stance.CROUCHING,
    rollTimer: state.rollTimer,
    rollDirection: state.rollDirection ?? ORIGIN,
  };
}

export class Prediction {
  body: Body;

  private previous: Point;
  private pending: PlayerInput[] = [];
  /** That of the last input that the server has applied. */
  private appliedFacing: number | undefined;
  /** False while it is dead or on a link, when inputs do not move it. */
  private walking = true;
  /** From the predicted body to where it is shown. It dies away. */
  private error = ORIGIN;
  private readonly standIns = new StandIns();

  constructor(
    readonly rules: MovementRules,
    state: PlayerState,
  ) {
    this.body = bodyOf(state);
    this.previous = this.body.at;
  }

  apply(input: PlayerInput): void {
    this.pending.push(input);
    if (this.pending.length > MOST_PENDING_INPUTS) this.pending.shift();
    this.previous = this.body.at;
    if (this.walking) this.body = moveBody(this.rules, this.body, input);
  }

  /** The facing of the last input that went into this state. */
  facingSentFor({ lastInput }: PlayerState): number | undefined {
    return (
      this.pending.find(({ sequence }) => sequence === lastInput)?.facing ?? this.appliedFacing
    );
  }

  /** Starts again from the server's state at a tick, with the inputs that it has yet to apply. */
  reconcile(state: PlayerState, tick: number): void {
    this.appliedFacing = this.facingSentFor(state);
    this.pending = this.pending.filter(({ sequence }) => sequence > state.lastInput);
    this.walking =
      (state.character?.health ?? 0) > 0 &&
      !ON_LINK.includes(state.character?.action ?? Action.IDLE);
    const before = this.body.at;
    const { pending, rules } = this;
    const covered = this.standIns.count(tick, state.lastInput, pending.length, rules.tickRate);
    // The server never repeats a roll, so an input with one is always replayed.
    const replayed = this.walking ? pending.filter(({ roll }, i) => roll || i >= covered) : [];
    this.body = replayed.reduce((body, input) => moveBody(rules, body, input), bodyOf(state));
    const after = this.body.at;
    this.previous = shifted(this.previous, before, after);
    this.error =
      distance(before, after) > SNAP_METERS ? ORIGIN : shifted(this.error, after, before);
  }

  /** Where to draw the feet, `share` of the way through the present tick. */
  shownPosition(seconds: number, share: number): Point {
    this.error = lerpPoint(this.error, ORIGIN, easeShare(seconds, CORRECTION_SECONDS));
    return shifted(lerpPoint(this.previous, this.body.at, share), ORIGIN, this.error);
  }
}

/** Moves a point as far as `to` lies from `from`. */
function shifted(point: Point, from: Point, to: Point): Point {
  return { x: point.x + to.x - from.x, y: point.y + to.y - from.y, z: point.z + to.z - from.z };
}
