// What the player is doing about an objective just now: capturing it, using it or carrying it.
import type { ObjectiveState } from "@enfilade/proto";

import { ownerColor } from "../match/objective_signs";
import { carriedByPlayer, isWithin, nameFor, ownStand, useWords } from "../match/objectives";
import type { Viewpoint } from "../match/sides";
import type { Point } from "../math";
import { capitalized } from "../words";

export interface Task {
  readonly text: string;
  /** From 0 to 1, in the colour of the side that is taking it. */
  readonly progress?: { readonly share: number; readonly color: string };
}

function holdText(view: Viewpoint, objective: ObjectiveState): string {
  const { owner, taker, contested } = objective;
  const name = nameFor(view, objective);
  if (contested) return `${capitalized(name)} is contested: clear the enemy out of it`;
  if (view.isTheirs(taker)) return `Undoing their capture of ${name}`;
  return view.isOurs(owner) ? `Your side holds ${name}` : `Capturing ${name}: stay in the ring`;
}

function carryText(view: Viewpoint, load: ObjectiveState): string {
  const have = `You have ${nameFor(view, load)}.`;
  const stand = ownStand(view);
  if (!load.to && !stand) return `${have} Take it to your base.`;
  const mustWait = !load.to && stand && stand.status !== "in_place";
  if (mustWait) return `${have} It scores once ${nameFor(view, stand)} is home.`;
  return `${have} Take it to the ◆ mark.`;
}

export function taskAt(view: Viewpoint, feet: Point): Task | undefined {
  for (const objective of view.snapshot.objectives) {
    const { kind, taker, progress: share } = objective;
    if (!isWithin(objective, feet)) continue;
    const progress = taker ? { share, color: ownerColor(view, taker) } : undefined;
    if (kind === "hold") return { text: holdText(view, objective), progress };
    if (kind === "use" && view.isOurs(taker)) {
      return { text: `${capitalized(useWords(view).doing)}…`, progress };
    }
  }
  const load = carriedByPlayer(view);
  return load && { text: carryText(view, load) };
}
