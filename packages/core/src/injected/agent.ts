/** Our code inside a page. It runs in an isolated world, out of the reach of the page's scripts. */

import { type Listens, noteListeners } from './aria/affordances.ts';
import { addClosedRoot, isElement, naturalize } from './dom/tree.ts';
import * as general from './functions.ts';
import * as goal from './goal/functions.ts';
import { Refusal } from './input/targets.ts';
import { hasSuspects } from './model/shadow-hosts.ts';
import * as widgets from './widgets/functions.ts';

const functions = { ...general, ...goal, ...widgets };

export type PageFunctions = typeof functions;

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

/** It replies as JSON text, which crosses the protocol several times faster than an object. */
export async function reply(name: keyof PageFunctions, args: unknown[]): Promise<string> {
  try {
    return JSON.stringify({ value: await invoke(name, args), suspects: hasSuspects() } satisfies Reply);
  } catch (error) {
    if (!(error instanceof Refusal)) return JSON.stringify({ error: String(error) } satisfies Reply);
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
