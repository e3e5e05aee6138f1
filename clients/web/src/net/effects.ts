// Turns a compact snapshot's `effects` into the plain events, grenades, smoke and items.
import { create } from "@bufbuild/protobuf";
import {
  EventSchema,
  ItemSchema,
  LiveGrenadeSchema,
  SmokeCloudSchema,
  type CompactEffects,
  type Event,
  type MatchInfo,
  type Snapshot,
} from "@enfilade/proto";

import { ORIGIN, type Point } from "../math";
import type { Row } from "./row";

const STEPS_IN_METER = 100;
const STEPS_IN_SPEED = 10;
const STEPS_IN_DENSITY = 1000;
const ZONES = ["", "head", "torso", "legs"];

/** Takes a list's numbers in turn. */
class Numbers {
  private taken = 0;

  constructor(private readonly list: readonly number[]) {}

  get left(): boolean {
    return this.taken < this.list.length;
  }

  next(): number {
    return this.list[this.taken++] ?? 0;
  }

  point(base: Point = ORIGIN, steps: number = STEPS_IN_METER): Point {
    const along = (start: number) => start + this.next() / steps;
    return { x: along(base.x), y: along(base.y), z: along(base.z) };
  }
}

export function expandEffects(
  snapshot: Snapshot,
  rows: readonly Row[],
  info: MatchInfo | undefined,
): void {
  const effects = snapshot.effects;
  if (!effects) return;
  const { grenades = [], pickups = [], weapons = [] } = info ?? {};
  for (const [place, event] of packedEvents(effects, snapshot.tick, rows)) {
    snapshot.events.splice(place, 0, event);
  }
  for (const numbers = new Numbers(effects.grenades); numbers.left;) {
    const grenade = grenades[numbers.next()]?.name ?? "";
    const position = numbers.point();
    const velocity = numbers.point(ORIGIN, STEPS_IN_SPEED);
    const burstTick = numbers.next();
    snapshot.grenades.push(create(LiveGrenadeSchema, { grenade, position, velocity, burstTick }));
  }
  for (const numbers = new Numbers(effects.smokeClouds); numbers.left;) {
    const center = numbers.point();
    const radius = numbers.next() / STEPS_IN_METER;
    const density = numbers.next() / STEPS_IN_DENSITY;
    snapshot.smokeClouds.push(create(SmokeCloudSchema, { center, radius, density }));
  }
  for (const numbers = new Numbers(effects.items); numbers.left;) {
    const pickup = pickups[numbers.next() - 1]?.name ?? "";
    const weapon = weapons[numbers.next() - 1]?.name ?? "";
    snapshot.items.push(create(ItemSchema, { pickup, weapon, position: numbers.point() }));
  }
}

/** With their places, in rising order. */
function packedEvents(
  effects: CompactEffects,
  now: number,
  rows: readonly Row[],
): [number, Event][] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const events: [number, Event][] = [];
  const begin = (numbers: Numbers) => {
    const place = numbers.next();
    const tick = now - numbers.next();
    const actor = byId.get(numbers.next());
    const other = byId.get(numbers.next())?.name ?? "";
    return { place, actor, other, common: { tick, actor: actor?.name ?? "" } };
  };
  for (const numbers = new Numbers(effects.shots); numbers.left;) {
    const { place, actor, other, common } = begin(numbers);
    const from = numbers.point(actor);
    const value = { hit: other, from, to: numbers.point(from) };
    events.push([place, create(EventSchema, { ...common, kind: { case: "shot", value } })]);
  }
  const zones = new Numbers(effects.damageZones);
  for (const numbers = new Numbers(effects.damage); numbers.left;) {
    const { place, other, common } = begin(numbers);
    const value = { by: other, amount: numbers.next(), zone: ZONES[zones.next()] ?? "" };
    events.push([place, create(EventSchema, { ...common, kind: { case: "damaged", value } })]);
  }
  return events.sort(([a], [b]) => a - b);
}
