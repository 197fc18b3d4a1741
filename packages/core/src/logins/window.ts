import { createPolicy, type Policy } from '@tabwarden/policy';
import { createBrowserHost } from '../browser/context/host.ts';
import { policyOf } from '../browser/context/network.ts';
import type { Settings } from '../config/settings.ts';
import { type Result, TabwardenError, toFailure } from '../shared/result.ts';
import { COOKIE_POLL_MS, DATABASES_MS, FLUSH_MS } from '../shared/time-limits.ts';
import { withScheme } from '../shared/url.ts';
import { abortable, within } from '../shared/waiting.ts';
import { isCookie, isItem, keyOf } from './entries.ts';
import { openWindow } from './open-window.ts';
import { Profile } from './profile.ts';
import { SignIn } from './sign-in.ts';
import { mark, siteOfEntry } from './sites.ts';
import { StorageCache } from './storage-cache.ts';

export interface LoginOptions {
  /** Ends the sign-in, as closing the window does. */
  signal?: AbortSignal;
  /** Hears what the person should know: that the window is open, a refusal, a failure to save. */
  onMessage?(message: string): void;
}

type Login = Result<{ profile: string; cookies: number; origins: number; changed: boolean }>;

/** A person drives, and nobody knows beforehand which hosts a single sign-on passes through. */
function policyForSignIn(settings: Settings, url: string): Policy {
  const decision = createPolicy(settings).checkUrl(url);
  if (!decision.allowed) throw new TabwardenError(decision.code, decision.reason);
  // The sign-on of an http or private site that was granted is likely to be of the same kind.
  const isPrivate = !createPolicy({ allowHttp: true }).checkUrl(url).allowed;
  return policyOf(settings, {
    allowHosts: [...settings.allowHosts, '*'],
    allowHttp: settings.allowHttp || decision.url.startsWith('http:'),
    allowPrivate: settings.allowPrivate || isPrivate,
  });
}

async function openForSignIn(
  settings: Settings,
  url: string,
  { signal = new AbortController().signal, onMessage }: LoginOptions,
): Promise<Login> {
  if (settings.isolated || settings.storageState || settings.browserEndpoint) {
    throw new TabwardenError(
      'invalid_setting',
      'login saves a profile from a window on this machine. Leave out --isolated, --storage-state and --browser-endpoint.',
    );
  }
  const policy = policyForSignIn(settings, url);
  const profile = new Profile(settings.profile ?? 'default', settings);
  const saved = await profile.open();
  await profile.checkWritable();
  const told = new Set<string>();
  const tell = ({ message }: { message: string }): void => {
    if (!told.has(message)) onMessage?.(message);
    told.add(message);
  };
  // Rules are for agents. Here the operator drives.
  const own: Settings = { ...settings, headless: false, readOnly: false, rules: [], writes: 'allow' };
  const host = createBrowserHost({ settings: { ...own, forPerson: true }, policy, log: () => {} });
  try {
    const guarded = await host.openContext({ readOnly: false, viewport: null });
    guarded.onRefusal((refused) => refused.visit && tell(refused));
    const signIn = new SignIn(url, (made) => profile.vouch(made));
    await guarded.addGate({
      async admit({ type, request: { url }, redirectedFrom, page = '' }) {
        if (type !== 'visit' || !policy.checkUrl(url).allowed) return true;
        signIn.visit(url, redirectedFrom ?? page);
        // The person chose the site, so its redirects can be trusted. Those of a page that an agent chose cannot.
        if (redirectedFrom && signIn.includes(redirectedFrom)) signIn.vouchForWay();
        return true;
      },
    });
    let changed = false;
    const cache = new StorageCache(guarded, (key, entry) => {
      changed = true;
      profile.note(key, entry);
      const site = entry && siteOfEntry(entry);
      if (!site || profile.sites.partsOf(signIn.site).includes(site) || profile.sites.has(site, 'signed_in'))
        return;
      profile.vouch(mark(signIn.site, 'companion', site));
      profile.note(keyOf(mark(site, 'unsorted')), undefined);
    });
    await cache.load(saved);
    const save = async (isLast = false): Promise<void> => {
      const focus = guarded.context.pages().map((page) => signIn.noteFocus(page));
      await Promise.all([within(cache.flush(), isLast ? FLUSH_MS : COOKIE_POLL_MS, null), ...focus]);
      if (isLast) await cache.databases.flush(DATABASES_MS);
      await (isLast ? profile.save() : profile.saveIfDue());
      for (const message of [cache.losses.take(), profile.losses.take()]) if (message) tell({ message });
    };
    const opened = openWindow(guarded, cache, url).then(({ closed }) => {
      tell({ message: `Sign in, then close the window. Logins are saved in ${profile.folder} as you go.` });
      return closed;
    });
    const timer = setInterval(() => save().catch(tell), COOKIE_POLL_MS);
    await abortable(opened, signal)
      .catch((error) => signal.aborted || Promise.reject(error))
      .finally(() => clearInterval(timer));
    await save(true);
    await guarded.close();
    const entries = [...profile.current().values()];
    const origins = new Set(entries.filter(isItem).map(({ origin }) => origin)).size;
    return { ok: true, profile: profile.folder, cookies: entries.filter(isCookie).length, origins, changed };
  } finally {
    await host.close();
  }
}

/**
 * Opens a window in which a person signs in, and saves the logins to the profile until it is closed.
 *
 * @example
 * await login(resolveSettings({ profile: 'work' }), 'https://portal.example.com');
 */
export function login(settings: Settings, url: string, options: LoginOptions = {}): Promise<Login> {
  return openForSignIn(settings, withScheme(url.trim()), options).catch(toFailure);
}
