// Mounted guns: which one a player could take, and how far the one that it has will turn.
import { Action, type MarkerInfo } from "@enfilade/proto";

import type { Level } from "../level/level";
import type { Soldier } from "../match/timeline";
import { ORIGIN, clamp, distance, facingTowards, turnDegrees, type Point } from "../math";

const REACH_METERS = 2.7;
/** So that a shot at the stop is still within the arc. */
const MARGIN_DEGREES = 1;
/** What a gunner is seen to do without letting go. */
const GUNNERS_ACTIONS = [Action.MAN_TURRET, Action.FIRE, Action.RELOAD, Action.THROW, Action.MELEE];

function turretAt(level: Level, feet: Point): MarkerInfo | undefined {
  const metersTo = ({ at }: MarkerInfo) => distance(at ?? ORIGIN, feet);
  return level.message.markers
    .filter((marker) => marker.kind === "turret" && metersTo(marker) <= REACH_METERS)
    .sort((a, b) => metersTo(a) - metersTo(b))[0];
}

export function freeTurretAt(
  level: Level,
  feet: Point,
  others: readonly Soldier[],
): MarkerInfo | undefined {
  const turret = turretAt(level, feet);
  const at = turret?.at;
  if (!at) return undefined;
  const isGunner = (one: Soldier) =>
    GUNNERS_ACTIONS.includes(one.row.action) && distance(one, at) <= REACH_METERS / 2;
  return others.some(isGunner) ? undefined : turret;
}

export class MannedTurret {
  private arc: { readonly middle: number; readonly halfWidth: number } | undefined;

  get isManned(): boolean {
    return this.arc !== undefined;
  }

  /** Takes each state of the player's body. A gunner who moves lets go. */
  follow(level: Level, feet: Point, action: Action, isMoving: boolean): void {
    if (isMoving || !GUNNERS_ACTIONS.includes(action)) this.arc = undefined;
    if (action !== Action.MAN_TURRET || this.arc) return;
    // A turret's outline is its place, and then its arc from end to end.
    const [at, ...rim] = turretAt(level, feet)?.outline ?? [];
    const [end, middle] = [rim[0], rim[Math.floor(rim.length / 2)]];
    if (!at || !end || !middle) return;
    const facing = facingTowards(at, middle);
    this.arc = { middle: facing, halfWidth: Math.abs(turnDegrees(facing, facingTowards(at, end))) };
  }

  /** The nearest facing along which the gun will fire. */
  limit(facing: number): number {
    if (!this.arc || this.arc.halfWidth > 180 - MARGIN_DEGREES) return facing;
    const most = Math.max(this.arc.halfWidth - MARGIN_DEGREES, 0);
    return this.arc.middle + clamp(turnDegrees(this.arc.middle, facing), -most, most);
  }
}
