// The sign over each objective: what it is, and what the one who looks should do about it.
import type { ObjectiveState } from "@enfilade/proto";

import { distance, type Point } from "../math";
import { capitalized, spoken } from "../words";
import {
  carriedByPlayer,
  isLetter,
  isOver,
  isWithin,
  nameFor,
  ownStand,
  useWords,
  whereabouts,
} from "./objectives";
import { INK, factionColor } from "./palette";
import type { Viewpoint } from "./sides";

/** Something to go for, something to keep, something that is going wrong, or only news. */
export type Tone = "goal" | "keep" | "alarm" | "plain";

export interface Sign {
  /** A letter or a symbol. */
  readonly badge: string;
  readonly text: string;
  readonly tone: Tone;
  /** On the ground. */
  readonly at: Point;
  /** The owner's. */
  readonly color: string;
  /** How far someone has got with taking it, from 0 to 1, and that side's colour. */
  readonly progress: number;
  readonly progressColor: string;
}

type Wording = readonly [text: string, tone: Tone];

const BADGES = new Map([
  ["carry", "⚑"],
  ["escort", "★"],
  ["destroy", "✕"],
]);
const PLACE_BADGE = "◆";
/** Two signs that are nearer than this are at one place. */
const SAME_PLACE_METERS = 2;

export function ownerColor({ info }: Viewpoint, faction: string): string {
  return faction ? factionColor(info, faction) : INK.white;
}

function holdWording(view: Viewpoint, { owner, taker, contested }: ObjectiveState): Wording {
  if (contested) return ["Contested", "alarm"];
  if (!view.isPlayer) return [taker && `${taker} is taking it`, "plain"];
  if (view.isOurs(owner)) return taker ? ["Being taken", "alarm"] : ["Defend", "keep"];
  if (view.isOurs(taker)) return ["Capturing", "goal"];
  return [owner ? "Attack" : "Capture", "goal"];
}

function useWording(view: Viewpoint, { owner, taker }: ObjectiveState): Wording {
  const { doing } = useWords(view);
  const isBomb = view.snapshot.mode?.phase === "bomb";
  if (!view.isPlayer) return [taker ? `${taker} is ${doing}` : isBomb ? "Bomb" : "", "plain"];
  if (view.isTheirs(taker)) return [`They are ${doing}`, "alarm"];
  if (view.isOurs(owner)) return [isBomb ? "Guard the bomb" : "Defend", "keep"];
  if (taker) return [capitalized(doing), "goal"];
  return isBomb ? ["Defuse the bomb", "alarm"] : ["Attack", "goal"];
}

function carryWording(view: Viewpoint, objective: ObjectiveState): Wording {
  const { owner, status, taker, carrier, located } = objective;
  const name = nameFor(view, objective);
  const title = capitalized(name.replace(/^the /, ""));
  const isOurs = view.isOurs(owner);
  if (status === "carried") {
    if (view.isOurs(taker)) return [`Escort ${carrier || "the carrier"}`, "keep"];
    const how = located ? `taken${carrier && ` by ${carrier}`}` : "last seen";
    return [`${title}, ${how}`, view.isPlayer ? "alarm" : "plain"];
  }
  if (!view.isPlayer) return [status === "dropped" ? `${title}, dropped` : title, "plain"];
  if (status !== "dropped") return isOurs ? [title, "keep"] : [`Take ${name}`, "goal"];
  return isOurs ? [`Return ${name}`, "alarm"] : [`Pick up ${name}`, "goal"];
}

function escortWording(view: Viewpoint, objective: ObjectiveState): Wording {
  const { owner, taker, carrier, located } = objective;
  const who = carrier || "their man";
  if (!view.isPlayer) return [`Escorted: ${who}`, "plain"];
  if (view.isOurs(taker || owner)) return [`Escort ${who}`, "keep"];
  return [located ? `Stop ${who}` : capitalized(`${who}, last seen`), "goal"];
}

function wordingOf(view: Viewpoint, objective: ObjectiveState): Wording {
  const { kind, name, owner } = objective;
  if (kind === "carry") return carryWording(view, objective);
  if (kind === "escort") return escortWording(view, objective);
  let [text, tone]: Wording = ["", "plain"];
  if (kind === "hold") [text, tone] = holdWording(view, objective);
  else if (kind === "use") [text, tone] = useWording(view, objective);
  else if (view.isOurs(owner)) [text, tone] = ["Defend", "keep"];
  else if (view.isPlayer) [text, tone] = ["Destroy", "goal"];
  if (isLetter(name)) return [text, tone];
  return [[capitalized(spoken(name)), text.toLowerCase()].filter(Boolean).join(": "), tone];
}

function placeSign(at: Point, [text, tone]: Wording): Sign {
  const color = INK.accent;
  return { badge: PLACE_BADGE, text, tone, at, color, progress: 0, progressColor: color };
}

function exitWording(view: Viewpoint, { owner, taker }: ObjectiveState): Wording {
  if (!view.isPlayer) return ["Exit", "plain"];
  return view.isOurs(taker || owner) ? ["Exit", "goal"] : ["Guard the exit", "keep"];
}

/** One who stands in an area has no need to be shown the way there. */
function isUnderfoot({ snapshot }: Viewpoint, objective: ObjectiveState): boolean {
  const { position, health = 0 } = snapshot.player?.character ?? {};
  const isArea = objective.kind === "hold" || objective.kind === "use";
  return isArea && position !== undefined && health > 0 && isWithin(objective, position);
}

export function signsFor(view: Viewpoint): Sign[] {
  const load = carriedByPlayer(view);
  const destination = load && (load.to ?? ownStand(view)?.at);
  const signs = destination ? [placeSign(destination, ["Bring it here", "goal"])] : [];
  for (const objective of view.snapshot.objectives) {
    const { kind, name, owner, taker, carrier, status, progress } = objective;
    if (isOver(objective) || isUnderfoot(view, objective)) continue;
    if (kind === "escort" && objective.at) {
      signs.push(placeSign(objective.at, exitWording(view, objective)));
    }
    const at = whereabouts(objective);
    if (!at || view.isSelf(carrier)) continue;
    if (destination && status === "in_place" && distance(at, destination) < SAME_PLACE_METERS) {
      continue;
    }
    const [text, tone] = wordingOf(view, objective);
    signs.push({
      badge: BADGES.get(kind) ?? (isLetter(name) ? name.toUpperCase() : PLACE_BADGE),
      text,
      tone,
      at,
      color: ownerColor(view, owner),
      progress,
      progressColor: ownerColor(view, taker),
    });
  }
  return signs;
}
