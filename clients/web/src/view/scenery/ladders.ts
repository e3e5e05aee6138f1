// Draws a ladder at each link of that kind, since the level's geometry has none.
import type { LinkInfo } from "@enfilade/proto";
import { BoxGeometry, Group, Mesh, MeshLambertMaterial } from "three";

import { RADIANS_PER_DEGREE, facingTowards, lerpPoint, type Point } from "../../math";

const CUBE = new BoxGeometry();
const PAINT = new MeshLambertMaterial({ color: "#e0b23c" });
const WIDTH_METERS = 0.6;
const RUNG_METERS = 0.35;
const BAR_METERS = 0.05;
/** The rails stand this far above the top, so that they can be seen from up there. */
const HANDHOLD_METERS = 1;

function ladder(foot: Point, top: Point): Group {
  const made = new Group();
  const bar = (x: number, y: number, width: number, height: number) => {
    const mesh = new Mesh(CUBE, PAINT);
    mesh.scale.set(width, height, BAR_METERS);
    mesh.position.set(x, y, 0);
    made.add(mesh);
  };
  const rise = top.y - foot.y;
  const height = rise + HANDHOLD_METERS;
  for (const side of [-1, 1]) bar((side * WIDTH_METERS) / 2, height / 2, BAR_METERS, height);
  for (let y = RUNG_METERS; y <= rise; y += RUNG_METERS) bar(0, y, WIDTH_METERS, BAR_METERS);
  // The wall is somewhere between the two ends, so the ladder keeps to the foot's side of the middle.
  made.position.copy(lerpPoint(foot, top, 0.4)).setY(foot.y);
  made.rotation.y = facingTowards(foot, top) * RADIANS_PER_DEGREE;
  return made;
}

export function ladders(links: readonly LinkInfo[]): Group[] {
  const drawn = new Set<string>();
  return links.flatMap(({ name, action, points }) => {
    const [from, to] = [points[0], points.at(-1)];
    // A link is listed once for each direction.
    if (action !== "ladder" || !from || !to || drawn.has(name)) return [];
    drawn.add(name);
    return [from.y < to.y ? ladder(from, to) : ladder(to, from)];
  });
}
