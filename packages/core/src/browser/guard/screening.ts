/** Carries out what the rules decide, for a request or a WebSocket alike. */
import type { Decision, HttpRequest, Policy, RequestDecision, RequestRules } from '@tabwarden/policy';
import type { ErrorCode } from '../../shared/result.ts';
import type { MadeAnswer, Passage, PausedRequest } from '../cdp/interception.ts';

/** A request that is stopped inside the browser or its proxy. None of it has left. */
export interface Outgoing extends Partial<Pick<PausedRequest, 'frameId' | 'networkId' | 'redirectedFrom'>> {
  request: HttpRequest;
  /** The page of the tab that asks. It is empty in a new tab that no page has opened. */
  page?: string;
  /** `visit`: a tab's own navigation. `document`: a frame's. */
  type: 'visit' | 'document' | 'data' | 'beacon' | 'socket' | 'other';
  /** Set once the rules have looked at it. */
  write?: boolean;
  /** A gate or the supervisor sets this if it must not arrive twice, whatever happens to its connection. */
  once?: boolean;
  /** Set by a gate. If the request may leave, it is not sent, and gets what this gives as its answer. */
  mock?(): MadeAnswer;
  /** Hears that it was called off or has lost its page. Returns the function that stops that. */
  onEnd(listener: () => void): () => void;
}

export interface RefusedRequest {
  url: string;
  error: ErrorCode;
  message: string;
  /** Whether it was a tab's own navigation; `url` is then the exact hop. */
  visit: boolean;
}

export type Denial = Pick<RefusedRequest, 'error' | 'message'>;

/** Records and holds a context's requests. */
export interface Supervisor {
  /**
   * For a write that the rules allow, and whatever they ask about. Nothing: it is dropped, and that is reported.
   * `unwanted` gives a signal that aborts when a held request is called off, or its page or context ends.
   */
  admit(
    outgoing: Outgoing,
    decision: RequestDecision,
    unwanted: () => AbortSignal,
  ): Promise<Passage | Denial | undefined>;
}

/** Decides what may leave one context, as far as that depends on more than the policy and the rules. */
export interface Gate {
  /** The requests that it must not miss. Without it, it sees the documents of frames that the guard knows. */
  readonly watches?: 'documents' | 'possibleWrites' | 'requests' | undefined;
  /**
   * It is asked before any name is looked up. The policy and the rules still judge what it lets pass. With false, the
   * request is dropped, and that has been reported. `unwanted` gives a signal as for a supervisor.
   */
  admit(outgoing: Outgoing, unwanted: () => AbortSignal): Promise<Denial | boolean>;
  /** In the place of the policy, for a tab that has come to `url` from the page `from`. */
  checkArrival?(url: string, from: string): Decision;
  /** A refusal of a WebSocket, which `admit` is not asked about. */
  checkSocket?(outgoing: Outgoing): Promise<Denial | undefined>;
  /** A refusal of a connection that the proxy would otherwise make. */
  checkConnection?(url: string): Decision | undefined;
}

export interface Checkpoint {
  policy: Policy;
  /** Nothing if no request of the context needs a look. */
  rules: RequestRules | undefined;
  supervisor?: Supervisor;
  /** The newest comes first, so that what it refuses binds no caller and is not asked for. */
  gates: Gate[];
  /** Aborts when the context ends. */
  closed: AbortSignal;
  report(refused: RefusedRequest, outgoing?: Outgoing): void;
}

/** Runs `work`, which can ask for a signal that aborts when the request is called off, or its page or context ends. */
async function whileWanted<T>(
  { closed }: Checkpoint,
  outgoing: Outgoing,
  work: (unwanted: () => AbortSignal) => Promise<T>,
): Promise<T> {
  let stopWatching: (() => void) | undefined;
  return work(() => {
    const ended = new AbortController();
    stopWatching = outgoing.onEnd(() => ended.abort());
    return AbortSignal.any([ended.signal, closed]);
  }).finally(() => stopWatching?.());
}

function refuse(checkpoint: Checkpoint, outgoing: Outgoing, { error, message }: Denial): undefined {
  checkpoint.report(
    { url: outgoing.request.url, error, message, visit: outgoing.type === 'visit' },
    outgoing,
  );
  return undefined;
}

/** False if one of the context's gates keeps the request back. */
export async function passesGates(checkpoint: Checkpoint, outgoing: Outgoing): Promise<boolean> {
  for (const gate of checkpoint.gates) {
    const verdict = await whileWanted(checkpoint, outgoing, (unwanted) => gate.admit(outgoing, unwanted));
    if (typeof verdict === 'object') refuse(checkpoint, outgoing, verdict);
    if (verdict !== true) return false;
  }
  return true;
}

/** Nothing if the request may not leave. */
export async function screen(checkpoint: Checkpoint, outgoing: Outgoing): Promise<Passage | undefined> {
  const { policy, rules, supervisor } = checkpoint;
  const { url } = outgoing.request;
  const deny = (denial: Denial): undefined => refuse(checkpoint, outgoing, denial);

  const decision = await rules?.decide(outgoing.request);
  if (!decision || (decision.verdict === 'allow' && !decision.write && !outgoing.mock)) return {};
  outgoing.write = decision.write;
  if (decision.code) return deny({ error: decision.code, message: decision.reason });
  // Nobody is asked about what the proxy would refuse, and it is not recorded as sent.
  const listed = policy.checkUrl(url, 'resource');
  if (!listed.allowed) return deny({ error: listed.code, message: listed.reason });
  if (!supervisor)
    return decision.verdict === 'allow' ? {} : deny({ error: 'rule_denied', message: decision.reason });
  const admitted = await whileWanted(checkpoint, outgoing, (unwanted) =>
    supervisor.admit(outgoing, decision, unwanted),
  );
  return admitted && 'error' in admitted ? deny(admitted) : admitted;
}

/** The same for a WebSocket, which has not been before the gates. */
export async function screenSocket(checkpoint: Checkpoint, socket: Outgoing): Promise<Passage | undefined> {
  for (const gate of checkpoint.gates) {
    const denial = await gate.checkSocket?.(socket);
    if (denial) return refuse(checkpoint, socket, denial);
  }
  return screen(checkpoint, socket);
}
