// The prediction, against what the real simulation did with the same inputs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { create, fromJson } from "@bufbuild/protobuf";
import {
  ArchetypeInfoSchema,
  NavPolygonSchema,
  PlayerInputSchema,
  PlayerStateSchema,
} from "@enfilade/proto";

import vectors from "../../../docs/movement_vectors.json";
import { Navmesh } from "../src/level/navmesh";
import { distance } from "../src/math";
import { Prediction } from "../src/play/prediction";
import { StandIns } from "../src/play/stand_ins";

const rules = {
  navmesh: new Navmesh(vectors.polygons.map((json) => fromJson(NavPolygonSchema, json))),
  archetype: fromJson(ArchetypeInfoSchema, vectors.archetype),
  tickRate: vectors.tick_rate,
};

function stateOf([x, y, z, polygon, rollTimer]: number[], lastInput = 0) {
  const character = { position: { x, y, z }, health: 100 };
  return create(PlayerStateSchema, { character, polygon, rollTimer, lastInput });
}

function ticksOf({ runs }: (typeof vectors.cases)[number]) {
  let sequence = 0;
  return runs.flatMap(({ input, states }) =>
    states.map((state) => ({
      input: fromJson(PlayerInputSchema, { ...input, sequence: ++sequence }),
      state,
    })),
  );
}

function assertAt(prediction: Prediction, [x, y, z, , rollTimer]: number[]): void {
  const { body } = prediction;
  const error = distance(body.at, { x, y, z });
  assert.ok(error <= vectors.tolerance, `${JSON.stringify(body.at)} is not [${x}, ${y}, ${z}]`);
  assert.equal(body.rollTimer, rollTimer);
}

for (const vector of vectors.cases) {
  test(`predicts: ${vector.name}`, () => {
    const prediction = new Prediction(rules, stateOf(vector.start));
    for (const { input, state } of ticksOf(vector)) {
      prediction.apply(input);
      assertAt(prediction, state);
    }
  });
}

test("a wrong guess is mended by replaying the inputs that the server has not applied", () => {
  const ticks = ticksOf(vectors.cases[0]);
  const [x, ...rest] = vectors.cases[0].start;
  const prediction = new Prediction(rules, stateOf([x + 0.3, ...rest]));
  for (const { input } of ticks.slice(0, 8)) prediction.apply(input);
  const shown = prediction.shownPosition(0, 1);

  prediction.reconcile(stateOf(ticks[2].state, 3), 3);
  assertAt(prediction, ticks[7].state);
  assert.ok(distance(prediction.shownPosition(0, 1), shown) < 1e-9, "the view must not jump");
  assert.ok(distance(prediction.shownPosition(2, 1), prediction.body.at) < 1e-6);
});

test("inputs that the server stood in for are not counted twice", () => {
  const ticks = ticksOf(vectors.cases[0]);
  const prediction = new Prediction(rules, stateOf(vectors.cases[0].start));
  for (const { input } of ticks.slice(0, 8)) prediction.apply(input);
  // Inputs 3 to 5 are held up. The server repeats the second, and then drops them.
  [1, 2, 2, 2, 2, 6].forEach((lastInput, i) => {
    prediction.reconcile(stateOf(ticks[i].state, lastInput), i + 1);
    assertAt(prediction, ticks[7].state);
  });
});

test("inputs that were never sent are not awaited", () => {
  const standIns = new StandIns();
  assert.equal(standIns.count(10, 5, 3, 30), 0);
  assert.equal(standIns.count(50, 8, 3, 30), 0);
  assert.equal(standIns.count(51, 8, 4, 30), 1);
});

void test("a step does not enter a shut polygon", () => {
  const square = (x: number, neighbors: number[]) =>
    create(NavPolygonSchema, { corners: [x, 0, 0, x + 1, 0, 0, x + 1, 0, 1, x, 0, 1], neighbors });
  const navmesh = new Navmesh([square(0, [-1, 1, -1, -1]), square(1, [-1, -1, -1, 0])]);
  const stepEast = () => navmesh.slide({ x: 0.875, y: 0, z: 0.5, polygon: 0 }, { x: 0.25, z: 0 }).x;
  assert.equal(stepEast(), 1.125);
  navmesh.shut = new Set([1]);
  assert.equal(stepEast(), 1);
});
