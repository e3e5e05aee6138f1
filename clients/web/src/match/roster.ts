// Whose side each name is on, even when that character is not in view.
import type { MatchInfo, SpawnInfo } from "@enfilade/proto";

import type { Frame } from "../net/snapshot_reader";
import { factionColor, factionColors } from "./palette";

export class Roster {
  private colors = new Map<string, string>();
  private indexed: Frame | undefined;

  clear(): void {
    this.colors = new Map();
    this.indexed = undefined;
  }

  /** For a name that may have been someone else's. */
  forget(name: string): void {
    this.colors.delete(name);
  }

  /** From those in view or on the scoreboard, now or before, or else the spawn that gives such names. */
  colorOf(
    name: string,
    info: MatchInfo,
    frame: Frame | undefined,
    spawns: readonly SpawnInfo[],
  ): string | undefined {
    if (frame && frame !== this.indexed && !this.colors.has(name)) {
      const colors = factionColors(info);
      for (const row of frame.rows) {
        const color = colors[row.faction];
        if (color) this.colors.set(row.name, color);
      }
      for (const line of frame.snapshot.scoreboard?.lines ?? []) {
        this.colors.set(line.name, factionColor(info, line.faction));
      }
      this.indexed = frame;
    }
    const seen = this.colors.get(name);
    if (seen) return seen;
    const group = name.replace(/\.\d+$/, "");
    const spawn = spawns.find((one) => one.name === name || one.name === group);
    return spawn && factionColor(info, spawn.faction);
  }
}
