// The list of layers.
import { aim } from "./aim";
import { beliefs } from "./beliefs";
import { blockers } from "./blockers";
import { influence, jobs, orders, ownOrder } from "./commander";
import { cones } from "./cones";
import { cover } from "./cover";
import { grenades } from "./grenades";
import type { CommanderSubject, Layer, LevelSubject, MindSubject } from "./layer";
import { links } from "./links";
import { markers } from "./markers";
import { navmap } from "./navmap";
import { navmesh } from "./navmesh";
import { pickups, supplies } from "./pickups";
import { positions } from "./positions";
import { prediction } from "./prediction";
import { regions } from "./regions";
import { route } from "./route";
import { spawns } from "./spawns";
import { squad } from "./squad";
import { suppression } from "./suppression";
import { tacticalPoints } from "./tactical_points";
import { ownZone, zones } from "./zones";

/** Drawn once for each level. */
export const LEVEL_LAYERS: readonly Layer<LevelSubject>[] = [
  navmesh,
  regions,
  tacticalPoints,
  cover,
  zones,
  blockers,
  links,
  markers,
  pickups,
  spawns,
];

/** Drawn for each explanation of the selected soldier. */
export const MIND_LAYERS: readonly Layer<MindSubject>[] = [
  cones,
  beliefs,
  aim,
  route,
  navmap,
  grenades,
  positions,
  prediction,
  suppression,
  supplies,
  squad,
  ownOrder,
  ownZone,
];

/** Drawn for each explanation of the commander that is picked. */
export const COMMANDER_LAYERS: readonly Layer<CommanderSubject>[] = [influence, jobs, orders];
