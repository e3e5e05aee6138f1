// What the screen says of objectives, to each side and to a spectator.
import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { EventSchema, MatchInfoSchema, SnapshotSchema } from "@enfilade/proto";

import { signsFor } from "../src/match/objective_signs";
import { Viewpoint } from "../src/match/sides";
import { taskAt } from "../src/play/tasks";
import { noticeFor } from "../src/ui/notices";
import { reasonOf } from "../src/ui/outcome";

const INFO = create(MatchInfoSchema, { factions: [{ name: "blue" }, { name: "red" }] });
const MODE = { sides: ["blue", "red"], scoreLimit: 3, respawning: true };
const FEET = { x: 0, y: 0, z: 0 };

/** Ann's, or with no faction a spectator's. */
function viewOf(faction: string, ...objectives: object[]): Viewpoint {
  const player = faction ? { character: { name: "Ann", faction } } : undefined;
  return new Viewpoint(INFO, create(SnapshotSchema, { mode: MODE, objectives, player }));
}

function flag(owner: string, x: number, rest = {}): object {
  return { name: `${owner}_flag`, kind: "carry", owner, at: { x }, status: "in_place", ...rest };
}

const signs = (view: Viewpoint) => signsFor(view).map(({ text, at }) => `${text} @${at.x}`);

test("an area is worded from the side that looks at it", () => {
  const area = { name: "a", kind: "hold", owner: "red", at: {}, radius: 5, status: "in_place" };
  const texts = (rest: object) =>
    ["red", "blue", ""].map((side) => signsFor(viewOf(side, { ...area, ...rest }))[0]?.text);
  assert.deepEqual(texts({}), ["Defend", "Attack", ""]);
  assert.deepEqual(texts({ taker: "blue" }), ["Being taken", "Capturing", "blue is taking it"]);
  assert.match(taskAt(viewOf("blue", { ...area, contested: true }), FEET).text, /A is contested/);
  assert.equal(taskAt(viewOf("blue", area), { ...FEET, x: 5.1 }), undefined);
});

test("a carrier is sent to the objective's own place, or else to its side's stand", () => {
  const carried = { status: "carried", taker: "red", carrier: "Ann", position: { x: 5 } };
  const ours = flag("red", -9, { status: "carried", taker: "blue", position: { x: 2 } });
  const waiting = viewOf("red", flag("blue", 9, carried), ours);
  assert.deepEqual(signs(waiting), ["Bring it here @-9", "Your flag, last seen @2"]);
  assert.match(taskAt(waiting, FEET).text, /once your flag is home/);
  const free = viewOf("red", flag("blue", 9, { ...carried, to: { x: -7 } }), ours);
  assert.equal(signs(free)[0], "Bring it here @-7");
  assert.match(taskAt(free, FEET).text, /^You have their flag\. Take it to/);
});

test("an escort shows its exit, and its man only where he is known to have been", () => {
  const escort = { kind: "escort", status: "carried", taker: "red", at: { x: 9 } };
  const known = { ...escort, carrier: "envoy", position: { x: 1 }, located: true };
  assert.deepEqual(signs(viewOf("red", known)), ["Exit @9", "Escort envoy @1"]);
  assert.deepEqual(signs(viewOf("blue", escort)), ["Guard the exit @9"]);
});

test("news is good or bad by side, even when the fog hides who did it", () => {
  const value = { objective: "red_flag", owner: "red", change: "delivered" };
  const event = create(EventSchema, { kind: { case: "objectiveChanged", value } });
  assert.deepEqual(
    ["red", "blue", ""].map((side) => noticeFor(viewOf(side, flag("red", 0)), event)),
    [
      { text: "The enemy captured your flag", isGood: false },
      { text: "Your side captured their flag", isGood: true },
      { text: "blue captured the red flag" },
    ],
  );
});

test("an ending tells the score limit from the clock", () => {
  const reason = (score: number, secondsLeft: number) => {
    const ending = { winner: "red", scores: [{ faction: "red", score }] };
    return reasonOf(create(SnapshotSchema, { ...ending, mode: { ...MODE, secondsLeft } }));
  };
  assert.deepEqual([reason(3, 40), reason(2, 0)], ["red was first to 3", "Time ran out"]);
});
