// Mounted guns, ladders, and beacons on the triggers that a player can use.
import type { GetLevelResponse } from "@enfilade/proto";
import {
  BoxGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from "three";

import { INK } from "../../match/palette";
import type { Point } from "../../math";
import { ladders } from "./ladders";

const GUN_AHEAD_METERS = 0.55;
const GUN_HEIGHT_METERS = 1.3;

export class Fixtures {
  readonly object = new Group();

  private readonly steel = new MeshLambertMaterial({ color: "#3a4350" });
  private readonly glow = new MeshBasicMaterial({
    color: INK.accent,
    transparent: true,
    opacity: 0.55,
  });
  private readonly post = new CylinderGeometry(0.05, 0.1, GUN_HEIGHT_METERS, 8);
  private readonly barrel = new BoxGeometry(0.14, 0.16, 1.1);

  setLevel({ markers, links }: GetLevelResponse): void {
    this.object.clear();
    for (const ladder of ladders(links)) this.object.add(ladder);
    for (const { kind, at, outline } of markers) {
      if (!at || (kind !== "turret" && kind !== "usable_trigger")) continue;
      const fixture = kind === "turret" ? this.gun() : this.beacon();
      fixture.position.set(at.x, at.y, at.z);
      const ahead = outline[Math.floor(outline.length / 2)] ?? at;
      fixture.rotation.y = Math.atan2(ahead.x - at.x, ahead.z - at.z);
      this.object.add(fixture);
    }
  }

  show(hides: (point: Point) => boolean): void {
    for (const fixture of this.object.children) fixture.visible = !hides(fixture.position);
  }

  private gun(): Group {
    const post = new Mesh(this.post, this.steel);
    post.position.set(0, GUN_HEIGHT_METERS / 2, GUN_AHEAD_METERS);
    const barrel = new Mesh(this.barrel, this.steel);
    barrel.position.set(0, GUN_HEIGHT_METERS, GUN_AHEAD_METERS + 0.2);
    return new Group().add(post, barrel);
  }

  private beacon(): Group {
    const light = new Mesh(this.post, this.glow);
    light.scale.y = 2;
    light.position.y = GUN_HEIGHT_METERS;
    return new Group().add(light);
  }
}
