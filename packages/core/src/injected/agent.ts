/** Our code inside a page. It runs in an isolated world, out of the reach of the page's scripts. */
import {
  disownTimers,
  hasTimerDue,
  looksUnfinished,
  nextFrame,
  quiet,
  watchDocument,
} from './activity/activity.ts';
import { claimChanges } from './activity/origins.ts';
import { type Listens, noteListeners } from './aria/affordances.ts';
import { findAgain, likenessOf } from './data/chosen-pager.ts';
import * as extraction from './data/extraction.ts';
import { keepListening } from './dom/listening.ts';
import { nodeAt, nodeIdOf } from './dom/node-ids.ts';
import { Refusal } from './dom/refusal.ts';
import { addClosedRoot, focusedElement, isElement, naturalize, rootElement } from './dom/tree.ts';
import * as goal from './goal/functions.ts';
import { drawTags, placeControls } from './input/annotation.ts';
import { watchValidation } from './input/attempts.ts';
import { aimAtBoxes, focusBox, readBoxes, startBoxes } from './input/boxes.ts';
import { compressed } from './input/canvas.ts';
import { endClick, guardClick, prepareClick } from './input/click-guard.ts';
import { watchCopies } from './input/copies.ts';
import { fateOfText } from './input/echoes.ts';
import {
  commit,
  focusedField,
  prepareText,
  readBack,
  readDocument,
  setFormatted,
  writeDocument,
} from './input/fields.ts';
import { inspectField } from './input/inspection.ts';
import { insertHere, isAimed, paste, pasteHere, takeStroke } from './input/key-guard.ts';
import { tryLeaving } from './input/leaving.ts';
import { frameGeometry, locate, requireInside, throughFrame } from './input/pointer.ts';
import { bringIntoWindow, hitAt, noteView } from './input/points.ts';
import { roleAndName } from './input/role-and-name.ts';
import { inView, scrollBy } from './input/scrolling.ts';
import { leaveField } from './input/searching.ts';
import { resolve, type Target } from './input/targets.ts';
import * as transfers from './input/transfers.ts';
import * as validation from './input/validation.ts';
import { hasSuspects, takeSuspects } from './model/shadow-hosts.ts';
import { matchNaming } from './naming/matching.ts';
import { suggestNamings } from './naming/suggesting.ts';
import { setDocumentNumber } from './refs/identity.ts';
import { markdown } from './render/markdown.ts';
import { outline } from './render/outline.ts';
import { headingsBeside } from './render/sections.ts';
import * as views from './views.ts';
import { holdSubmits } from './widgets/filter.ts';
import * as widgets from './widgets/functions.ts';

function start(documentNumber: number): void {
  setDocumentNumber(documentNumber);
  keepListening(() => {
    watchDocument();

    watchValidation();
    watchCopies();
  });
}

/** What Node may call, as `frame.call(name, ...args)`. */
const functions = {
  ...views,
  ...validation,
  hasTimerDue,
  start,
  tryLeaving,
  claimChanges,
  roleAndName,
  ...{ inspectField, focusedField, prepareText, setFormatted, commit, readBack, fateOfText },
  ...{ readDocument, writeDocument, startBoxes, focusBox, readBoxes, aimAtBoxes },
  ...{ isAimed, takeStroke, insertHere, paste, pasteHere },
  ...goal,
  ...extraction,
  ...{ likenessOf, findAgain },
  ...{ guardClick, requireInside, noteView, bringIntoWindow, hitAt, placeControls, drawTags, compressed },
  ...{ matchNaming, suggestNamings },
  ...{ looksUnfinished, nextFrame, quiet, markdown, outline, headingsBeside, nodeAt, takeSuspects },
  ...{ locate, prepareClick, endClick, throughFrame, inView, scrollBy },
  ...widgets,
  ...{ holdSubmits, disownTimers, leaveField },
  ...transfers,
  document: (): Document => document,
  focusedFrame: (): number | undefined => {
    const focused = focusedElement();
    return focused?.matches('iframe, frame, object, embed') ? nodeIdOf(focused) : undefined;
  },
  /** Empty if the document has no web origin. One that inherits its origin gives that. */
  ownAddress: (): string => {
    const own = [origin, location.origin].find((one) => one.startsWith('http')) ?? '';
    return own === location.origin ? location.href.replace(/^blob:/, '') : own;
  },
  frameHasFocus: (nodeId: number): boolean => focusedElement() === nodeAt(nodeId),
  boxOf(target: Target): { x: number; y: number; width: number; height: number } {
    const element = resolve(target);
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    return element.getBoundingClientRect().toJSON();
  },
  frameGeometry: (nodeId: number) => frameGeometry(nodeAt(nodeId) as Element),
  pageBox(): { x: number; y: number; width: number; height: number } {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? rootElement();
    return { x: scrollX, y: scrollY, width: scrollWidth, height: scrollHeight };
  },
};

export type PageFunctions = typeof functions;

export type Call = [name: keyof PageFunctions, args: unknown[]];

export interface Reply {
  value?: unknown;
  /** A fault of ours. */
  error?: string;
  refusal?: Pick<Refusal, 'code' | 'message' | 'passing'>;
  /** The walk met elements that may hold closed shadow roots. */
  suspects?: boolean;
}

export function invoke(name: keyof PageFunctions, args: unknown[]): unknown {
  return Reflect.apply(functions[name], undefined, args);
}

async function replyTo([name, args]: Call): Promise<Reply> {
  try {
    return { value: await invoke(name, args), suspects: hasSuspects() };
  } catch (error) {
    if (!(error instanceof Refusal)) return { error: String(error) };
    const { code, message, passing } = error;
    return { refusal: { code, message, passing } };
  }
}

/** Runs the calls in turn. It replies as JSON text, which crosses the protocol several times faster than an object. */
export async function reply(calls: Call[]): Promise<string> {
  const replies: string[] = [];
  // A later call may change what an earlier one has returned.
  for (const call of calls) replies.push(JSON.stringify(await replyTo(call)));
  return `[${replies.join()}]`;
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
