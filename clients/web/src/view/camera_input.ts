// Steers the camera with the pointer and the keyboard, and tells a click from a drag.
import { Vector2 } from "three";

import type { Keyboard } from "../ui/keyboard";
import type { CameraRig } from "./camera_rig";

const DRAG_PIXELS = 4;
const DEGREES_PER_PIXEL = 0.3;
const SCREENS_PER_SECOND = 0.8;
const DEGREES_PER_SECOND = 90;

export class CameraInput {
  enabled = true;

  private pressedAt: Vector2 | undefined;
  private dragging = false;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly keyboard: Keyboard,
    private readonly rig: CameraRig,
    onClick: (pixel: Vector2) => void,
  ) {
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      // A player has the mouse from the click that joins, a moment before it has a body.
      if (!this.enabled || document.pointerLockElement) return;
      canvas.setPointerCapture(event.pointerId);
      this.pressedAt = new Vector2(event.clientX, event.clientY);
      this.dragging = false;
    });
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("pointerup", (event) => {
      if (this.pressedAt && !this.dragging && event.button === 0) onClick(this.pressedAt);
      this.pressedAt = undefined;
    });
    const zoom = (event: WheelEvent) => {
      event.preventDefault();
      if (this.enabled) rig.zoom(Math.exp(event.deltaY / 800));
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }

  update(seconds: number): void {
    const { keyboard, rig } = this;
    const travel = SCREENS_PER_SECOND * seconds;
    rig.pan(keyboard.axis("KeyA", "KeyD") * travel, keyboard.axis("KeyS", "KeyW") * travel);
    rig.turn(keyboard.axis("KeyE", "KeyQ") * DEGREES_PER_SECOND * seconds, 0);
  }

  private drag(event: PointerEvent): void {
    if (!this.pressedAt) return;
    const pixel = new Vector2(event.clientX, event.clientY);
    const moved = pixel.clone().sub(this.pressedAt);
    this.dragging ||= moved.length() > DRAG_PIXELS;
    if (!this.dragging) return;
    this.pressedAt = pixel;
    if (event.buttons !== 1 || event.shiftKey || this.rig.kind === "top") {
      moved.divideScalar(this.canvas.clientHeight);
      this.rig.pan(-moved.x, moved.y);
    } else {
      this.rig.turn(-moved.x * DEGREES_PER_PIXEL, moved.y * DEGREES_PER_PIXEL);
    }
  }
}
