// Puts players' logs through the viewer's code again, and compares what it draws with the truth.
import type { Snapshot } from "@enfilade/proto";

import type { Soldier } from "../../src/match/timeline";
import { distance, type Point } from "../../src/math";
import { Client, type Ground } from "./client";
import type { Entry } from "./recording";
import type { Truth } from "./truth";

/** Joining, and the first snapshot with everyone in it, are left out. */
export const WARM_UP_SECONDS = 5;
/** Within this, the server gives an enemy in sight the first claim on its bytes. */
const NEAR_METERS = 40;
/** A smaller distance is rounding, or too little to see. */
const LEAST_SEEN_METERS = 0.01;
/** In a hitch, the shown tick moves at under 0.5 or over 1.5 times its proper pace. */
const HITCH_PACE_ERROR = 0.5;

class Samples {
  private readonly values: number[] = [];

  add(value: number): void {
    this.values.push(value);
  }

  toJSON(): object {
    const sorted = Float64Array.from(this.values).sort();
    const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
    return { count: sorted.length, median: at(0.5), p99: at(0.99), most: at(1) };
  }
}

/** Of the players who share one kind of network. As JSON, it is the tool's report. */
export class Tally {
  seconds = 0;
  bytes = 0;
  skipped = 0;
  hitches = 0;
  readonly age_seconds = new Samples();
  /** One for each snapshot in which the player lives on. */
  readonly correction_meters = new Samples();
  /** Only those that are large enough to see. */
  readonly seen_correction_meters = new Samples();
  /** One for each drawing: how long ago the server was at the tick that it shows. */
  readonly delay_seconds = new Samples();
  readonly near_enemies = { error_meters: new Samples(), jump_meters: new Samples() };
  readonly near_friends = { error_meters: new Samples(), jump_meters: new Samples() };
  readonly far = { error_meters: new Samples(), jump_meters: new Samples() };

  async add(log: readonly Entry[], ground: Ground, truth: Truth): Promise<void> {
    const client = new Client(ground);
    const { timeline } = client;
    const start = (log[0]?.at ?? 0) + WARM_UP_SECONDS;
    this.seconds += (log.at(-1)?.at ?? 0) - start;
    let last: Drawing | undefined;
    for (const entry of log) {
      if (entry.kind === "sent") {
        client.prediction?.apply(entry.input);
      } else if (entry.kind === "received") {
        const frame = client.receive(entry.message);
        if (!frame || entry.at < start) continue;
        this.bytes += entry.message.length;
        this.addSnapshot(frame.snapshot, entry.at, client.correctionMeters);
      } else {
        timeline.advance(entry.seconds);
        const drawing = { ...entry, tick: timeline.shownTick, soldiers: byId(timeline.soldiers()) };
        if (last && entry.at >= start) await this.addDrawing(client, last, drawing, truth);
        last = drawing;
      }
    }
  }

  private addSnapshot(snapshot: Snapshot, at: number, correctionMeters?: number): void {
    this.skipped += snapshot.skipped;
    this.age_seconds.add(at - snapshot.serverTime);
    if (correctionMeters === undefined) return;
    this.correction_meters.add(correctionMeters);
    if (correctionMeters > LEAST_SEEN_METERS) this.seen_correction_meters.add(correctionMeters);
  }

  private async addDrawing(client: Client, last: Drawing, drawing: Drawing, truth: Truth) {
    const { at, seconds, tick, soldiers } = drawing;
    const self = truth.find(client.timeline.latest?.snapshot.player?.character?.id ?? 0, tick);
    const shownTime = truth.timeOf(tick);
    if (!shownTime) return;
    this.delay_seconds.add(at - shownTime);
    const dueTicks = seconds * (client.reader.info?.tickRate ?? 0);
    if (Math.abs((tick - last.tick) / dueTicks - 1) > HITCH_PACE_ERROR) this.hitches++;
    if (!self) return;

    for (const id of await truth.inSightOf(self.row.id, Math.floor(tick))) {
      const [realBefore, real] = [truth.find(id, tick - dueTicks), truth.find(id, tick)];
      const [before, drawn] = [last.soldiers[id], soldiers[id]];
      if (!realBefore || !real || !before || !drawn) continue;
      const { velocityX, velocityZ, faction } = real.row;
      const error = distance(drawn, real.at);
      const jump = distance(stepOf(before, drawn), stepOf(realBefore.at, real.at));
      // Those who stand still, and are drawn so, would only flatter the figures.
      if (velocityX === 0 && velocityZ === 0 && error < LEAST_SEEN_METERS) continue;
      const near = faction === self.row.faction ? this.near_friends : this.near_enemies;
      const group = distance(real.at, self.at) < NEAR_METERS ? near : this.far;
      group.error_meters.add(error);
      group.jump_meters.add(jump);
    }
  }
}

interface Drawing {
  readonly at: number;
  /** Since the one before. */
  readonly seconds: number;
  readonly tick: number;
  /** By id. */
  readonly soldiers: readonly (Soldier | undefined)[];
}

function byId(soldiers: readonly Soldier[]): Soldier[] {
  const table = new Array<Soldier>(soldiers.at(-1)?.row.id ?? 0);
  for (const soldier of soldiers) table[soldier.row.id] = soldier;
  return table;
}

function stepOf(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z };
}
