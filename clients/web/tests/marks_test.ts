import assert from "node:assert/strict";
import { test } from "node:test";

import { fromJson } from "@bufbuild/protobuf";
import { EventSchema } from "@enfilade/proto";

import { fallBefore } from "../src/review/marks";

test("a death leads back to the fall that the victim never got up from", () => {
  const marks = [
    { tick: 1, actor: "a", downed: {} },
    { tick: 2, actor: "b", downed: {} },
    { tick: 3, actor: "b", revived: {} },
    { tick: 4, actor: "a", killed: {} },
    { tick: 5, actor: "b", killed: {} },
    { tick: 6, actor: "a", killed: {} },
  ].map((json) => fromJson(EventSchema, json));
  const falls = marks.slice(3).map((death) => fallBefore(death, marks).tick);
  assert.deepEqual(falls, [1, 5, 6]);
});
