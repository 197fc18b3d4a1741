import type { Box } from '../injected/input/annotation.ts';

export type { Box };

/** Models refuse, or shrink past reading, a picture with a longer side. */
export const MAX_SIDE = 2000;

/** One tile of an area, from its corner, and how many there are. They run left to right, then down, from 0. */
export function tileOf({ width, height }: Box, index: number): { tile: Box; tiles: number } {
  const across = Math.ceil(width / MAX_SIDE);
  const [x, y] = [(index % across) * MAX_SIDE, Math.floor(index / across) * MAX_SIDE];
  return {
    tile: { x, y, width: Math.min(MAX_SIDE, width - x), height: Math.min(MAX_SIDE, height - y) },
    tiles: across * Math.ceil(height / MAX_SIDE),
  };
}
