/** What is drawn over what. Ghosts come before soldiers, so that only the level can hide one. */
export const DRAW_ORDER = {
  fills: 1,
  lines: 2,
  markers: 3,
  ghosts: 4,
  soldiers: 5,
  tracers: 6,
  healthBars: 7,
  haze: 8,
} as const;
