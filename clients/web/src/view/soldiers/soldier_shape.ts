// A soldier made of boxes, 1.8 m tall and facing +Z. soldier_vertex.glsl poses it.
import { BoxGeometry, BufferAttribute, type BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

// The shader knows these numbers.
const TRUNK = 0;
const THIGH = 1;
const SHIN = 2;
const ARM = 3;
const GUN = 4;

// Shares of the faction's colour; the rest is dark kit.
const BRIGHT = 1;
const CLOTH = 0.5;
const KIT = 0.04;

type Triple = [number, number, number];

function box(bone: number, paint: number, size: Triple, center: Triple, turn = 0): BufferGeometry {
  const geometry = new BoxGeometry(...size).rotateY(turn).translate(...center);
  const { count } = geometry.getAttribute("position");
  const part = [bone, Math.sign(center[0]), paint];
  const parts = Float32Array.from({ length: 3 * count }, (_, i) => part[i % 3] ?? 0);
  return geometry.deleteAttribute("uv").setAttribute("part", new BufferAttribute(parts, 3));
}

export function soldierShape(): BufferGeometry {
  return mergeGeometries([
    box(TRUNK, BRIGHT, [0.46, 0.6, 0.28], [0, 1.2, 0]),
    box(TRUNK, CLOTH / 2, [0.34, 0.38, 0.16], [0, 1.25, -0.21]),
    box(TRUNK, KIT, [0.2, 0.16, 0.22], [0, 1.58, 0.03]),
    box(TRUNK, BRIGHT, [0.27, 0.17, 0.3], [0, 1.715, 0.01]),
    ...[-0.125, 0.125].flatMap((x) => [
      box(THIGH, CLOTH, [0.19, 0.48, 0.21], [x, 0.7, 0]),
      box(SHIN, CLOTH / 2, [0.16, 0.5, 0.19], [x, 0.25, 0]),
    ]),
    box(ARM, CLOTH, [0.12, 0.13, 0.42], [-0.24, 1.33, 0.15], 0.35),
    box(ARM, CLOTH, [0.12, 0.13, 0.6], [0.11, 1.33, 0.26], -0.6),
    box(GUN, KIT, [0.07, 0.12, 0.85], [-0.12, 1.43, 0.625]),
  ]);
}
