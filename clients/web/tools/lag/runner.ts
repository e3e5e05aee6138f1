// Stands in for a player's hands. It is restless, since a straight run is too easy to predict.
import { create } from "@bufbuild/protobuf";
import { PlayerInputSchema, type PlayerInput } from "@enfilade/proto";

import { ORIGIN, ahead, distance, facingTowards, type Point } from "../../src/math";

const MEAN_SECONDS_BETWEEN_CHANGES = 1;
const FASTEST_TURN_DEGREES_PER_SECOND = 60;
const SPRINTING_SHARE = 0.25;
const STANDING_SHARE = 0.1;
/** From the way that it looks, as the keys give: mostly forwards, and now and then to a side. */
const KEY_DEGREES = [0, 0, 0, 45, -45, 90, -90];
/** Beyond this it turns back, to stay among the crowd. */
const RANGE_METERS = 110;
/** With less than this, a wall has stopped it. */
const LEAST_METERS_PER_SECOND = 1;

export class Runner {
  private sequence = 0;
  private facing = 0;
  private turnRate = 0;
  private keyDegrees = 0;
  private sprints = false;
  private stands = true;
  private lastFeet = ORIGIN;

  constructor(private seed: number) {}

  /** The input for the next tick. */
  next(feet: Point, tickRate: number, shownTick: number): PlayerInput {
    const speed = distance(feet, this.lastFeet) * tickRate;
    this.lastFeet = feet;
    if (!this.stands && speed < LEAST_METERS_PER_SECOND) this.facing += 90;
    if (this.roll() * tickRate * MEAN_SECONDS_BETWEEN_CHANGES < 1) this.changeKeys(feet);
    this.facing = (this.facing + this.turnRate / tickRate) % 360;
    const move = ahead(ORIGIN, this.facing + this.keyDegrees, Number(!this.stands));
    return create(PlayerInputSchema, {
      sequence: ++this.sequence,
      shownTick,
      moveX: move.x,
      moveZ: move.z,
      facing: this.facing,
      sprint: this.sprints,
    });
  }

  private changeKeys(feet: Point): void {
    if (distance(feet, ORIGIN) > RANGE_METERS) this.facing = facingTowards(feet, ORIGIN);
    this.turnRate = (2 * this.roll() - 1) * FASTEST_TURN_DEGREES_PER_SECOND;
    this.keyDegrees = KEY_DEGREES[Math.floor(this.roll() * KEY_DEGREES.length)] ?? 0;
    this.sprints = this.roll() < SPRINTING_SHARE;
    this.stands = this.roll() < STANDING_SHARE;
  }

  /** From 0 to 1, by a linear congruential generator. */
  private roll(): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  }
}
