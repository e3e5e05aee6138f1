// What E would do where the player stands, in a few words. The reaches are the server's.
import { Action, type MarkerInfo } from "@enfilade/proto";

import type { Level } from "../level/level";
import type { Door } from "../match/doors";
import { isWithin, useWords } from "../match/objectives";
import type { Viewpoint } from "../match/sides";
import type { Soldier } from "../match/timeline";
import { distance, facingTowards, turnDegrees, type Point } from "../math";
import { capitalized, spoken } from "../words";
import { freeTurretAt } from "./turret";

export interface Prompt {
  /** Such as "E" or "Hold E". Unset, there is nothing to press. */
  readonly key?: string;
  readonly text: string;
}

export interface Surroundings {
  readonly view: Viewpoint;
  readonly level: Level;
  readonly feet: Point;
  readonly facing: number;
  readonly friends: readonly Soldier[];
  readonly others: readonly Soldier[];
  /** The one that is within reach, and faced. */
  readonly door: Door | undefined;
  readonly isAtTurret: boolean;
}

const REVIVE_METERS = 1.8;
const LINK_METERS = 1.2;
/** A trigger reaches this far below its base. Clients are not told its height, so that is the usual one. */
const TRIGGER_METERS = { below: 1, above: 2 };
const LINK_WORDS = new Map([
  ["vault", "Vault"],
  ["jump", "Jump"],
  ["drop", "Drop down"],
  ["climb", "Climb"],
]);

export function promptFor(around: Surroundings): Prompt | undefined {
  return (
    revivePrompt(around) ??
    objectivePrompt(around) ??
    doorPrompt(around) ??
    triggerPrompt(around) ??
    turretPrompt(around) ??
    linkPrompt(around)
  );
}

function revivePrompt({ friends, feet }: Surroundings): Prompt | undefined {
  const fallen = friends.find(
    (friend) => friend.row.action === Action.DOWNED && distance(friend, feet) <= REVIVE_METERS,
  );
  return fallen && { key: "Hold E", text: `Revive ${fallen.row.name}` };
}

function objectivePrompt({ view, feet }: Surroundings): Prompt | undefined {
  const isAtOne = view.snapshot.objectives.some(
    (objective) =>
      objective.kind === "use" && !view.isOurs(objective.owner) && isWithin(objective, feet),
  );
  const isInPlay = view.snapshot.mode?.phase !== "warm_up";
  return isAtOne && isInPlay
    ? { key: "Hold E", text: capitalized(useWords(view).verb) }
    : undefined;
}

function doorPrompt({ door }: Surroundings): Prompt | undefined {
  switch (door?.state) {
    case "shut":
      return { key: "E", text: "Open the door" };
    case "open":
      return { key: "E", text: "Shut the door" };
    case "locked":
      return { text: door.info.breakable ? "Locked. It can be broken down" : "Locked" };
    default:
      return undefined;
  }
}

function holds({ at, outline }: MarkerInfo, feet: Point): boolean {
  const rise = feet.y - (at?.y ?? Infinity);
  if (rise < -TRIGGER_METERS.below || rise > TRIGGER_METERS.above) return false;
  // The outline is convex, so a point within is on the same side of every edge.
  const sides = outline.map((from, i) => {
    const to = outline[(i + 1) % outline.length] ?? from;
    return (to.x - from.x) * (feet.z - from.z) - (to.z - from.z) * (feet.x - from.x);
  });
  return sides.every((side) => side >= -1e-3) || sides.every((side) => side <= 1e-3);
}

function triggerPrompt({ level, feet }: Surroundings): Prompt | undefined {
  const trigger = level.message.markers.find(
    (marker) => marker.kind === "usable_trigger" && holds(marker, feet),
  );
  return trigger && { key: "E", text: `Use the ${spoken(trigger.name)}` };
}

function turretPrompt({ level, feet, others, isAtTurret }: Surroundings): Prompt | undefined {
  if (isAtTurret) return { text: "At the mounted gun. Move to let go" };
  return freeTurretAt(level, feet, others) && { key: "E", text: "Take the mounted gun" };
}

function linkPrompt({ level, feet, facing }: Surroundings): Prompt | undefined {
  let prompt: Prompt | undefined;
  let least = LINK_METERS;
  for (const { points, action } of level.message.links) {
    const [from, to] = [points[0], points.at(-1)];
    if (!from || !to || distance(from, feet) > least) continue;
    if (Math.abs(turnDegrees(facing, facingTowards(from, to))) > 90) continue;
    least = distance(from, feet);
    const ladder = to.y > from.y ? "Climb up" : "Climb down";
    const text = action === "ladder" ? ladder : LINK_WORDS.get(action);
    prompt = { key: "E", text: text ?? "Cross here" };
  }
  return prompt;
}
