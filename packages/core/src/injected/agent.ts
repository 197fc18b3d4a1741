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
