/** Puts a page into the conditions under which it fails. */
import * as z from 'zod';
import type { Device } from '../../browser/cdp/device.ts';
import { unlessGone } from '../../browser/cdp/frame.ts';
import { knownDevices } from '../../browser/cdp/playwright.ts';
import { invalid } from '../../shared/result.ts';
import { didYouMean } from '../../shared/spelling.ts';
import { defineAction } from '../action.ts';
import { LIMITS, text, words } from '../fields.ts';
import { ownId, ownText, siteTextWithRefs } from '../output.ts';

function deviceNamed(written: string): Device {
  const devices = knownDevices();
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_()-]/g, '');
  const name = Object.keys(devices).find((known) => letters(known) === letters(written));
  if (name) return { ...(devices[name] as Device), name };
  const hint = didYouMean(written, Object.keys(devices));
  throw invalid(
    `device "${written.slice(0, 60)}" is not in Playwright's list, which has such as iPhone 15, Pixel 7, iPad Mini and Desktop Chrome.${hint}`,
  );
}

export const emulate = defineAction({
  summary:
    "Make all tabs a device of Playwright's list, light or dark, or offline, and keep what is not given. With no input, back to normal",
  hint: 'such as iPhone 15; no input resets',
  input: {
    device: words.optional(),
    color_scheme: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(['light', 'dark'], 'must be light or dark'))
      .optional(),
    offline: z.boolean().optional(),
  },
  output: {
    device: ownId.optional(),
    viewport: z.object({ width: z.number(), height: z.number() }).optional(),
    color_scheme: ownId.optional(),
    offline: z.boolean().optional(),
    note: siteTextWithRefs
      .optional()
      .describe('what is too wide for the device, or hard to read in the scheme'),
  },
  effect: 'interacts',
  passive: true,
  async run({ tabs, tab, settle }, input) {
    const resets = Object.values(input).every((value) => value === undefined);
    const before = resets ? {} : tabs.emulation.conditions;
    const device = input.device ? deviceNamed(input.device) : before.device;
    const { color_scheme: colorScheme = before.colorScheme, offline = before.offline } = input;
    await tab.bounded(tabs.emulation.set({ device, colorScheme, offline }, tab, tabs.all()));
    await settle();
    const notes = await Promise.all([
      input.device && unlessGone(tab.main.call('tooWide', device?.viewport.width ?? 0)),
      input.color_scheme && unlessGone(tab.main.call('faintest')),
    ]);
    const note = notes.filter(Boolean).join(' ');
    return {
      ...{ device: device?.name, viewport: (device && tab.page.viewportSize()) ?? undefined },
      ...{ color_scheme: colorScheme, offline: offline || undefined, note: note || undefined },
    };
  },
});

export const mock = defineAction({
  summary:
    'Answer the requests that match url (* for any text) with status and text, and send nothing. With no input, remove all mocks',
  hint: '* in url; no input resets',
  input: {
    url: z.string().trim().min(1).max(LIMITS.url).optional(),
    // A model that must fill in every field sends 0 for none.
    status: z
      .number()
      .int()
      .refine((status) => status === 0 || (status >= 200 && status <= 599), 'must be from 200 to 599')
      .optional(),
    text: text.optional(),
  },
  output: { mocks: z.array(ownText).describe('the patterns in force; the first that matches answers') },
  effect: 'reads',
  needsDev: true,
  check: (input) =>
    !input.url && Boolean(input.status || input.text) && 'url is required with status or text.',
  async run({ mocks }, input) {
    if (input.url) mocks.add({ url: input.url, status: input.status || 200, text: input.text ?? '' });
    else mocks.clear();
    return { mocks: mocks.patterns };
  },
});
