import { extname } from 'node:path';
import * as z from 'zod';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Settings } from '../config/settings.ts';
import type { Box } from '../injected/input/annotation.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { abortable, within } from '../shared/waiting.ts';
import { controlsIn, noteView, panesIn } from '../snapshot/pictures.ts';
import { type Action, type ActionContext, defineAction, type Outcome } from './action.ts';
import { filename, LIMITS, ref } from './fields.ts';
import { content, images, ownId, ownText } from './output.ts';

export type { Box };

/** Models refuse, or shrink past reading, a picture with a longer side. */
const MAX_SIDE = 2000;

/** One tile of an area, from its corner, and how many there are. They run left to right, then down, from 0. */
export function tileOf({ width, height }: Box, index: number): { tile: Box; tiles: number } {
  const across = Math.ceil(width / MAX_SIDE);
  const [x, y] = [(index % across) * MAX_SIDE, Math.floor(index / across) * MAX_SIDE];
  return {
    tile: { x, y, width: Math.min(MAX_SIDE, width - x), height: Math.min(MAX_SIDE, height - y) },
    tiles: across * Math.ceil(height / MAX_SIDE),
  };
}

/** Clients refuse a result of 1 MB. */
const RESULT_BYTES = 980_000;
const TEXT = { bytesPerCharacter: 4, mostBytes: 500_000 };

/** The room of each picture, when a call has these steps. */
export function pictureRoomOf(steps: { definition: Action }[], { maxChars }: Settings): number {
  const pictures = steps.filter(({ definition }) => definition.output.images).length;
  return (RESULT_BYTES - Math.min(TEXT.mostBytes, TEXT.bytesPerCharacter * maxChars)) / Math.max(1, pictures);
}

const withExtension = (name: string, pattern: RegExp, extension: string): string =>
  pattern.test(extname(name)) ? name : name + extension;

const pictured = {
  path: ownId,
  images,
  note: ownText.optional(),
  content: content.optional().describe('the refs that annotate drew'),
  covers: ownText.optional().describe(`a picture over ${MAX_SIDE} px a side comes in parts`),
};

/** An element's box on the page. */
async function boxOf(tab: Tab, { frame, target }: Element): Promise<Box> {
  const box = await frame.call('boxOf', target);
  for (let at = frame; at.parent; at = at.parent.frame) {
    const { corner, scale } = await at.parent.frame.call('frameGeometry', at.parent.nodeId);
    const { x, y, width, height } = box;
    Object.assign(box, {
      x: corner.x + x * scale,
      y: corner.y + y * scale,
      width: width * scale,
      height: height * scale,
    });
  }
  if (box.width < 1 || box.height < 1)
    throw new TabwardenError('not_actionable', `${target.ref} has no size, so there is nothing to picture.`);
  const page = await tab.main.call('pageBox');
  return { ...box, x: Math.max(0, box.x + page.x), y: Math.max(0, box.y + page.y) };
}

interface Shot {
  box: Box;
  name: string;
  /** The box is on the page, and not in the window. */
  beyondWindow: boolean;
  annotate: boolean | undefined;
  /** What the box holds and the picture cannot show. */
  note?: string | undefined;
}

const MAX_NAMED_PANES = 3;

/** For a picture that is meant to show all of the page, or of an element. */
async function noteOnPanes({ tab, refs }: ActionContext, element?: Element): Promise<string | undefined> {
  const panes = await panesIn(tab, element?.frame ?? tab.main, element?.target);
  const named = panes.slice(0, MAX_NAMED_PANES).map(({ mark }) => refs.show(mark));
  if (named.length === 0) return undefined;
  return `The picture is only a part: it lacks what is scrolled out of view in ${named.join(', ')}. Use scroll with such a ref and take another, or resize for a larger window.`;
}

/** Draws the refs of the controls in `area`, a part of the window or beyond it, and lists them. */
async function annotated(
  { tab, refs }: ActionContext,
  data: string,
  mimeType: string,
  area: Box,
): Promise<{ data: string; content: string }> {
  await tab.main.noteListeners();
  const controls = await controlsIn(tab, area);
  const tags = controls.map(({ box, mark }) => ({
    box: { ...box, x: box.x - area.x, y: box.y - area.y },
    text: refs.show(mark),
  }));
  return {
    data: await tab.main.call('drawTags', data, mimeType, tags),
    content: controls.map(({ line }) => `${line}\n`).join(''),
  };
}

/** The file keeps the picture as it was taken, and the result gets what it has room for. */
async function attached(
  { tab, pictureRoom }: ActionContext,
  data: string,
  mimeType: string,
): Promise<Outcome<typeof pictured>> {
  if (data.length <= pictureRoom) return { images: [{ data, mimeType }] };
  const jpeg = await tab.main.call('compressed', data, pictureRoom);
  if (jpeg) return { images: [{ data: jpeg, mimeType: 'image/jpeg' }] };
  return {
    images: [],
    note: 'The picture is saved, but is too large for this result. Take one screenshot a call, or one of a ref.',
  };
}

/** Pictures a box one tile at a time, left to right and top to bottom, at full size. */
async function picture(context: ActionContext, shot: Shot, index = 0): Promise<Outcome<typeof pictured>> {
  const { box, name, beyondWindow } = shot;
  const { tab, memory, files } = context;
  const { tile, tiles } = tileOf(box, index);
  const { x: left, y: top, width, height } = tile;
  const type = /\.jpe?g$/i.test(name) ? 'jpeg' : 'png';
  const clip = { x: box.x + left, y: box.y + top, width, height };
  const mimeType = `image/${type}`;
  const plain = await tab.screenshot({ type, clip, fullPage: beyondWindow });
  const scrolled = await noteView(tab);
  const moved = (by: number): Box => ({ ...clip, x: clip.x + scrolled.x * by, y: clip.y + scrolled.y * by });
  memory.picture = { document: tab.main.number, area: beyondWindow ? clip : moved(1) };
  const { data, content } = shot.annotate
    ? await annotated(context, plain, mimeType, beyondWindow ? moved(-1) : clip)
    : { data: plain, content: undefined };
  const { images, note } = await attached(context, data, mimeType);
  const covers = `y ${top} to ${Math.round(top + height)} of ${Math.round(box.height)} px`;
  return {
    path: await files.write(name, Buffer.from(data, 'base64')),
    content,
    ...(tiles > 1 && {
      covers:
        box.width > MAX_SIDE
          ? `x ${left} to ${Math.round(left + width)} of ${Math.round(box.width)} px, ${covers}`
          : covers,
    }),
    images,
    note: [shot.note, note].filter(Boolean).join(' ') || undefined,
    more: index + 1 < tiles ? () => picture(context, shot, index + 1) : undefined,
  };
}

export const screenshot = defineAction({
  summary: 'A picture of the window, ref or full_page; annotate draws the refs on it',
  hint: 'annotate draws refs',
  input: {
    filename: filename.optional(),
    ref: ref.optional(),
    full_page: z.boolean().optional(),
    annotate: z.boolean().optional(),
  },
  output: pictured,
  effect: 'reads',
  async run(context, input) {
    const { tab } = context;
    const name = withExtension(input.filename ?? 'screenshot', /^\.(png|jpe?g)$/i, '.png');
    const { annotate } = input;
    if (input.ref) {
      const element = context.element(input.ref);
      const box = await boxOf(tab, element);
      const note = await noteOnPanes(context, element);
      return picture(context, { box, name, annotate, beyondWindow: true, note });
    }
    const window = await tab.windowSize();
    const page = input.full_page ? await tab.main.call('pageBox') : undefined;
    // A document without a root has no size, and Playwright would wait for it to get one.
    const whole = page?.width ? page : undefined;
    const { width, height } = whole ?? window;
    return picture(context, {
      box: { x: 0, y: 0, width, height },
      name,
      annotate,
      beyondWindow: whole !== undefined,
      note: whole && (await noteOnPanes(context)),
    });
  },
});

export const pdfSave = defineAction({
  summary: 'Save the page as a PDF',
  input: { filename: filename.optional() },
  output: { path: ownId },
  effect: 'reads',
  async run({ tab, files, settings, signal }, input) {
    const printing = tab.page.pdf({ printBackground: true }).catch((error) => {
      throw new TabwardenError(
        'pdf_failed',
        `The browser could not print the page (${causeOf(error)}). Try screenshot.`,
      );
    });
    const data = await within(abortable(printing, signal), settings.navigationTimeout * 1000, undefined);
    if (!data)
      throw new TabwardenError(
        'pdf_failed',
        `Printing took over ${settings.navigationTimeout} s. Try screenshot.`,
      );
    return {
      path: await files.write(withExtension(input.filename ?? 'page', /^\.pdf$/i, '.pdf'), data),
    };
  },
});

const side = z.number().int().min(LIMITS.viewport.least).max(LIMITS.viewport.most);

export const resize = defineAction({
  summary: "Set the window's size",
  input: { width: side, height: side },
  output: { viewport: z.object({ width: z.number(), height: z.number() }) },
  effect: 'interacts',
  async run({ tab }, viewport) {
    await tab.resize(viewport);
    return { viewport };
  },
});
