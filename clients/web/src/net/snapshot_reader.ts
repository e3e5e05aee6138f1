// Joins the parts of a snapshot and decodes its compact encoding.
import { merge } from "@bufbuild/protobuf";
import {
  SnapshotSchema,
  type CompactCharacters,
  type MatchInfo,
  type Snapshot,
} from "@enfilade/proto";

import { expandEffects } from "./effects";
import { Row } from "./row";

export interface Frame {
  readonly snapshot: Snapshot;
  /** Everyone in view, in order of id. */
  readonly rows: readonly Row[];
}

export class SnapshotReader {
  /** For its tables of names. */
  info: MatchInfo | undefined;
  private readonly baselines = new Map<number, Frame>();
  private unfinished: Snapshot | undefined;

  /** Returns the frame once its last part has come. */
  add(part: Snapshot): Frame | undefined {
    const snapshot = this.unfinished ?? part;
    if (snapshot !== part) merge(SnapshotSchema, snapshot, part);
    this.unfinished = part.more ? snapshot : undefined;
    if (part.more) return undefined;
    const baseline = this.takeBaseline(snapshot.compact?.baseline ?? 0);
    const rows = snapshot.compact ? applyDifferences(baseline?.rows ?? [], snapshot.compact) : [];
    if (baseline) restoreUnchanged(snapshot, baseline.snapshot);
    this.baselines.set(snapshot.sequence, { snapshot, rows });
    expandEffects(snapshot, rows, this.info);
    const self = snapshot.player?.character;
    const own = rows.find((row) => row.id === self?.id);
    if (self && own) {
      self.name ||= own.name;
      self.faction ||= this.info?.factions[own.faction]?.name ?? "";
      self.weapon ||= this.info?.weapons[own.weapon]?.name ?? "";
    }
    return { snapshot, rows };
  }

  /** No later snapshot will build on an older one, so those are let go. */
  private takeBaseline(sequence: number): Frame | undefined {
    if (sequence === 0) return undefined;
    const baseline = this.baselines.get(sequence);
    if (!baseline) throw new Error(`snapshot ${sequence} is not a known baseline`);
    for (const older of this.baselines.keys()) {
      if (older < sequence) this.baselines.delete(older);
    }
    return baseline;
  }
}

/** Puts back what the server left out because the baseline has it. */
function restoreUnchanged(snapshot: Snapshot, baseline: Snapshot): void {
  if (snapshot.sameMode) snapshot.mode = baseline.mode;
  if (snapshot.sameObjectives) snapshot.objectives = baseline.objectives;
  if (snapshot.sameScoreboard) snapshot.scoreboard = baseline.scoreboard;
  const { player } = snapshot;
  if (player?.sameAmmunition) player.ammunition = baseline.player?.ammunition ?? [];
  if (player?.sameGrenades) player.grenades = baseline.player?.grenades ?? [];
}

function applyDifferences(before: readonly Row[], compact: CompactCharacters): Row[] {
  const left = new Set(compact.leftIds);
  const baseline = before.filter((row) => !left.has(row.id));
  const rows: Row[] = [];
  let id = 0;
  let oldIndex = 0;
  let nameIndex = 0;
  let partIndex = 0;
  let differenceIndex = 0;
  const nextDifference = () => compact.differences[differenceIndex++] ?? 0;
  compact.idSteps.forEach((step, i) => {
    id += step;
    let old = baseline[oldIndex];
    for (; old && old.id < id; old = baseline[++oldIndex]) rows.push(old);
    if (old?.id === id) {
      oldIndex++;
    } else {
      const parts = compact.parts.slice(
        partIndex,
        partIndex + (compact.partCounts[nameIndex] ?? 0),
      );
      partIndex += parts.length;
      old = new Row(id, compact.names[nameIndex++] ?? "", parts);
    }
    rows.push(old.plus(compact.masks[i] ?? 0, nextDifference));
  });
  return rows.concat(baseline.slice(oldIndex));
}
