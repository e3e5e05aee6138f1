// News of a mode, in large letters for a few seconds, worded for the player's own side.
import type { Event, ObjectiveChanged, Scored } from "@enfilade/proto";

import { nameFor, objectiveName, plantIn } from "../match/objectives";
import type { Session } from "../match/session";
import type { Viewpoint } from "../match/sides";
import { capitalized, spoken } from "../words";
import { element } from "./dom";
import { TimedLines } from "./timed_lines";

const MOST_LINES = 2;
const SHOWN_SECONDS = 4;
/** Points that are a smaller share of the limit come too often to be news. */
const NEWSWORTHY_SHARE = 0.1;

export interface Notice {
  readonly text: string;
  /** Whether it is good for the player. Unset if it is neither good nor bad. */
  readonly isGood?: boolean;
}

/** What a side has done, as in "Your side captured A". */
function deed(view: Viewpoint, faction: string, actor: string, what: string): Notice {
  if (view.isSelf(actor)) return { text: `You ${what}`, isGood: true };
  if (view.isOurs(faction)) return { text: `Your side ${what}`, isGood: true };
  if (view.isPlayer) return { text: `The enemy ${what}`, isGood: false };
  return { text: `${faction || "Someone"} ${what}` };
}

function objectiveNotice(
  view: Viewpoint,
  actor: string,
  { objective, owner, change }: ObjectiveChanged,
): Notice | undefined {
  const { objectives, scoreboard, mode } = view.snapshot;
  const state = objectives.find(({ name }) => name === objective);
  const name = state ? nameFor(view, state) : objectiveName(objective);
  const actorsSide = scoreboard?.lines.find((line) => line.name === actor)?.faction ?? "";
  // The fog may hide the actor, but whoever takes a side's thing is that side's enemy.
  const takersSide = actorsSide || (mode?.sides.find((side) => side !== owner) ?? "");
  const befell = (what: string, isGoodForOwner: boolean): Notice => ({
    text: capitalized(what),
    ...(view.isPlayer && owner && { isGood: view.isOurs(owner) === isGoodForOwner }),
  });
  switch (change) {
    case "captured":
      return deed(view, owner, actor, `captured ${name}`);
    case "used":
      // There, the bomb and the round have news of their own.
      return mode?.kind === "demolition" ? undefined : deed(view, owner, actor, `used ${name}`);
    case "taken":
      return deed(view, state?.taker || takersSide, actor, `took ${name}`);
    case "dropped":
      return befell(`${name} was dropped`, true);
    case "returned":
      return befell(`${name} is home again`, true);
    case "delivered":
      if (state?.kind === "escort") return befell(`${actor || "their man"} reached the exit`, true);
      return deed(view, takersSide, actor, `captured ${name}`);
    case "destroyed":
      if (state?.kind === "escort") return befell(`${actor || "their man"} is dead`, false);
      return befell(`${name} was destroyed`, false);
    default:
      return undefined;
  }
}

function scoreNotice(view: Viewpoint, actor: string, scored: Scored): Notice | undefined {
  const { faction, points, reason } = scored;
  const limit = view.snapshot.mode?.scoreLimit ?? 0;
  const isLarge = limit > 0 && points >= NEWSWORTHY_SHARE * limit;
  if (points <= 0 || !(isLarge || view.isSelf(actor))) return undefined;
  return deed(view, faction, actor, `scored ${points}${reason && `: ${spoken(reason)}`}`);
}

export function noticeFor(view: Viewpoint, event: Event): Notice | undefined {
  const { actor, kind } = event;
  const { mode } = view.snapshot;
  switch (kind.case) {
    case "objectiveChanged":
      return objectiveNotice(view, actor, kind.value);
    case "scored":
      return scoreNotice(view, actor, kind.value);
    case "start":
      return mode && { text: "The match has begun" };
    case "roundBegan":
      if (kind.value.changedEnds) return { text: "Half time: the sides have changed ends" };
      return { text: `Round ${kind.value.round}` };
    case "emitted": {
      const { site, by = "" } = plantIn(event) ?? {};
      if (!site) return undefined;
      const owner = view.snapshot.objectives.find(({ name }) => name === site)?.owner ?? "";
      return deed(view, owner, by, `planted the bomb at ${objectiveName(site)}`);
    }
    case "factionChanged":
      return view.isSelf(actor) ? { text: `You now play for ${kind.value.faction}` } : undefined;
    default:
      return undefined;
  }
}

export class Notices {
  readonly element: HTMLElement;

  private readonly lines: TimedLines;

  constructor(session: Session) {
    this.lines = new TimedLines(session, "notices", MOST_LINES);
    this.element = this.lines.element;
    session.happened.on((event) => {
      const view = session.viewpoint;
      // The banner has the last word.
      if (!view || view.snapshot.ended) {
        this.lines.clear();
        return;
      }
      const notice = noticeFor(view, event);
      if (notice) this.show(notice);
    });
  }

  show({ text, isGood }: Notice): void {
    const tone = isGood === undefined ? "" : isGood ? "gain" : "loss";
    this.lines.add(element("p", tone, text), SHOWN_SECONDS);
  }
}
