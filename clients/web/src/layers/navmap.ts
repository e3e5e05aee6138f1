// The grid by which a soldier gets past standing characters, and its way round them.
import { INK } from "../match/palette";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

const CELL_COLORS: Record<string, string> = { ".": INK.cyan, o: INK.accent };
/** From a cell's middle to a corner, a little short so that the grid shows. */
const CORNER_SHARE = 0.58;

export const navmap: Layer<MindSubject> = {
  title: "Navmap",
  color: INK.cyan,
  shownAtFirst: true,
  linePixels: 3,
  throughWalls: false,

  draw(sketch, { explanation }) {
    if (!explanation.navmap?.center) return;
    const { center, cellSize, rows, way } = explanation.navmap;
    const offset = (index: number) => (index - (rows.length - 1) / 2) * cellSize;
    rows.forEach((letters, row) => {
      Array.from(letters).forEach((letter, column) => {
        const color = CELL_COLORS[letter];
        if (!color) return;
        const middle = { x: center.x + offset(column), y: center.y, z: center.z + offset(row) };
        const square = circle(middle, CORNER_SHARE * cellSize, 8).filter((_, i) => i % 2 === 1);
        sketch.fill(square, color, 0.35);
      });
    });
    sketch.path([center, ...way], INK.white);
  },
};
