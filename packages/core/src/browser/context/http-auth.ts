import { hostMatcher } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { FIRST_REQUEST_MS, PASSWORD_TRIAL_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type {
  Challenge,
  ChallengeAnswer,
  Interceptor,
  Pause,
  PausedRequest,
  PausedResponse,
} from '../cdp/interception.ts';

const MAX_REMEMBERED = 1000;

/**
 * Answers one context's Basic and Digest challenges. The first request to a realm tries the password while the
 * others wait, and a password that it finds wrong is not sent there again: a page of pictures locks no account.
 */
export class HttpAuth implements Interceptor {
  readonly pauses: Pause[] = ['requests', 'responses'];
  /** Whether an origin may get its password at present. */
  mayGet: (origin: string) => boolean = () => true;
  /** Whether the password may be sent, by origin and realm. */
  private readonly trials = new LRUCache<string, Promise<boolean>>({ max: MAX_REMEMBERED });
  /** The requests that carry it, each with the function that takes its status. */
  private readonly sent = new LRUCache<string, (status: number | undefined) => void>({ max: MAX_REMEMBERED });
  /** Why a request ends in a 401: by its id until it has, and then for a document by its URL. */
  private readonly failures = new LRUCache<string, TabwardenError>({ max: MAX_REMEMBERED });

  /** The first request to each named origin. */
  private readonly firsts = new LRUCache<string, { id: string; ended: Promise<undefined>; end(): void }>({
    max: MAX_REMEMBERED,
  });
  private readonly logins: (Settings['httpAuth'][number] & { isFor(url: string): boolean })[];

  constructor(private readonly settings: Pick<Settings, 'httpAuth' | 'headless'>) {
    this.logins = settings.httpAuth.map((login) => ({ ...login, isFor: hostMatcher(login.hosts) }));
  }

  /** The browser lends a password that is on trial to other requests without asking, so the first goes alone. */
  onRequest({ id, request: { url } }: PausedRequest): Promise<undefined> | undefined {
    if (!this.logins.some(({ isFor }) => isFor(url)) || !this.mayGet(url)) return undefined;
    const { origin } = new URL(url);
    const first = this.firsts.get(origin);
    if (first) return first.ended;
    let end = (): void => {};
    const answered = new Promise<undefined>((resolve) => {
      end = () => resolve(undefined);
    });
    this.firsts.set(origin, { id, end, ended: within(answered, FIRST_REQUEST_MS, undefined) });
    return undefined;
  }

  async onChallenge({ id, origin, scheme, realm }: Challenge): Promise<ChallengeAnswer> {
    const login = this.logins.find(({ isFor }) => isFor(origin));
    if (!login || !/^(basic|digest)$/i.test(scheme)) return this.settings.headless ? 'cancel' : 'prompt';
    if (!this.mayGet(origin)) return 'cancel';

    const key = `${origin} ${realm}`;
    const trial = this.trials.get(key);
    // A second challenge to the same request is the server's refusal.
    if (this.sent.has(id) || (trial && !(await within(trial, PASSWORD_TRIAL_MS, true)))) {
      this.sent.get(id)?.(401);
      const message = `${origin} refused the password of ${login.username} (401, HTTP authentication). Trying again will not help: the operator must correct that entry of httpAuth, or give the user access.`;
      this.failures.set(id, new TabwardenError('login_required', message, { http_status: 401 }));
      return 'cancel';
    }
    if (trial) this.sent.set(id, () => {});
    else this.trials.set(key, this.outcomeOf(id, key));
    return { username: login.username, password: process.env[login.env] ?? '' };
  }

  onResponse({ id, request: { url }, type, status }: PausedResponse): undefined {
    this.sent.get(id)?.(status);
    this.sent.delete(id);
    const first = this.firsts.get(URL.parse(url)?.origin ?? '');
    if (first?.id === id) first.end();
    // Setting nothing forgets an earlier failure of that page.
    if (type === 'Document') this.failures.set(url, this.failures.get(id));
    this.failures.delete(id);
  }

  /** The refusal of the password, if that is how the last visit to this page ended. */
  failureOf(url: string): TabwardenError | undefined {
    return this.failures.get(url.replace(/#.*/s, ''));
  }

  private outcomeOf(id: string, key: string): Promise<boolean> {
    return new Promise((resolve) => {
      this.sent.set(id, (status) => {
        // With no answer, nothing is known yet, and the next request is the trial.
        if (status === undefined) this.trials.delete(key);
        resolve(status !== 401);
        this.sent.set(id, () => {});
      });
    });
  }
}
