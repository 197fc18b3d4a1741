/** Carries out what the rules decide, for a request or a WebSocket alike. */
import type { HttpRequest, Policy, RequestDecision, RequestRules } from '@tabwarden/policy';
import type { ErrorCode } from '../../shared/result.ts';
import type { Passage, PausedRequest } from '../cdp/hooks/requests.ts';

/** A request that is stopped inside the browser or its proxy. None of it has left. */
export interface Outgoing extends Partial<Pick<PausedRequest, 'frameId' | 'networkId'>> {
  request: HttpRequest;
  /** `visit`: a tab's own navigation. */
  type: PausedRequest['type'] | 'visit' | 'socket';
  /** Set once the rules have looked at it. */
  write?: boolean;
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
  /** Has the last word on each page, frame and script's request that all else lets through. */
  fence?: ((outgoing: Outgoing) => Denial | undefined) | undefined;
  /**
   * For a write that the rules allow, and whatever they ask about. Nothing: it is dropped, and that is reported.
   * `unwanted` aborts when a held request is called off, or its page or context ends.
   */
  admit(
    outgoing: Outgoing,
    decision: RequestDecision,
    unwanted: AbortSignal,
  ): Promise<Passage | Denial | undefined>;
}

export interface Checkpoint {
  policy: Policy;
  /** Nothing if no request of the context needs a look. */
  rules: RequestRules | undefined;
  supervisor?: Supervisor;
  /** Aborts when the context ends. */
  closed: AbortSignal;
  report(refused: RefusedRequest, outgoing?: Outgoing): void;
}

/** Nothing if the request may not leave. */
export async function screen(checkpoint: Checkpoint, outgoing: Outgoing): Promise<Passage | undefined> {
  const { policy, rules, supervisor, closed } = checkpoint;
  const { url } = outgoing.request;
  function refuse({ error, message }: Denial): undefined {
    checkpoint.report({ url, error, message, visit: outgoing.type === 'visit' }, outgoing);
    return undefined;
  }

  const decision = await rules?.decide(outgoing.request);
  if (!decision || (decision.verdict === 'allow' && !decision.write)) return {};
  outgoing.write = decision.write;
  if (decision.code) return refuse({ error: decision.code, message: decision.reason });
  // Nobody is asked about what the proxy would refuse, and it is not recorded as sent.
  const listed = policy.checkUrl(url, 'resource');
  if (!listed.allowed) return refuse({ error: listed.code, message: listed.reason });
  if (!supervisor)
    return decision.verdict === 'allow' ? {} : refuse({ error: 'rule_denied', message: decision.reason });
  const unwanted = new AbortController();
  const drop = (): void => unwanted.abort();
  const stopWatching = decision.verdict === 'ask' ? outgoing.onEnd(drop) : undefined;
  closed.addEventListener('abort', drop);
  if (closed.aborted) drop();
  const admitted = await supervisor.admit(outgoing, decision, unwanted.signal).finally(() => {
    stopWatching?.();
    closed.removeEventListener('abort', drop);
  });
  return admitted && 'error' in admitted ? refuse(admitted) : admitted;
}
