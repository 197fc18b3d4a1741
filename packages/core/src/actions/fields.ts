/** The fields that several actions share, and the limits on input. */
import * as z from 'zod';
import { withScheme } from '../shared/url.ts';

export const LIMITS = {
  text: 100_000,
  url: 8192,
  steps: 50,
  stepsOfRows: 1000,
  seconds: 120,
  heldSeconds: 15,
  files: 20,
  points: 200,
  pages: 100,
  rows: 50_000,
  extracted: 20_000_000,
  viewport: { least: 200, most: 4096 },
  pixels: 1_000_000,
} as const;

function numbered(pattern: RegExp, prefix: string, example: string): z.ZodType<string, string> {
  return z
    .string()
    .trim()
    .regex(pattern, `must look like ${example}`)
    .transform((written) => `${prefix}${Number(written.replace(/\D/g, ''))}`);
}

export const ref = numbered(
  /^[[(]?(?:ref\s*[=:]\s*)?[@#]?e?\d{1,9}[\])]?$/i,
  'e',
  'e3, a ref from a snapshot',
);
export const tabId = numbered(/^(?:tab[_ -]?)?\d{1,6}$/i, 'tab_', 'tab_2, an id from tabs');
export const text = z.string().max(LIMITS.text);
export const words = z.string().trim().min(1).max(1000);
export const pixels = z.number().min(-LIMITS.pixels).max(LIMITS.pixels);
export const coordinate = pixels.min(0);

export const url = z
  .string()
  .trim()
  .min(1)
  .max(LIMITS.url)
  .transform((written) => withScheme(written.replace(/^<(.+)>$/, '$1')));

export const filename = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must hold no control characters');
