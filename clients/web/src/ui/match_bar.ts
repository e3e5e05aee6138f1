// Where a mode stands: each side's score, the clock and what it is timing, and the aim.
import type { ModeStatus } from "@enfilade/proto";

import type { Session } from "../match/session";
import { standingsFor, type Standing } from "../match/standings";
import { capitalized, clockText, spoken } from "../words";
import { meter } from "./controls";
import { Redrawn, colored, element, setText } from "./dom";

const URGENT_SECONDS = 10;

function phaseText({ phase, round, kind }: ModeStatus): string {
  switch (phase) {
    case "warm_up":
      return "Warm-up";
    case "playing":
      return capitalized(spoken(kind));
    case "round":
      return `Round ${round}`;
    case "bomb":
      return "Bomb planted";
    case "break":
      return "Next round in";
    default:
      return capitalized(spoken(phase));
  }
}

function sideBox({ scoreLimit, respawning }: ModeStatus, side: Standing): HTMLElement {
  const { faction, color, score, alive, isOwn } = side;
  const name = element("span", "name", isOwn ? `${faction} (you)` : faction);
  const limit = element("span", "hint", scoreLimit > 0 ? ` / ${scoreLimit}` : "");
  const box = element(
    "div",
    "standing",
    name,
    element("p", "", element("b", "", `${score}`), limit),
  );
  if (!respawning) box.append(element("span", "hint", `${alive} alive`));
  else if (scoreLimit > 0) box.append(meter(score / scoreLimit));
  return colored(box, color);
}

export class MatchBar {
  private readonly first = new Redrawn(element("div", "row"));
  private readonly others = new Redrawn(element("div", "row"));
  private readonly phase = element("span", "hint");
  private readonly time = element("b");
  private readonly clock = element("div", "countdown", this.phase, this.time);
  private readonly aim = element("p", "aim panel");

  readonly element = element(
    "div",
    "match-bar",
    element("div", "scores panel", this.first.element, this.clock, this.others.element),
    this.aim,
  );

  constructor(private readonly session: Session) {}

  update(): void {
    const view = this.session.viewpoint;
    const mode = view?.snapshot.mode;
    this.element.hidden = !mode || view.snapshot.ended;
    if (!mode) return;
    const sides = standingsFor(view);
    const show = (where: Redrawn, some: Standing[]) =>
      where.show([some, mode.scoreLimit, mode.respawning], () =>
        some.map((side) => sideBox(mode, side)),
      );
    show(this.first, sides.slice(0, 1));
    show(this.others, sides.slice(1));

    const { phase, secondsLeft } = mode;
    setText(this.phase, phaseText(mode));
    setText(this.time, secondsLeft === undefined ? "–" : clockText(secondsLeft));
    const isInPlay = phase !== "warm_up" && phase !== "break";
    const isLate = isInPlay && (secondsLeft ?? Infinity) <= URGENT_SECONDS;
    this.clock.classList.toggle("urgent", phase === "bomb" || isLate);
    const aim = phase === "warm_up" ? `Nothing counts yet. ${mode.aim}` : mode.aim;
    setText(this.aim, aim);
    this.aim.hidden = aim === "";
  }
}
