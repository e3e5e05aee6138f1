// Every human and bot in a mode, side by side. It is shown while Tab is held, and at the end.
import type { ScoreLine } from "@enfilade/proto";

import type { Session } from "../match/session";
import type { Viewpoint } from "../match/sides";
import { standingsFor, type Standing } from "../match/standings";
import { Redrawn, colored, element } from "./dom";
import type { Keyboard } from "./keyboard";

/** Of each side. A player's own line is listed wherever it stands. */
const MOST_LINES = 14;

function lineRow(view: Viewpoint, line: ScoreLine): HTMLElement {
  const { name, isPlayer, score, kills, deaths } = line;
  const who = element("td", "name", name, element("small", "", isPlayer ? "" : "bot"));
  const figures = [score, kills, deaths].map((figure) => element("td", "", String(figure)));
  return element("tr", view.isSelf(name) ? "own" : isPlayer ? "human" : "", who, ...figures);
}

function sideTable(view: Viewpoint, side: Standing, all: readonly ScoreLine[]): HTMLElement {
  const lines = all.filter(({ faction }) => faction === side.faction);
  const ownIsBelow = lines.slice(MOST_LINES).some(({ name }) => view.isSelf(name));
  const room = MOST_LINES - Number(ownIsBelow);
  const listed = lines.filter(({ name }, i) => i < room || view.isSelf(name));
  const title = colored(element("th", "name", `${side.faction} · ${side.score}`), side.color);
  const headings = ["score", "kills", "deaths"].map((text) => element("th", "", text));
  const rows = listed.map((line) => lineRow(view, line));
  const rest = lines.length - listed.length;
  if (rest > 0) rows.push(element("tr", "", element("td", "name hint", `and ${rest} more`)));
  return element("table", "", element("tr", "", title, ...headings), ...rows);
}

export class Scoreboard {
  private readonly tables = new Redrawn(element("div", "scoreboard panel"));

  readonly element = this.tables.element;

  constructor(
    private readonly session: Session,
    private readonly keyboard: Keyboard,
  ) {
    // Tab still goes from control to control, and one who watches reaches them with Shift and Tab.
    addEventListener("keydown", (event) => {
      const isForControls = event.shiftKey && !session.seat;
      const hasBoard = session.timeline.latest?.snapshot.scoreboard !== undefined;
      if (event.code === "Tab" && hasBoard && nothingHasFocus() && !isForControls) {
        event.preventDefault();
      }
    });
  }

  update(): void {
    const view = this.session.viewpoint;
    const lines = view?.snapshot.scoreboard?.lines;
    const isAskedFor = this.keyboard.isDown("Tab") && nothingHasFocus();
    this.element.hidden = !lines || !(isAskedFor || view.snapshot.ended);
    if (!lines || this.element.hidden) return;
    const sides = standingsFor(view);
    this.tables.show([sides, lines], () => sides.map((side) => sideTable(view, side, lines)));
  }
}

function nothingHasFocus(): boolean {
  return document.activeElement === document.body;
}
