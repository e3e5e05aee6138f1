// What the measurement asks the server about its level.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import {
  CheckSightRequestSchema,
  CheckSightResponseSchema,
  GetLevelResponseSchema,
} from "@enfilade/proto";

import { Navmesh } from "../../src/level/navmesh";
import type { Point } from "../../src/math";
import type { Ground } from "./client";

const MOST_LINES_IN_CALL = 1024;

async function post(address: string, method: string, body: Uint8Array): Promise<Uint8Array> {
  const response = await fetch(`http://${address}/enfilade.v1.MatchService/${method}`, {
    method: "POST",
    headers: { "Content-Type": "application/x-protobuf" },
    body,
  });
  if (!response.ok) throw new Error(`${method}: ${await response.text()}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function fetchGround(address: string): Promise<Ground> {
  const reply = await post(address, "GetLevel", new Uint8Array());
  const message = fromBinary(GetLevelResponseSchema, reply);
  return { message, navmesh: new Navmesh(message.polygons) };
}

/** For each point, whether the level leaves a clear line to it. */
export async function areInSight(
  address: string,
  from: Point,
  points: Point[],
): Promise<boolean[]> {
  const clear: boolean[] = [];
  for (let first = 0; first < points.length; first += MOST_LINES_IN_CALL) {
    const lines = points.slice(first, first + MOST_LINES_IN_CALL).map((to) => ({ from, to }));
    const request = toBinary(CheckSightRequestSchema, create(CheckSightRequestSchema, { lines }));
    const reply = fromBinary(CheckSightResponseSchema, await post(address, "CheckSight", request));
    clear.push(...reply.answers.map((answer) => answer.clear));
  }
  return clear;
}
