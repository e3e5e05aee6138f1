// The round's clock, and how each faction is doing.
import type { Snapshot } from "@enfilade/proto";

import { factionColor } from "../match/palette";
import { RoundClock } from "../match/round_clock";
import type { Session } from "../match/session";
import { colored, element, setText } from "./dom";

export class Scoreboard {
  private readonly rows = element("tbody");
  private readonly round = element("h2");
  private readonly clock = element("span", "clock");
  private readonly time: RoundClock;
  private shown = "";

  readonly element = element(
    "section",
    "scoreboard",
    element("header", "", this.round, this.clock),
    element(
      "table",
      "",
      element("tr", "", ...["", "alive", "kills", "hits"].map((text) => element("th", "", text))),
      this.rows,
    ),
  );

  constructor(private readonly session: Session) {
    this.time = new RoundClock(session);
  }

  update(): void {
    const { info, timeline } = this.session;
    const snapshot = timeline.latest?.snapshot;
    if (!info || !snapshot) return;
    setText(this.round, `Round ${snapshot.round} · seed ${snapshot.seed}`);
    setText(this.clock, clockText(this.time.ticksAt(snapshot) / info.tickRate));
    const table = cellsOf(snapshot);
    if (JSON.stringify(table) === this.shown) return;
    this.shown = JSON.stringify(table);
    this.rows.replaceChildren(
      ...table.map(([faction = "", ...numbers]) =>
        element(
          "tr",
          "",
          colored(element("td", "faction", faction), factionColor(info, faction)),
          ...numbers.map((text) => element("td", "", text)),
        ),
      ),
    );
  }
}

function cellsOf({ scores }: Snapshot): string[][] {
  return scores.map(({ faction, alive, kills, shots, hits }) => [
    faction,
    String(alive),
    String(kills),
    shots > 0 ? `${Math.round((100 * hits) / shots)}%` : "–",
  ]);
}

function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
