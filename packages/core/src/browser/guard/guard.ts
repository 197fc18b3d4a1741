import { setTimeout as delay } from 'node:timers/promises';
import type { HttpRequest } from '@tabwarden/policy';
import type { CdpConnection } from '../cdp/connection.ts';
import { watchArrivals } from '../cdp/hooks/arrivals.ts';
import { type ExpectedContext, proxyContexts, skipForeignTargets } from '../cdp/hooks/contexts.ts';
import { FrameOwners } from '../cdp/hooks/frame-owners.ts';
import { RequestEnds } from '../cdp/hooks/request-ends.ts';
import { type Passage, type PausedRequest, RequestInterceptor } from '../cdp/hooks/requests.ts';
import { mayStay } from './arrivals.ts';
import type { Egress } from './egress.ts';
import { type HostGate, type Outgoing, passesGate, screen } from './screening.ts';
import { passesBan, type WriteBan } from './write-ban.ts';

/** A frame's first request can overtake the event that announces the frame. */
const ANNOUNCEMENT_MS = 200;

/** Judges what a proxy cannot see: whether a request is a tab's own navigation, and what the rules say of it. */
export class Guard {
  readonly #requests: RequestInterceptor;
  readonly #frames: FrameOwners;
  readonly #ends: RequestEnds;
  /** Each with the id of its context, once the browser has made that. */
  readonly #egresses = new Map<Egress, string | undefined>();
  readonly #contexts = new Map<string, Egress>();
  readonly #bans = new Map<Egress, WriteBan>();

  constructor(connection: CdpConnection) {
    this.#frames = new FrameOwners(connection);
    this.#ends = new RequestEnds(connection, this.#frames);
    this.#requests = new RequestInterceptor(connection, (paused) => this.#judge(paused));
    proxyContexts(connection, (proxyUrl) => this.#expected(proxyUrl));
    skipForeignTargets(connection, (contextId) => this.#contexts.has(contextId));
    watchArrivals(connection, this.#frames, (arrival, contextId) => {
      const egress = this.#contexts.get(contextId);
      return !egress || mayStay(arrival, egress);
    });
    // A browser that loses its debugger lets paused requests go, so their way out must close first.
    void connection.closed.then(() =>
      Promise.all([...this.#egresses.keys()].map((egress) => egress.close())),
    );
  }

  /** Prepares for a context that Playwright will create with `egress.proxyUrl`. */
  async add(egress: Egress): Promise<void> {
    this.#egresses.set(egress, undefined);
    await this.#intercept();
  }

  contextOf(egress: Egress): string {
    return this.#egresses.get(egress) ?? 'closed';
  }

  /** The id of the context that a frame or worker is in. */
  contextAt(frameId: string): string | undefined {
    return this.#frames.of(frameId)?.contextId;
  }

  remove(egress: Egress): void {
    const contextId = this.contextOf(egress);
    this.#egresses.delete(egress);
    this.#contexts.delete(contextId);
    this.#frames.forget(contextId);
    if (egress.rules || egress.gate?.watchesAll) this.#intercept().catch(() => {});
  }

  /** Call it again when the gate has begun to watch all requests. */
  setGate(egress: Egress, gate: HostGate): Promise<void> {
    egress.gate = gate;
    return gate.watchesAll ? this.#intercept() : Promise.resolve();
  }

  /** The web page that a tab shows, or else the last that it or its opener showed. */
  pageAt(frameId: string): string {
    return this.#frames.of(frameId)?.page.url ?? '';
  }

  /** Runs `work` with the ban in force in one context. */
  async under<T>(egress: Egress, ban: WriteBan, work: () => Promise<T>): Promise<T> {
    this.#bans.set(egress, ban);
    try {
      await this.#intercept();
      return await work();
    } finally {
      if (this.#bans.get(egress) === ban) this.#bans.delete(egress);
      this.#intercept().catch(() => {});
    }
  }

  get #watchesAll(): boolean {
    return [...this.#egresses.keys()].some(({ gate }) => gate?.watchesAll);
  }

  #intercept(): Promise<void> {
    const scopes = [...this.#egresses.keys()].flatMap(({ rules }) => rules?.scope ?? []);
    if (this.#watchesAll || scopes.includes('all')) return this.#requests.pause('all');
    return this.#requests.pause(scopes.length + this.#bans.size > 0 ? 'possibleWrites' : 'documents');
  }

  #expected(url: string | undefined): ExpectedContext | undefined {
    const egress = [...this.#egresses].find(([{ proxyUrl }, id]) => !id && proxyUrl === url)?.[0];
    if (!egress) return undefined;
    return {
      proxyRules: egress.proxyRules,
      onCreated: (contextId) => {
        this.#egresses.set(egress, contextId);
        this.#contexts.set(contextId, egress);
      },
    };
  }

  /** Whether it may leave whichever context it is from. */
  async #isHarmless(request: HttpRequest): Promise<boolean> {
    const all = new Set([...this.#egresses.keys()].flatMap(({ rules }) => rules ?? []));
    const decisions = await Promise.all([...all].map((rules) => rules.decide(request)));
    return decisions.every(({ verdict, write }) => verdict === 'allow' && !write);
  }

  async #judge(paused: PausedRequest): Promise<Passage | undefined> {
    const { request, frameId, type } = paused;
    const harmless = !this.#frames.of(frameId) && (await this.#isHarmless(request));
    const fenced = type === 'document' && [...this.#egresses.keys()].some((one) => one.supervisor?.fence);
    if (harmless && this.#bans.size === 0 && !this.#watchesAll && !fenced) return {};
    if (!this.#frames.of(frameId)) await delay(ANNOUNCEMENT_MS);
    const frame = this.#frames.of(frameId);
    if (!frame) return harmless ? {} : undefined;
    const egress = this.#contexts.get(frame.contextId);
    // Someone else's context, or one of ours whose proxy is closed.
    if (!egress) return {};

    const { url } = request;
    const visit = frame.tab && type === 'document';
    const onEnd: Outgoing['onEnd'] = (listener) => this.#ends.watch(paused, listener);
    const outgoing: Outgoing = { ...paused, type: visit ? 'visit' : type, page: frame.page.url, onEnd };
    const denial = egress.supervisor?.fence?.(outgoing);
    if (denial) return void egress.report({ url, ...denial, visit }, outgoing);
    if (!(await passesGate(egress, outgoing))) return undefined;
    if (visit) {
      const { allowed, code, reason } = await egress.policy.check(url, 'visit');
      if (!allowed) return void egress.report({ url, error: code, message: reason, visit }, outgoing);
      egress.forgetFailure(url);
    }
    const ban = this.#bans.get(egress);
    if (ban && !(await passesBan(egress, ban, outgoing))) return undefined;
    const passage = await screen(egress, outgoing);
    if (passage && type === 'document') await egress.beforeDocument?.(url);
    return passage;
  }
}
