import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { MatchInfoSchema, SnapshotSchema } from "@enfilade/proto";

import { SnapshotReader } from "../src/net/snapshot_reader";

const X = 1 << 0;
const HEALTH = 1 << 10;
const FROM_A_LATER_RELEASE = 2 ** 31;

function read(reader: SnapshotReader, sequence: number, compact: object, more = false) {
  const frame = reader.add(create(SnapshotSchema, { sequence, compact, more }));
  return frame?.rows.map(({ id, name, x, health }) => [id, name, x, health]);
}

test("builds on the baseline that is named, not on the last snapshot", () => {
  const reader = new SnapshotReader();
  const full = { idSteps: [2, 3], masks: [X | HEALTH, X], differences: [150, 80, -25] };
  read(reader, 1, { ...full, names: ["two", "five"] });
  read(reader, 2, { baseline: 1, idSteps: [5], masks: [X], differences: [1000] });
  const third = { baseline: 1, leftIds: [2], idSteps: [3], masks: [HEALTH], differences: [7] };
  assert.deepEqual(read(reader, 3, { ...third, names: ["three"] }), [
    [3, "three", 0, 7],
    [5, "five", -0.25, 0],
  ]);
});

test("joins parts, and passes over columns that it does not know", () => {
  const reader = new SnapshotReader();
  const first = { idSteps: [1], masks: [X + FROM_A_LATER_RELEASE], differences: [100, 9] };
  assert.equal(read(reader, 1, { ...first, names: ["a"] }, true), undefined);
  assert.deepEqual(
    read(reader, 1, { idSteps: [1], masks: [X], differences: [200], names: ["b"] }),
    [
      [1, "a", 1, 0],
      [2, "b", 2, 0],
    ],
  );
});

test("puts shots and damage in their places among the events", () => {
  const { snapshot } =
    new SnapshotReader().add(
      create(SnapshotSchema, {
        tick: 9,
        compact: { idSteps: [1, 1], masks: [X, 0], differences: [100], names: ["a", "b"] },
        events: [{ actor: "first" }, { actor: "last" }],
        effects: { shots: [1, 2, 1, 2, 0, 150, 0, 300, 0, 0], damage: [2, 0, 2, 1, 34] },
      }),
    ) ?? assert.fail();
  assert.deepEqual(
    snapshot.events.map(({ actor }) => actor),
    ["first", "a", "b", "last"],
  );
  const { tick, kind } = snapshot.events[1] ?? assert.fail();
  assert.equal(kind.case, "shot");
  assert.deepEqual([tick, kind.value.hit, kind.value.to?.x, kind.value.to?.y], [7, "b", 4, 1.5]);
});

test("names items, zones and the player's own weapon from the match's tables", () => {
  const WEAPON = 1 << 17;
  const reader = new SnapshotReader();
  reader.info = create(MatchInfoSchema, {
    factions: [{ name: "red" }],
    weapons: [{ name: "rifle" }],
    pickups: [{ name: "medkit" }],
  });
  const { snapshot } =
    reader.add(
      create(SnapshotSchema, {
        compact: { idSteps: [1], masks: [WEAPON], differences: [1], names: ["a"] },
        player: { character: { id: 1 } },
        effects: {
          damage: [0, 0, 1, 0, 34],
          damageZones: [1],
          items: [1, 0, 150, 0, 0, 0, 1, 0, 0, 0],
        },
      }),
    ) ?? assert.fail();
  assert.deepEqual(
    snapshot.items.map(({ pickup, weapon, position }) => [pickup, weapon, position?.x]),
    [
      ["medkit", "", 1.5],
      ["", "rifle", 0],
    ],
  );
  const { kind } = snapshot.events[0] ?? assert.fail();
  assert.equal(kind.case === "damaged" && kind.value.zone, "head");
  const self = snapshot.player?.character;
  assert.deepEqual([self?.faction, self?.weapon], ["red", "rifle"]);
});

test("takes the parts of a mode that are unchanged from the baseline", () => {
  const reader = new SnapshotReader();
  const add = (fields: object) => reader.add(create(SnapshotSchema, fields))?.snapshot;
  const same = { sameMode: true, sameObjectives: true, sameScoreboard: true };
  const scoreboard = { lines: [{ name: "Ann" }] };
  add({ sequence: 1, compact: {}, mode: { round: 1 }, objectives: [{ name: "a" }], scoreboard });
  add({ sequence: 2, compact: { baseline: 1 }, ...same });
  const third = add({ sequence: 3, compact: { baseline: 2 }, mode: { round: 2 } });
  assert.deepEqual([third?.objectives, third?.scoreboard], [[], undefined]);
  const fourth = add({ sequence: 4, compact: { baseline: 2 }, ...same });
  assert.deepEqual(
    [fourth?.mode?.round, fourth?.objectives[0]?.name, fourth?.scoreboard?.lines[0]?.name],
    [1, "a", "Ann"],
  );
});
