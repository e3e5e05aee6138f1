// What objectives are called, and what the rules make of them.
import type { Event, ObjectiveState } from "@enfilade/proto";

import type { Point } from "../math";
import { spoken } from "../words";
import type { Viewpoint } from "./sides";

/** An objective's area also reaches this far under its base. */
const BELOW_METERS = 1;

/** A name that is this short is a letter on the map, such as "A". */
export function isLetter(name: string): boolean {
  return name.length <= 2;
}

/** As soldiers call it out: "A", or "the red flag". */
export function objectiveName(name: string): string {
  return isLetter(name) ? name.toUpperCase() : `the ${spoken(name)}`;
}

/** Likewise, but to a player "red_flag" is "your flag" or "their flag". */
export function nameFor(view: Viewpoint, { name, owner }: ObjectiveState): string {
  if (!view.isPlayer || !owner || !name.startsWith(`${owner}_`)) return objectiveName(name);
  return `${view.isOurs(owner) ? "your" : "their"} ${spoken(name.slice(owner.length + 1))}`;
}

export function isOver({ status }: ObjectiveState): boolean {
  return status === "done" || status === "lost";
}

/** Whether someone who stands there counts, by the server's rule. */
export function isWithin({ at, radius, height }: ObjectiveState, feet: Point): boolean {
  if (!at || feet.y < at.y - BELOW_METERS || feet.y > at.y + height) return false;
  return Math.hypot(feet.x - at.x, feet.z - at.z) <= radius;
}

/** Where the thing or the escorted character is, or was last known to be. */
export function whereabouts({ kind, status, at, position }: ObjectiveState): Point | undefined {
  return status === "in_place" && kind !== "escort" ? at : position;
}

export function carriedByPlayer(view: Viewpoint): ObjectiveState | undefined {
  return view.snapshot.objectives.find(
    ({ kind, carrier }) => kind === "carry" && view.isSelf(carrier),
  );
}

/** The stand to which the player's side brings a thing that has no `to` of its own. */
export function ownStand(view: Viewpoint): ObjectiveState | undefined {
  return view.snapshot.objectives.find(
    ({ kind, owner }) => kind === "carry" && owner === view.faction,
  );
}

/** What the event tells, if it is the one that demolition emits for a plant. */
export function plantIn({ kind }: Event): { site: string; by: string } | undefined {
  if (kind.case !== "emitted" || kind.value.name !== "bomb_planted") return undefined;
  const { site, by } = kind.value.data ?? {};
  return typeof site === "string" && typeof by === "string" ? { site, by } : undefined;
}

/** What holding Use does in this mode: a verb, and the same while it is being done. */
export function useWords({ snapshot }: Viewpoint): { verb: string; doing: string } {
  if (snapshot.mode?.phase === "bomb") return { verb: "defuse the bomb", doing: "defusing" };
  if (snapshot.mode?.kind === "demolition") return { verb: "plant the bomb", doing: "planting" };
  return { verb: "use it", doing: "using it" };
}
