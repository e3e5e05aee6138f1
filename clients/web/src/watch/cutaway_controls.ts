// The cut-away's switch, and the slider that peels off upper floors.
import type { Box3 } from "three";

import type { Point } from "../math";
import { checkbox } from "../ui/controls";
import { element, setText } from "../ui/dom";

/** A level with less between its lowest and highest floors has only one storey. */
const STOREY_METERS = 2;
const STEP_METERS = 0.5;

export class CutawayControls {
  enabled = true;

  private readonly switch = checkbox("Cut away roofs", true, (on) => (this.enabled = on));
  private readonly slider = Object.assign(element("input"), { type: "range" });
  private readonly reading = element("span", "number");
  private readonly floors = element("label", "slider", "Floors", this.slider, this.reading);
  private followedFloor = Infinity;

  readonly element = element("div", "switches", this.switch, this.floors);

  constructor() {
    this.slider.step = String(STEP_METERS);
    this.slider.addEventListener("input", () => this.showReading());
  }

  reset({ min, max }: Box3): void {
    this.slider.min = String(Math.ceil(min.y) + STEP_METERS);
    this.slider.max = String(Math.ceil(max.y) + STEP_METERS);
    this.slider.value = this.slider.max;
    this.floors.hidden = max.y - min.y < STOREY_METERS;
    this.showReading();
  }

  toggle(): void {
    this.switch.click();
  }

  /** Floors over the head of a followed soldier come off by themselves. */
  highestFloor(followed: Point | undefined): number {
    if (!followed) return this.chosenFloor();
    // It moves in strides, since each change redraws the floor map.
    const wanted = followed.y + 1.25;
    if (Math.abs(wanted - this.followedFloor) > STEP_METERS) this.followedFloor = wanted;
    return Math.min(this.followedFloor, this.chosenFloor());
  }

  private chosenFloor(): number {
    return this.slider.value === this.slider.max ? Infinity : this.slider.valueAsNumber;
  }

  private showReading(): void {
    const floor = this.chosenFloor();
    setText(this.reading, floor === Infinity ? "all" : `≤ ${floor} m`);
  }
}
