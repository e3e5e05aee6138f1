// The list of layers.
import { beliefs } from "./beliefs";
import { cones } from "./cones";
import type { Layer, LevelSubject, MindSubject } from "./layer";
import { navmesh } from "./navmesh";
import { positions } from "./positions";
import { route } from "./route";
import { spawns } from "./spawns";

/** Drawn once for each level. */
export const LEVEL_LAYERS: readonly Layer<LevelSubject>[] = [navmesh, spawns];

/** Drawn for each explanation of the selected soldier. */
export const MIND_LAYERS: readonly Layer<MindSubject>[] = [cones, beliefs, route, positions];
