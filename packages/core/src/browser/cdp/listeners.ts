import type { CDPSession } from 'playwright-core';
import type { Listens } from '../../injected/aria/affordances.ts';

/** What the probe needs from its frame. */
interface ProbedFrame {
  readonly cdp: CDPSession;
  talk<T>(command: Promise<T>): Promise<T>;
  handle(name: 'document' | 'takeSuspects'): Promise<string | undefined>;
  contextId(): Promise<number>;
  run(method: 'adopt', args: ({ value: unknown } | { objectId: string })[]): Promise<unknown>;
}

const KINDS: Record<string, Listens> = {
  click: 'click',
  dblclick: 'click',
  mousedown: 'press',
  pointerdown: 'press',
  mouseenter: 'hover',
  mouseover: 'hover',
  pointerenter: 'hover',
  dragover: 'drop',
  drop: 'drop',
};

/** Each costs a round trip. The rest are taken up by later snapshots. */
const MAX_NEW_NODES = 600;

/** Finds through the debugger what no script can: listeners in the page's world, and closed shadow roots. */
export class ListenerProbe {
  private readonly known = new Map<number, string>();
  private putOff = new Set<number>();
  private document: Promise<string | undefined> | undefined;

  constructor(private readonly frame: ProbedFrame) {}

  ready(): Promise<string | undefined> {
    this.document ??= this.pagesOwnDocument().catch((error) => {
      this.document = undefined;
      throw error;
    });
    return this.document;
  }

  /** `onlyNew`: it leaves alone the nodes that were too many for an earlier call. */
  async listeners(onlyNew: boolean): Promise<void> {
    const { frame } = this;
    const query = { objectId: (await this.ready()) as string, depth: -1, pierce: true };
    const { listeners } = await frame.talk(frame.cdp.send('DOMDebugger.getEventListeners', query));
    const byNode = new Map<number, Listens[]>();
    for (const { type, backendNodeId } of listeners) {
      const kind = Object.hasOwn(KINDS, type) && KINDS[type];
      if (kind && backendNodeId) byNode.set(backendNodeId, [...(byNode.get(backendNodeId) ?? []), kind]);
    }
    for (const node of this.known.keys()) if (!byNode.has(node)) this.known.delete(node);
    const fresh = [...byNode].filter(([node, kinds]) => this.known.get(node) !== kinds.join());
    const taken = fresh.filter(([node]) => !(onlyNew && this.putOff.has(node))).slice(0, MAX_NEW_NODES);
    this.putOff = new Set(fresh.map(([node]) => node));
    for (const [node, kinds] of taken) {
      this.known.set(node, kinds.join());
      this.putOff.delete(node);
    }
    await this.hand(taken);
  }

  /** True if it found one, so that the walk is worth repeating. */
  async closedRoots(): Promise<boolean> {
    const { frame } = this;
    const objectId = (await frame.handle('takeSuspects')) as string;
    const { result } = await frame.talk(
      frame.cdp.send('Runtime.getProperties', { objectId, ownProperties: true }),
    );
    const hosts = result.filter(({ value }) => value?.subtype === 'node');
    const described = await frame.talk(
      Promise.all(
        hosts.map(({ value }) =>
          frame.cdp.send('DOM.describeNode', { objectId: value?.objectId, pierce: true }),
        ),
      ),
    );
    const roots = described
      .flatMap(({ node }) => node.shadowRoots ?? [])
      .filter((root) => root.shadowRootType === 'closed');
    await this.hand(roots.map((root) => [root.backendNodeId, []]));
    return roots.length > 0;
  }

  /**
   * Chromium files the nodes that it reports under the world that asks, but builds them for the world that
   * listens. Asking from ours would put the page's objects into it. For the same reason our own
   * listeners go on the window only, never on a node.
   */
  private async pagesOwnDocument(): Promise<string | undefined> {
    const { frame } = this;
    const objectId = await frame.handle('document');
    const { backendNodeId } = (await frame.talk(frame.cdp.send('DOM.describeNode', { objectId }))).node;
    return (await frame.talk(frame.cdp.send('DOM.resolveNode', { backendNodeId }))).object.objectId;
  }

  private async hand(nodes: [number, Listens[]][]): Promise<void> {
    if (nodes.length === 0) return;
    const { frame } = this;
    const executionContextId = await frame.contextId();
    const objectGroup = 'probe';
    const resolving = nodes.map(async ([backendNodeId, kinds]) => {
      const query = { backendNodeId, executionContextId, objectGroup };
      // It may have gone, or belong to a frame of another origin.
      const found = await frame.cdp.send('DOM.resolveNode', query).catch(() => undefined);
      return found?.object.objectId ? [{ objectId: found.object.objectId, kinds }] : [];
    });
    const found = (await frame.talk(Promise.all(resolving))).flat();
    await frame.run('adopt', [
      { value: found.map(({ kinds }) => kinds) },
      ...found.map(({ objectId }) => ({ objectId })),
    ]);
    frame.cdp.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
  }
}
