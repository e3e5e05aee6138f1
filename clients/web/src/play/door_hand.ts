// The door that a player's `use` would work, by the server's rule, and the locks that it finds by trying.
import type { PlayerInput } from "@enfilade/proto";

import type { Level } from "../level/level";
import { Slice } from "../level/slice";
import { isShut, type Door, type Doors } from "../match/doors";
import { ORIGIN, facingTowards, inFrameOf, raised, turnDegrees, type Point } from "../math";

/** A little under the server's 1.6 m, so that a door which is offered is never out of reach. */
const REACH_METERS = 1.55;
/** Likewise under its 90. */
const WIDEST_DEGREES = 85;
const HAND_METERS = 1.25;

function metersTo({ info }: Door, hand: Point): number {
  const { at = ORIGIN, size = ORIGIN, facing } = info;
  const { x, y, z } = inFrameOf(raised(at, size.y / 2), facing, hand);
  const beyond = (offset: number, span: number) => Math.max(Math.abs(offset) - span / 2, 0);
  return Math.hypot(beyond(x, size.x), beyond(y, size.y), beyond(z, size.z));
}

export class DoorHand {
  /** The walls at the height of each door's middle, as seen from there. */
  private readonly walls = new WeakMap<Door, Slice>();
  private wasUsing = false;
  private attempt: { door: Door; sequence: number } | undefined;

  constructor(private readonly doors: Doors) {}

  doorAhead(level: Level, feet: Point, facing: number): Door | undefined {
    const hand = raised(feet, HAND_METERS);
    return this.doors.all
      .filter(
        (door) => metersTo(door, hand) <= REACH_METERS && this.faces(level, door, feet, facing),
      )
      .sort((a, b) => metersTo(a, hand) - metersTo(b, hand))[0];
  }

  /** Takes each input, with where the body is as it is sent. */
  noteInput(level: Level, feet: Point, { use, facing, sequence }: PlayerInput): void {
    const door = use && !this.wasUsing ? this.doorAhead(level, feet, facing) : undefined;
    this.wasUsing = use;
    if (door) this.attempt = isShut(door) ? { door, sequence } : undefined;
  }

  /** A door that is still shut once the server has applied the press is locked. */
  noteApplied(lastInput: number): void {
    if (this.attempt && !isShut(this.attempt.door)) this.forget();
    if (!this.attempt || lastInput < this.attempt.sequence) return;
    this.doors.noteLock(this.attempt.door, true);
    this.attempt = undefined;
  }

  forget(): void {
    this.attempt = undefined;
  }

  private faces(level: Level, door: Door, feet: Point, facing: number): boolean {
    const { at = ORIGIN, size = ORIGIN } = door.info;
    if (Math.abs(turnDegrees(facing, facingTowards(feet, at))) > WIDEST_DEGREES) return false;
    const walls = this.walls.get(door) ?? new Slice(level, raised(at, size.y / 2));
    this.walls.set(door, walls);
    const meters = Math.hypot(feet.x - at.x, feet.z - at.z);
    return walls.reach(facingTowards(at, feet), meters) >= meters;
  }
}
