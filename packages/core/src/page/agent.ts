/** Our code inside a page. It runs in an isolated world, out of the reach of the page's scripts. */
import { looksUnfinished, nextFrame, quiet, watchDocument } from './activity.ts';
import { type Listens, noteListeners } from './affordances.ts';
import { findOption, isOpen, prepareFilter, readChoice, selectNative, showsOptions } from './choices.ts';
import * as fields from './fields.ts';
import * as goal from './goal/functions.ts';
import { setDocumentNumber } from './identity.ts';
import { headingsBeside } from './outline.ts';
import { endClick, locate, prepareClick, throughFrame } from './pointer.ts';
import { Refusal } from './refusal.ts';
import { inView, scrollBy } from './scrolling.ts';
import { hasSuspects, takeSuspects } from './shadow-hosts.ts';
import { nodeAt } from './spots.ts';
import { called, resolve, type Target } from './targets.ts';
import {
  fileAddress,
  fileInputOf,
  hasFileInput,
  saveOwnAddress,
  takesDrops,
  wasDropped,
  watchDrop,
} from './transfers.ts';
import { addClosedRoot, focusedElement, isElement, naturalize } from './tree.ts';
import { watchValidation } from './validation.ts';
import * as views from './views.ts';
import { walk } from './walk.ts';

/** What Node may call, as `frame.call(name, ...args)`. */
const functions = {
  ...views,
  ...fields,
  ...goal,
  ...{ looksUnfinished, nextFrame, quiet, walk, headingsBeside, nodeAt, takeSuspects },
  ...{ called, locate, prepareClick, endClick, throughFrame, inView, scrollBy },
  ...{ selectNative, isOpen, showsOptions, findOption, prepareFilter, readChoice },
  ...{ fileInputOf, hasFileInput, takesDrops, watchDrop, wasDropped, fileAddress, saveOwnAddress },
  document: (): Document => document,
  frameHasFocus: (spot: number): boolean => focusedElement() === nodeAt(spot),
  boxOf(target: Target): { x: number; y: number; width: number; height: number } {
    const element = resolve(target);
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    return element.getBoundingClientRect().toJSON();
  },
  frameCorner(spot: number): { x: number; y: number } {
    const frame = nodeAt(spot) as Element;
    const { x, y } = frame.getBoundingClientRect();
    return { x: x + frame.clientLeft, y: y + frame.clientTop };
  },
  pageBox(): { x: number; y: number; width: number; height: number } {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return { x: scrollX, y: scrollY, width: scrollWidth, height: scrollHeight };
  },
};

export type PageFunctions = typeof functions;

export interface Reply {
  value?: unknown;
  refusal?: Pick<Refusal, 'code' | 'message' | 'passing'>;
  /** The walk met elements that may hold closed shadow roots. */
  suspects?: boolean;
}

export function start(documentNumber: number): void {
  setDocumentNumber(documentNumber);
  watchDocument();
  watchValidation();
}

export function invoke(name: keyof PageFunctions, args: unknown[]): unknown {
  return Reflect.apply(functions[name], undefined, args);
}

/** Replies as JSON text, which crosses the protocol several times faster than an object. */
export async function reply(name: keyof PageFunctions, args: unknown[]): Promise<string> {
  try {
    return JSON.stringify({ value: await invoke(name, args), suspects: hasSuspects() } satisfies Reply);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, passing } = error;
    return JSON.stringify({ refusal: { code, message, passing } } satisfies Reply);
  }
}

/** Takes nodes that the debugger found: those with listeners, and closed shadow roots. */
export function adopt(kinds: Listens[][], ...nodes: Node[]): void {
  nodes.forEach((node, index) => {
    if (node.ownerDocument !== document) return;
    naturalize(node);
    const root = node.getRootNode();
    if (root instanceof ShadowRoot && root.mode === 'closed') addClosedRoot(root);
    if (isElement(node)) noteListeners(node, kinds[index] ?? []);
  });
}
