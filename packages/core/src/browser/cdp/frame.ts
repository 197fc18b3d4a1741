import type { CDPSession } from 'playwright-core';
import type { PageFunctions, Reply } from '../../injected/agent.ts';
import agentSource from '../../injected/agent.ts?script';
import type { Target } from '../../injected/input/targets.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { ListenerProbe } from './listeners.ts';

type Name = keyof PageFunctions;
type Returned<N extends Name> = Awaited<ReturnType<PageFunctions[N]>>;

interface Agent {
  objectId: string;
  contextId: number;
}

/** What a frame needs from its tab. */
export interface FrameHost {
  /** Bounds a wait for the page. */
  bounded<T>(work: Promise<T>, cdp: CDPSession): Promise<T>;
  /** The frame with this id, whose element is at `nodeId` in `parent`. */
  childFrame(frameId: string, parent: Frame, nodeId: number): Promise<Frame>;
  /** Hears that our agent is in a document. What it calls there runs before anything reads the page. */
  onAgent: ((frame: Frame) => void) | undefined;
}

/** The document went away, by a navigation or with its frame, while we were talking to it. */
export class DocumentGone extends TabwardenError {
  constructor() {
    super('unknown_ref', 'The page changed to another document. Take a new snapshot.');
  }
}

/** A refusal that may clear by itself, such as a cover that is fading out. */
export class NotYet extends TabwardenError {}

export async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof DocumentGone) return undefined;
    throw error;
  }
}

const GONE =
  /context|closed|navigated|detached|Could not find object|No frame|Invalid remote object|Session with given id/i;
/** What these give is not whole until the closed shadow roots that they met are known. */
const RENDERING: Name[] = ['snapshot', 'state', 'markdown', 'outline', 'pageContent', 'matchNaming'];
/** The name of our isolated world. */
export const WORLD = 'tabwarden';
const LOADER = 'tabwarden:load';
const LOAD_AGENT = `() => { ${agentSource}; return tabwarden; }`;
let documents = 0;

/** One document of a tab, with our agent in it. A navigation ends it. */
export class Frame {
  /** Unique in this process; marks of elements carry it. */
  readonly number: number = ++documents;
  gone = false;
  private agent: Promise<Agent> | undefined;
  private ready: Agent | undefined;
  private readonly probe: ListenerProbe = new ListenerProbe(this);
  private readonly childIds = new Map<number, string>();

  constructor(
    private readonly host: FrameHost,
    readonly cdp: CDPSession,
    readonly id: string,
    readonly parent?: { frame: Frame; nodeId: number },
  ) {}

  /** Runs a function of injected/agent.ts in this document. Calls start in the order in which they are made. */
  async call<N extends Name>(name: N, ...args: Parameters<PageFunctions[N]>): Promise<Returned<N>> {
    const reply: Reply = JSON.parse((await this.run('reply', [{ value: name }, { value: args }])).value);
    if (reply.error) throw new Error(reply.error);
    if (reply.refusal) {
      const { code, message, passing } = reply.refusal;
      throw new (passing ? NotYet : TabwardenError)(code, message);
    }
    const again = reply.suspects && RENDERING.includes(name) && (await this.probe.closedRoots());
    return again ? this.call(name, ...args) : (reply.value as Returned<N>);
  }

  /** As `call`, for a function that returns a node or an array of them: the debugger's handle on it. */
  async handle<N extends Name>(name: N, ...args: Parameters<PageFunctions[N]>): Promise<string | undefined> {
    return (await this.run('invoke', [{ value: name }, { value: args }])).objectId;
  }

  /** Gives files on the browser's own machine to the file input that `target` is or stands for. */
  async setInputFiles(target: Target, files: string[]): Promise<void> {
    const objectId = await this.handle('fileInputOf', target);
    await this.talk(this.cdp.send('DOM.setFileInputFiles', { objectId, files }));
  }

  /** The size of a file on the browser's own machine, if there is one at that path. The page learns nothing of it. */
  async sizeOfFile(path: string): Promise<number | undefined> {
    const objectId = await this.handle('spareFileInput');
    await this.talk(this.cdp.send('DOM.setFileInputFiles', { objectId, files: [path] }));
    return this.call('spareFileSize');
  }

  prepare(): void {
    this.probe.ready().catch(() => {});
  }

  /** Tells the agent which elements listen for the pointer. Call it before a walk. */
  noteListeners({ onlyNew = false } = {}): Promise<void> {
    return this.probe.listeners(onlyNew);
  }

  async child(nodeId: number): Promise<Frame | undefined> {
    let frameId = this.childIds.get(nodeId);
    if (!frameId) {
      const objectId = await this.handle('nodeAt', nodeId);
      frameId = objectId && (await this.talk(this.cdp.send('DOM.describeNode', { objectId }))).node.frameId;
      if (!frameId) return undefined;
      this.childIds.set(nodeId, frameId);
    }
    return this.host.childFrame(frameId, this, nodeId);
  }

  async contextId(): Promise<number> {
    return (await this.installed()).contextId;
  }

  async run(
    method: 'reply' | 'invoke' | 'adopt',
    args: ({ value: unknown } | { objectId: string })[],
  ): Promise<{ value: string; objectId?: string }> {
    // Waiting here would let a later command overtake this one.
    const { objectId } = this.ready && !this.gone ? this.ready : await this.installed();
    const { result, exceptionDetails } = await this.talk(
      this.cdp.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration: `function (...args) { return this.${method}(...args); }`,
        arguments: args,
        awaitPromise: true,
      }),
    );
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return { value: result.value, objectId: result.objectId };
  }

  async talk<T>(command: Promise<T>): Promise<T> {
    try {
      return await this.host.bounded(command, this.cdp);
    } catch (error) {
      if (error instanceof TabwardenError || !GONE.test(causeOf(error))) throw error;
      this.gone = true;
      throw new DocumentGone();
    }
  }

  private installed(): Promise<Agent> {
    if (this.gone) return Promise.reject(new DocumentGone());
    this.agent ??= this.install().catch((error) => {
      this.agent = undefined;
      throw error;
    });
    return this.agent;
  }

  private async install(): Promise<Agent> {
    const world = { frameId: this.id, worldName: WORLD };
    const { executionContextId: contextId } = await this.talk(
      this.cdp.send('Page.createIsolatedWorld', world),
    );
    const evaluate = async (expression: string): Promise<string | undefined> =>
      (await this.talk(this.cdp.send('Runtime.evaluate', { expression, contextId }))).result.objectId;
    // A document of a session that has only just been attached may lack the loader.
    const objectId =
      (await evaluate(`self[Symbol.for('${LOADER}')]?.()`)) ?? (await evaluate(`(${LOAD_AGENT})()`));
    // Context ids start again in a new process, so after a navigation this one may be the page's own.
    if (this.gone || !objectId) throw new DocumentGone();
    this.ready = { objectId, contextId };
    this.call('start', this.number).catch(() => {});
    this.host.onAgent?.(this);
    return this.ready;
  }
}

/** Leaves the agent's source in each new document, unrun, which spares sending it to each one that is read. */
export function preloadAgent(cdp: CDPSession): Promise<unknown> {
  const source = `self[Symbol.for('${LOADER}')] = ${LOAD_AGENT}`;
  return cdp.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: WORLD });
}
