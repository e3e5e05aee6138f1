// A level as the viewer holds it.
import { MatchService, type GetLevelResponse } from "@enfilade/proto";
import { Box3, Vector3 } from "three";

import { call } from "../net/calls";
import { Navmesh, type Polygon } from "./navmesh";

export interface Level {
  /** As it came, for its markup. */
  readonly message: GetLevelResponse;
  readonly vertices: Float32Array;
  readonly triangles: Uint32Array;
  readonly navmesh: Navmesh;
  /** The ground that the fight can reach: the play space, and any island with a spawn. */
  readonly arena: readonly Polygon[];
  readonly arenaBounds: Box3;
}

const SPAWNS_SEARCHED = 64;
const SPAWN_SNAP_METERS = 2;

export async function fetchLevel(matchId: string): Promise<Level> {
  const level = await call(MatchService.method.getLevel, { matchId });
  const navmesh = new Navmesh(level.polygons);
  const islands = new Set([0]);
  for (const { at } of level.spawns.slice(-SPAWNS_SEARCHED)) {
    const polygon = at && navmesh.polygonUnder(at, SPAWN_SNAP_METERS);
    if (polygon) islands.add(polygon.island);
  }
  const arena = navmesh.polygons.filter(({ island }) => islands.has(island));
  const corners = arena.flatMap((polygon) => polygon.corners);
  return {
    vertices: new Float32Array(level.vertices),
    triangles: new Uint32Array(level.triangles),
    navmesh,
    message: level,
    arena,
    arenaBounds: new Box3().setFromPoints(corners.map(({ x, y, z }) => new Vector3(x, y, z))),
  };
}

/** Makes prediction obey the blockers that a snapshot says are standing. */
export function shutBlockedGround(
  { navmesh, message }: Pick<Level, "navmesh" | "message">,
  standing: readonly number[],
): void {
  navmesh.shut = new Set(standing.flatMap((index) => message.blockers[index]?.polygons ?? []));
}
