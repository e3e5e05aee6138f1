// Draws the objectives: a ring round each one's area, and a flag or a console where there is one.
import type { ObjectiveState } from "@enfilade/proto";
import {
  BoxGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RingGeometry,
} from "three";

import { ownerColor } from "../match/objective_signs";
import { isOver, whereabouts } from "../match/objectives";
import { INK } from "../match/palette";
import type { Viewpoint } from "../match/sides";
import type { Soldier } from "../match/timeline";
import { distance, raised, type Point } from "../math";
import { DRAW_ORDER } from "./draw_order";

const CORNERS = 48;
const CLOTH_METERS = 2;
const RIM = new RingGeometry(0.93, 1, CORNERS).rotateX(-Math.PI / 2).translate(0, 0.06, 0);
/** A low wall of light, since a ring on the ground cannot be seen from eye height far away. */
const FENCE = new CylinderGeometry(1, 1, 0.5, CORNERS, 1, true).translate(0, 0.25, 0);
const POLE = new BoxGeometry(0.06, 2.3, 0.06).translate(0, 1.15, 0);
const CLOTH = new BoxGeometry(0.9, 0.6, 0.03).translate(0.48, CLOTH_METERS, 0);
const CASE = new BoxGeometry(0.6, 0.45, 0.6).translate(0, 0.225, 0);
const LAMP = new BoxGeometry(0.4, 0.12, 0.4).translate(0, 0.5, 0);
const STEEL = new MeshLambertMaterial({ color: "#3a4350" });
const CARRIED_LIFT_METERS = 0.5;
/** A flag that is nearer to the camera than this would fill the view. */
const NEAREST_FLAG_METERS = 1.3;
/** Of the radius, so that it lies within the ring of a stand at the same place. */
const DESTINATION_SHARE = 0.8;
const DESTINATION_PAINT = new MeshBasicMaterial({ color: INK.accent });
const DROPPED_TILT_RADIANS = 1;
const TURNS_PER_SECOND = 0.15;

class ObjectiveShape {
  private readonly paint = new MeshBasicMaterial();
  private readonly glow = new MeshBasicMaterial({
    transparent: true,
    opacity: 0.22,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  private readonly fence = Object.assign(new Mesh(FENCE, this.glow), {
    renderOrder: DRAW_ORDER.fills,
  });

  readonly area = new Group().add(new Mesh(RIM, this.paint), this.fence);
  readonly flag = new Group().add(new Mesh(POLE, STEEL), new Mesh(CLOTH, this.paint));
  readonly console = new Group().add(new Mesh(CASE, STEEL), new Mesh(LAMP, this.paint));
  readonly destination = new Group().add(new Mesh(RIM, DESTINATION_PAINT));
  readonly object = new Group().add(this.area, this.flag, this.console, this.destination);

  setColor(color: string): void {
    this.glow.color.copy(this.paint.color.set(color));
  }
}

/** A flag goes with its carrier as he is drawn. One that is not known to be anywhere is not drawn. */
function flagPlace(
  view: Viewpoint,
  objective: ObjectiveState,
  soldiers: readonly Soldier[],
): Point | undefined {
  const { kind, status, carrier, located, position } = objective;
  if (kind !== "carry" || view.isSelf(carrier)) return undefined;
  if (status !== "carried") return whereabouts(objective);
  const feet = soldiers.find(({ row }) => row.name === carrier) ?? (located ? position : undefined);
  return feet && raised(feet, CARRIED_LIFT_METERS);
}

export class Objectives {
  readonly object = new Group();

  private readonly shapes: ObjectiveShape[] = [];

  /** `eye` is where the camera is, and moves with it. */
  constructor(private readonly eye: Point) {}

  draw(
    view: Viewpoint | undefined,
    soldiers: readonly Soldier[],
    seconds: number,
    hides: (point: Point) => boolean,
  ): void {
    for (const shape of this.shapes) shape.object.visible = false;
    if (!view) return;
    const place = (part: Group, at: Point | undefined) => {
      part.visible = at !== undefined && !hides(at);
      if (at) part.position.copy(at);
    };
    view.snapshot.objectives.forEach((objective, i) => {
      const { kind, at, to, radius, owner, status } = objective;
      const shape = (this.shapes[i] ??= this.add());
      shape.object.visible = !isOver(objective);
      shape.setColor(kind === "escort" ? INK.accent : ownerColor(view, owner));
      place(shape.area, at);
      shape.area.scale.set(radius, 1, radius);
      place(shape.console, kind === "use" ? at : undefined);
      place(shape.destination, status === "carried" ? to : undefined);
      shape.destination.scale.setScalar(DESTINATION_SHARE * radius).y = 1;
      const flag = flagPlace(view, objective, soldiers);
      const isInFace = flag && distance(raised(flag, CLOTH_METERS), this.eye) < NEAREST_FLAG_METERS;
      place(shape.flag, isInFace ? undefined : flag);
      const tilt = status === "dropped" ? DROPPED_TILT_RADIANS : 0;
      shape.flag.rotation.set(0, 2 * Math.PI * TURNS_PER_SECOND * seconds, tilt);
    });
  }

  private add(): ObjectiveShape {
    const shape = new ObjectiveShape();
    this.object.add(shape.object);
    return shape;
  }
}
