// The last few frames, and the moment between them that is on the screen.
import { clamp, distance, lerp, turnDegrees } from "../math";
import type { Row } from "../net/row";
import type { Frame } from "../net/snapshot_reader";
import { Reckoning, type Place } from "./reckoning";
import { TickClock } from "./tick_clock";

/** A character as it is drawn: between two rows. */
export interface Soldier {
  readonly row: Row;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly facing: number;
  readonly pitch: number;
  /** From 0, standing, to 1. */
  readonly crouch: number;
}

interface PlacedFrame extends Frame {
  /** One for each row. */
  readonly places: readonly Place[];
}

const MOST_FRAMES = 64;
/** Farther than anyone runs in a tick: a respawn or a teleport, which must not be drawn as a dash. */
const LEAP_METERS_PER_TICK = 2;

export class Timeline {
  private readonly clock = new TickClock();
  private readonly reckoning = new Reckoning();
  private frames: PlacedFrame[] = [];

  /** The fractional tick on the screen. */
  get shownTick(): number {
    return this.clock.shownTick;
  }

  get latest(): Frame | undefined {
    return this.frames.at(-1);
  }

  /** The frame that the screen is gliding towards. */
  get coming(): Frame | undefined {
    return this.frames[1] ?? this.frames[0];
  }

  /** Since the round's last tick. Animations go on through it, so that the last to die falls. */
  get overtimeSeconds(): number {
    return this.latest?.snapshot.ended ? Math.min(this.clock.secondsSinceSnapshot, 1) : 0;
  }

  /** Forgets the frames. Those to come are of a match with this many ticks in a second. */
  restart(tickRate: number): void {
    this.frames = [];
    this.clock.restart(tickRate);
    this.reckoning.clear();
  }

  add(frame: Frame): void {
    const { snapshot, rows } = frame;
    const seconds = (snapshot.tick - (this.latest?.snapshot.tick ?? 0)) / this.clock.tickRate;
    // Only a player's rows are ever held.
    const places = snapshot.player ? this.reckoning.follow(frame, seconds) : rows;
    this.clock.add(snapshot);
    this.frames.push({ snapshot, rows, places });
    if (this.frames.length > MOST_FRAMES) this.frames.shift();
  }

  advance(seconds: number): void {
    this.clock.advance(seconds);
    while ((this.frames[1]?.snapshot.tick ?? Infinity) <= this.shownTick) this.frames.shift();
  }

  soldiers(): Soldier[] {
    const [before, after = before] = this.frames;
    if (!before || !after) return [];
    const ticks = Math.max(after.snapshot.tick - before.snapshot.tick, 1);
    const share = clamp((this.shownTick - before.snapshot.tick) / ticks, 0, 1);
    const secondsBeyond = Math.max(this.shownTick - after.snapshot.tick, 0) / this.clock.tickRate;
    let index = 0;
    return after.rows.map((row, place) => {
      while ((before.rows[index]?.id ?? Infinity) < row.id) index++;
      const to = after.places[place] ?? row;
      const oldRow = before.rows[index] ?? row;
      const oldPlace = before.places[index] ?? to;
      const glides = oldRow.id === row.id && distance(oldPlace, to) < LEAP_METERS_PER_TICK * ticks;
      const old = glides ? oldRow : row;
      const from = glides ? oldPlace : to;
      return {
        row,
        x: lerp(from.x, to.x, share) + to.velocityX * secondsBeyond,
        y: lerp(from.y, to.y, share),
        z: lerp(from.z, to.z, share) + to.velocityZ * secondsBeyond,
        facing: from.facing + turnDegrees(from.facing, to.facing) * share,
        pitch: lerp(old.pitch, row.pitch, share),
        crouch: lerp(Number(old.crouching), Number(row.crouching), share),
      };
    });
  }
}
