// Draws doors: a leaf on its hinge in a frame, a bar across a locked one, and the planks of a broken one.
import { BoxGeometry, Group, Mesh, MeshLambertMaterial, type Material } from "three";

import { isShut, type Door } from "../../match/doors";
import { ORIGIN, RADIANS_PER_DEGREE, easeShare, lerp, type Point } from "../../math";

const CUBE = new BoxGeometry();
const WOOD = new MeshLambertMaterial({ color: "#b9773c" });
const DARK_WOOD = new MeshLambertMaterial({ color: "#6e4423" });
const BRASS = new MeshLambertMaterial({ color: "#ffd977" });
const BAR = new MeshLambertMaterial({ color: "#d8352a" });

const OPEN_DEGREES = 100;
const SWING_SECONDS = 0.07;
const JAMB_METERS = 0.07;
/** How far the frame stands out on each side, so that it shows in a wall that is thicker than the door. */
const FRAME_PROUD_METERS = 0.14;
const PLANKS = 4;

type Triple = [number, number, number];

function box(material: Material, size: Triple, center: Triple): Mesh {
  const made = new Mesh(CUBE, material);
  made.scale.set(...size);
  made.position.set(...center);
  return made;
}

/** About the middle of the door's base, with its width along X. */
class DoorShape {
  readonly object = new Group();

  private readonly leaf = new Group();
  private readonly bar: Mesh;
  private readonly planks = new Group();

  constructor(readonly door: Door) {
    const { at = ORIGIN, size = ORIGIN, facing } = door.info;
    const { x: width, y: height, z: depth } = size;
    this.object.position.copy(at);
    this.object.rotation.y = facing * RADIANS_PER_DEGREE;

    const thick = depth + 2 * FRAME_PROUD_METERS;
    this.object.add(
      box(DARK_WOOD, [JAMB_METERS, height, thick], [-width / 2, height / 2, 0]),
      box(DARK_WOOD, [JAMB_METERS, height, thick], [width / 2, height / 2, 0]),
      box(DARK_WOOD, [width + JAMB_METERS, JAMB_METERS, thick], [0, height, 0]),
    );

    this.leaf.position.x = -width / 2;
    const panel: Triple = [0.62 * width, 0.3 * height, depth + 0.02];
    this.leaf.add(
      box(WOOD, [width, height, depth], [width / 2, height / 2, 0]),
      box(DARK_WOOD, panel, [width / 2, 0.24 * height, 0]),
      box(DARK_WOOD, panel, [width / 2, 0.74 * height, 0]),
      box(BRASS, [0.14, 0.05, depth + 0.14], [0.86 * width, 0.48 * height, 0]),
    );

    this.bar = box(BAR, [width + 0.2, 0.16, thick + 0.08], [0, 0.58 * height, 0]);
    for (let i = 0; i < PLANKS; i++) {
      const length = height * (0.35 + 0.1 * (i % 3));
      const across = width * ((i + 0.5) / PLANKS - 0.5);
      const center: Triple = [across, 0.03 + 0.012 * i, 0.5 + 0.25 * (i % 2)];
      const plank = box(i % 2 ? DARK_WOOD : WOOD, [width / (PLANKS + 1), 0.04, length], center);
      plank.rotation.y = 0.5 * Math.sin(2.4 * i + 1);
      this.planks.add(plank);
    }
    this.object.add(this.leaf, this.bar, this.planks);
  }

  update(share: number): void {
    const { state, swing } = this.door;
    const angle = isShut(this.door) ? 0 : -swing * OPEN_DEGREES * RADIANS_PER_DEGREE;
    this.leaf.rotation.y = lerp(this.leaf.rotation.y, angle, share);
    this.leaf.visible = state !== "broken";
    this.bar.visible = state === "locked";
    this.planks.visible = state === "broken";
    this.planks.rotation.y = swing > 0 ? 0 : Math.PI;
  }
}

export class DoorsView {
  readonly object = new Group();

  private doors: readonly Door[] = [];
  private shapes: DoorShape[] = [];
  private drawnAt = -Infinity;

  /** A door opens within one tick, so its swing keeps the page's time, and ends even in a pause. */
  draw(doors: readonly Door[], hides: (point: Point) => boolean): void {
    if (doors !== this.doors) {
      this.doors = doors;
      this.shapes = doors.map((door) => new DoorShape(door));
      this.object.clear();
      for (const { object } of this.shapes) this.object.add(object);
      this.drawnAt = -Infinity;
    }
    const now = performance.now();
    const share = easeShare((now - this.drawnAt) / 1000, SWING_SECONDS);
    this.drawnAt = now;
    for (const shape of this.shapes) {
      shape.object.visible = !hides(shape.object.position);
      shape.update(share);
    }
  }
}
