// The last few frames, and the moment between them that is on the screen.
import { clamp, distance, easeShare, lerp, turnDegrees } from "../math";
import type { Row } from "../net/row";
import type { Frame } from "../net/snapshot_reader";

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

const MOST_FRAMES = 64;
/** A longer gap between frames says nothing of the pace. */
const PAUSE_SECONDS = 0.4;
/** Farther than anyone runs in a tick: a respawn or a teleport, which must not be drawn as a dash. */
const LEAP_METERS_PER_TICK = 2;

export class Timeline {
  /** The fractional tick on the screen. */
  shownTick = 0;

  private frames: Frame[] = [];
  private smoothedTick = 0;
  private secondsPerTick = 1 / 30;
  private secondsSinceFrame = 0;

  get latest(): Frame | undefined {
    return this.frames.at(-1);
  }

  /** The frame that the screen is gliding towards. */
  get coming(): Frame | undefined {
    return this.frames[1] ?? this.frames[0];
  }

  /** Since the round's last tick. Animations go on through it, so that the last to die falls. */
  get overtimeSeconds(): number {
    return this.latest?.snapshot.ended ? Math.min(this.secondsSinceFrame, 1) : 0;
  }

  clear(): void {
    this.frames = [];
  }

  add(frame: Frame): void {
    const { tick } = frame.snapshot;
    const last = this.latest?.snapshot;
    if (!last) {
      this.shownTick = this.smoothedTick = tick;
    } else if (this.secondsSinceFrame < PAUSE_SECONDS) {
      const observed = this.secondsSinceFrame / Math.max(tick - last.tick, 1);
      this.secondsPerTick = lerp(this.secondsPerTick, observed, 0.1);
    }
    this.secondsSinceFrame = 0;
    this.frames.push(frame);
    if (this.frames.length > MOST_FRAMES) this.frames.shift();
  }

  /**
   * Two low-pass filters in a row turn the staircase of arriving ticks into a steady glide, about
   * three ticks behind. So there is no clock to agree on: pauses, steps and speeds all just work.
   */
  advance(seconds: number): void {
    const latestTick = this.latest?.snapshot.tick ?? 0;
    const share = easeShare(seconds, Math.max(1.5 * this.secondsPerTick, 0.03));
    this.secondsSinceFrame += seconds;
    this.smoothedTick = lerp(this.smoothedTick, latestTick, share);
    this.shownTick = lerp(this.shownTick, this.smoothedTick, share);
    if (latestTick - this.shownTick < 1e-3) this.shownTick = latestTick;
    while ((this.frames[1]?.snapshot.tick ?? Infinity) <= this.shownTick) this.frames.shift();
  }

  soldiers(): Soldier[] {
    const [before, after = before] = this.frames;
    if (!before || !after) return [];
    const ticks = Math.max(after.snapshot.tick - before.snapshot.tick, 1);
    const share = clamp((this.shownTick - before.snapshot.tick) / ticks, 0, 1);
    let index = 0;
    return after.rows.map((row) => {
      while ((before.rows[index]?.id ?? Infinity) < row.id) index++;
      const old = before.rows[index];
      const glides = old?.id === row.id && distance(old, row) < LEAP_METERS_PER_TICK * ticks;
      return between(glides ? old : row, row, share);
    });
  }
}

function between(from: Row, to: Row, share: number): Soldier {
  return {
    row: to,
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
    z: lerp(from.z, to.z, share),
    facing: from.facing + turnDegrees(from.facing, to.facing) * share,
    pitch: lerp(from.pitch, to.pitch, share),
    crouch: lerp(Number(from.crouching), Number(to.crouching), share),
  };
}
