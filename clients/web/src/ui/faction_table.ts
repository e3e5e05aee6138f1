// The round's clock, and how each faction is doing.
import type { Snapshot } from "@enfilade/proto";

import { factionColor } from "../match/palette";
import type { Session } from "../match/session";
import { clockText } from "../words";
import { Redrawn, colored, element, setText } from "./dom";

export class FactionTable {
  private readonly table = new Redrawn(element("table"));
  private readonly round = element("h2");
  private readonly clock = element("span", "clock");

  readonly element = element(
    "section",
    "faction-table",
    element("header", "", this.round, this.clock),
    this.table.element,
  );

  constructor(private readonly session: Session) {}

  update(): void {
    const { info, timeline } = this.session;
    const snapshot = timeline.latest?.snapshot;
    if (!info || !snapshot) return;
    const { mode, round, seed } = snapshot;
    // A mode has rounds of its own, within the match's.
    setText(this.round, `${mode ? "Game" : "Round"} ${round} · seed ${seed}`);
    setText(this.clock, clockText(ticksPlayed(snapshot) / info.tickRate));
    const titles = ["", ...(mode ? ["score"] : []), "alive", "kills", "hits"];
    const rows = cellsOf(snapshot);
    this.table.show(rows, () => [
      element("tr", "", ...titles.map((text) => element("th", "", text))),
      ...rows.map(([faction = "", ...numbers]) =>
        element(
          "tr",
          "",
          colored(element("td", "faction", faction), factionColor(info, faction)),
          ...numbers.map((text) => element("td", "", text)),
        ),
      ),
    ]);
  }
}

/** Without the warm-up, or the wait for players. */
function ticksPlayed({ tick, startTick, playersAwaited, mode }: Snapshot): number {
  if (startTick !== undefined) return tick - startTick;
  return playersAwaited > 0 || mode ? 0 : tick;
}

function cellsOf({ scores, mode, player }: Snapshot): string[][] {
  return scores.map(({ faction, score, alive, kills, shots, hits }) => [
    faction,
    ...(mode ? [String(score)] : []),
    String(alive),
    String(kills),
    // Under fog of war, a player is not told of hits.
    shots > 0 && (hits > 0 || !player) ? `${Math.round((100 * hits) / shots)}%` : "–",
  ]);
}
