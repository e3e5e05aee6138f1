// The movement rule: what one input does to a player's body in one tick, with nobody in the way.
import type { ArchetypeInfo, PlayerInput } from "@enfilade/proto";

import type { NavPoint, Navmesh } from "../level/navmesh";
import { ORIGIN, ahead, type PlanPoint } from "../math";

export interface Body {
  readonly at: NavPoint;
  readonly crouching: boolean;
  readonly rollTimer: number;
  readonly rollDirection: PlanPoint;
}

export interface MovementRules {
  readonly navmesh: Navmesh;
  readonly archetype: ArchetypeInfo;
  readonly tickRate: number;
}

/** A shorter move gives a roll no direction. */
const LEAST_MOVE = 1e-6;

export function moveBody(rules: MovementRules, body: Body, input: PlayerInput): Body {
  const { navmesh, archetype, tickRate } = rules;
  const move = { x: input.moveX, z: input.moveZ };
  const length = Math.hypot(move.x, move.z);

  let { rollDirection } = body;
  let rollTimer = Math.max(body.rollTimer - 1, 0);
  if (input.roll && rollTimer === 0) {
    rollTimer = 2 * archetype.rollTicks;
    rollDirection = length > LEAST_MOVE ? scaled(move, 1 / length) : ahead(ORIGIN, input.facing, 1);
  }
  const rolling = rollTimer > archetype.rollTicks;

  const velocity = rolling
    ? scaled(rollDirection, archetype.rollSpeed)
    : scaled(move, speedFor(archetype, input) / Math.max(length, 1));
  const at = navmesh.slide(body.at, scaled(velocity, 1 / tickRate));
  return { at, crouching: rolling || input.crouch, rollTimer, rollDirection };
}

function speedFor(archetype: ArchetypeInfo, input: PlayerInput): number {
  if (input.crouch) return archetype.crouchSpeed;
  if (input.aim) return archetype.walkSpeed;
  return input.sprint ? archetype.sprintSpeed : archetype.runSpeed;
}

function scaled({ x, z }: PlanPoint, factor: number): PlanPoint {
  return { x: x * factor, z: z * factor };
}
