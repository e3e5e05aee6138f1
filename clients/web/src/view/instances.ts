// A growing table of numbers, a row for each instance, that several geometries can share.
import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type BufferGeometry,
  type Material,
} from "three";

const FIRST_CAPACITY = 256;

export class Instances {
  private readonly geometries: InstancedBufferGeometry[] = [];
  private buffer: InstancedInterleavedBuffer;
  private used = 0;

  /** Each name is a vec4 attribute. */
  constructor(private readonly attributes: readonly string[]) {
    this.buffer = this.allocate(FIRST_CAPACITY);
  }

  /** A mesh that draws the shape once for each row. */
  mesh(shape: BufferGeometry, material: Material, renderOrder: number): Mesh {
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(shape.index);
    for (const [name, attribute] of Object.entries(shape.attributes)) {
      geometry.setAttribute(name, attribute);
    }
    geometry.instanceCount = 0;
    this.bind(geometry);
    this.geometries.push(geometry);
    return Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder });
  }

  /** Empties the table, and makes room for up to this many rows. */
  begin(rows: number): void {
    this.used = 0;
    if (rows <= this.buffer.count) return;
    this.buffer = this.allocate(2 * rows);
    for (const geometry of this.geometries) {
      geometry.dispose();
      this.bind(geometry);
    }
  }

  /** The next attribute of the present row. */
  put(x: number, y: number, z: number, w: number): void {
    const { array } = this.buffer;
    array[this.used++] = x;
    array[this.used++] = y;
    array[this.used++] = z;
    array[this.used++] = w;
  }

  end(): void {
    this.buffer.needsUpdate = true;
    for (const geometry of this.geometries) geometry.instanceCount = this.used / this.buffer.stride;
  }

  private allocate(rows: number): InstancedInterleavedBuffer {
    const stride = 4 * this.attributes.length;
    const buffer = new InstancedInterleavedBuffer(new Float32Array(rows * stride), stride);
    return buffer.setUsage(DynamicDrawUsage);
  }

  private bind(geometry: InstancedBufferGeometry): void {
    this.attributes.forEach((name, i) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i));
    });
  }
}
