// Some layers and their switches. A layer is drawn only while it is on.
import { Group } from "three";

import type { Point } from "../math";
import { checkbox } from "../ui/controls";
import { element } from "../ui/dom";
import type { Label } from "../view/labels";
import type { Layer } from "./layer";
import { Sketch } from "./sketch";

export class LayerSet<Subject> {
  readonly object = new Group();
  readonly switches = element("div", "switches");

  private readonly sketches = new Map<Layer<Subject>, Sketch>();
  private subject: Subject | undefined;

  constructor(
    layers: readonly Layer<Subject>[],
    private readonly hides: (point: Point) => boolean = () => false,
  ) {
    for (const layer of layers) {
      const sketch = new Sketch(layer);
      sketch.object.visible = layer.shownAtFirst;
      this.sketches.set(layer, sketch);
      this.object.add(sketch.object);
      const onChange = (shown: boolean) => {
        sketch.object.visible = shown;
        this.redraw(layer, sketch);
      };
      this.switches.append(checkbox(layer.title, layer.shownAtFirst, onChange, layer.color));
    }
    this.show(undefined);
  }

  get labels(): Label[] {
    return this.object.visible ? [...this.sketches.values()].flatMap(({ labels }) => labels) : [];
  }

  show(subject: Subject | undefined): void {
    this.subject = subject;
    this.redrawAll();
  }

  redrawAll(): void {
    for (const [layer, sketch] of this.sketches) this.redraw(layer, sketch);
  }

  private redraw(layer: Layer<Subject>, sketch: Sketch): void {
    sketch.redraw(() => {
      if (this.subject && sketch.object.visible) layer.draw(sketch, this.subject);
    }, this.hides);
  }
}
