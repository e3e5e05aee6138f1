// Where everyone really was, from the snapshots of a spectator, whose rows are never held.
import { fromBinary } from "@bufbuild/protobuf";
import { WatchAcknowledgedResponseSchema } from "@enfilade/proto";

import { facingTowards, lerp, lerpPoint, raised, turnDegrees, type Point } from "../../src/math";
import type { Row } from "../../src/net/row";
import { SnapshotReader } from "../../src/net/snapshot_reader";
import { areInSight } from "./queries";

interface Moment {
  readonly serverTime: number;
  /** The living, by id. */
  readonly rows: readonly (Row | undefined)[];
}

/** Sight is tested this often, from one standing eye to another. */
const SIGHT_TICKS = 15;
const EYE_METERS = 1.6;
/** To either side of a player's facing, as on a wide screen. */
const VIEW_DEGREES = 55;

export class Truth {
  private readonly moments = new Map<number, Moment>();
  private readonly sightings = new Map<string, Set<number>>();

  constructor(
    messages: readonly Uint8Array[],
    private readonly address: string,
  ) {
    const reader = new SnapshotReader();
    for (const message of messages) {
      const { kind } = fromBinary(WatchAcknowledgedResponseSchema, message);
      if (kind.case === "match") reader.info = kind.value;
      const frame = kind.case === "snapshot" ? reader.add(kind.value) : undefined;
      if (!frame) continue;
      const rows: Row[] = [];
      for (const row of frame.rows) if (row.health > 0) rows[row.id] = row;
      this.moments.set(frame.snapshot.tick, { serverTime: frame.snapshot.serverTime, rows });
    }
  }

  /** When the server was at a fractional tick. */
  timeOf(tick: number): number | undefined {
    const [before, after] = this.around(tick);
    return before && after && lerp(before.serverTime, after.serverTime, tick % 1);
  }

  /** Of someone who is alive at a fractional tick. The row has the velocity. */
  find(id: number, tick: number): { at: Point; row: Row } | undefined {
    const [before, after] = this.around(tick);
    const [from, row] = [before?.rows[id], after?.rows[id]];
    return from && row && { at: lerpPoint(from, row, tick % 1), row };
  }

  /** The ids of those in a player's sight at the tests both before and after a tick. */
  async inSightOf(player: number, tick: number): Promise<number[]> {
    const first = tick - (tick % SIGHT_TICKS);
    const before = await this.look(player, first);
    const after = await this.look(player, first + SIGHT_TICKS);
    return [...before].filter((id) => after.has(id));
  }

  private around(tick: number): (Moment | undefined)[] {
    return [this.moments.get(Math.floor(tick)), this.moments.get(Math.floor(tick) + 1)];
  }

  private async look(player: number, tick: number): Promise<Set<number>> {
    const key = `${player} ${tick}`;
    const known = this.sightings.get(key);
    if (known) return known;
    const rows = this.moments.get(tick)?.rows ?? [];
    const self = rows[player];
    if (!self) return new Set();
    const isAhead = (row: Row) =>
      Math.abs(turnDegrees(self.facing, facingTowards(self, row))) < VIEW_DEGREES;
    const others = rows.filter((row): row is Row => !!row && row !== self && isAhead(row));
    const heads = others.map((row) => raised(row, EYE_METERS));
    const clear = await areInSight(this.address, raised(self, EYE_METERS), heads);
    const seen = new Set(others.filter((_, i) => clear[i]).map(({ id }) => id));
    this.sightings.set(key, seen);
    return seen;
  }
}
