import { unescape as percentDecode } from 'node:querystring';
import { createRedactor, hostMatcher, type Redactor } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { TOTP } from 'otpauth';
import type { Cookie } from 'playwright-core';
import { proxiesOf } from '../config/proxy.ts';
import type { Settings } from '../config/settings.ts';
import { parseTotp } from '../config/totp.ts';
import { credentialsIn } from '../logins/credentials.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import { TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { FRESH_CODE_SECONDS } from '../shared/time-limits.ts';
import { sleep, within } from '../shared/waiting.ts';
import { NOTATION } from '../snapshot/notation.ts';
import type { SessionBrowser } from './browser.ts';
import { PersonEntries } from './person-entries.ts';
import { StoredTokens } from './stored-tokens.ts';
import { TypedTexts } from './typed-texts.ts';

export const PLACEHOLDER: RegExp = /\{\{\s*secret\s*:\s*([^{}\s]+)\s*\}\}/gi;
/** Redacting anything shorter would blot out ordinary words. The field itself still never shows it. */
const SHORTEST_PASSWORD = 4;
/** A shorter number is a year or a price on some page. */
const SHORTEST_CODE = 5;

/** Waits for the next code if the current one is in its last seconds. */
async function untilFresh(totp: TOTP, signal: AbortSignal): Promise<void> {
  const margin = Math.min(FRESH_CODE_SECONDS, totp.period / 2) * 1000;
  // A timer may fire a moment early, so the clock is read again.
  while (totp.remaining() < margin) await sleep(totp.remaining(), signal);
}

/** The seed as sites show it: whole, and in groups of four. */
function spellingsOfSeed({ secret: { base32 } }: TOTP): string[] {
  return [base32, base32.replace(/.{4}(?=.)/g, '$& ')];
}

/** Where a session's secrets turn up as it browses. */
interface Sources {
  logins: SessionLogins;
  browser: SessionBrowser;
  /** Has what a person is typing noted. */
  concealTyping(): void;
}

/** What one session must never show: the operator's secrets, passwords that were typed, cookies and stored tokens. */
export class Secrets {
  readonly redactor: Redactor = createRedactor({ notation: NOTATION });
  readonly typed: TypedTexts = new TypedTexts();
  readonly entries: PersonEntries = new PersonEntries();
  /** Goes up whenever there is something new to hide. */
  revision = 0;
  private readonly hidden = new LRUCache<string, true>({ max: 5000 });
  private readonly stored = new StoredTokens();
  private readonly known = new Map<string, { value: string; hosts: string[]; totp?: TOTP }>();
  /** By cookie, as of the last look. */
  private credentials = new Map<string, string[]>();

  constructor(
    private readonly settings: Settings,
    private readonly sources?: Sources,
  ) {
    for (const [name, { env, hosts, totp: isSeed }] of Object.entries(settings.secrets)) {
      const value = process.env[env] ?? '';
      const totp = isSeed ? parseTotp(value) : undefined;
      this.known.set(name, { value, hosts, totp });
      for (const text of [value, ...(totp ? spellingsOfSeed(totp) : [])]) this.hide(text, name);
    }
    for (const { username, env } of settings.httpAuth) {
      // With the name, as a page that echoes the Authorization header has it.
      for (const text of [process.env[env] ?? '', `${username}:${process.env[env]}`])
        this.hide(text, 'password');
    }
    const { https, http } = proxiesOf(settings.proxy, process.env);
    for (const proxy of [https, http])
      this.notePassword(percentDecode(URL.parse(proxy ?? '')?.password ?? ''));
  }

  readonly redact = (text: string): string => this.redactor.redact(this.entries.redact(text));

  /** Waits until no one-time code that `text` names is in its last seconds. */
  async awaitFreshCodes(text: string, signal: AbortSignal): Promise<void> {
    for (const [, name = ''] of text.matchAll(PLACEHOLDER)) {
      const totp = this.known.get(name)?.totp;
      if (totp) await untilFresh(totp, signal);
    }
  }

  /** Fills in `{{secret:NAME}}` in a text that is about to be typed into a frame of `origin`. */
  expand(text: string, origin: string): string {
    const expanded = text.replace(PLACEHOLDER, (_, name: string) => {
      const secret = this.known.get(name);
      if (!secret) {
        const hint =
          didYouMean(name, this.known.keys()) || ' The operator sets secrets in the settings file.';
        throw new TabwardenError('secret_not_allowed', `There is no secret named ${name}.${hint}`);
      }
      if (hostMatcher(secret.hosts)(origin)) {
        const value = secret.totp?.generate() ?? secret.value;
        this.hide(value, name);
        this.typed.note(value);
        return value;
      }
      throw new TabwardenError(
        'secret_not_allowed',
        `The secret ${name} is for ${secret.hosts.join(', ')}, and this field belongs to ${origin}. Nothing was typed.`,
      );
    });
    this.typed.note(expanded);
    return expanded;
  }

  /** From now on, the context's cookies and stored tokens are redacted. */
  async learn(): Promise<void> {
    if (!this.sources) return;
    const { logins, browser, concealTyping } = this.sources;
    const [cookies] = await Promise.all([
      within(logins.cookies(), this.settings.elementTimeout * 1000, []),
      this.stored.refresh(browser.tabs),
    ]);
    concealTyping();
    this.noteCookies(cookies);
    this.stored.note(logins.takeRestored());
    for (const token of this.stored.all) this.hide(token, 'token', { rotating: true });
  }

  private hide(...[value, ...rest]: Parameters<Redactor['add']>): void {
    if (!this.hidden.get(value)) this.revision++;
    this.hidden.set(value, true);
    this.redactor.add(value, ...rest);
  }

  private noteCookies(cookies: Cookie[]): void {
    const known = this.credentials;
    this.credentials = new Map();
    for (const cookie of cookies) {
      const key = `${cookie.name}=${cookie.value}`;
      const found = known.get(key) ?? credentialsIn(cookie);
      this.credentials.set(key, found);
      // Adding one again keeps it from being forgotten in favour of cookies that have since gone.
      for (const text of found) this.hide(text, 'cookie', { rotating: true });
    }
  }

  /** What a person typed while they had taken over. A code is no page's own word, so it is hidden wherever it shows. */
  noteTyped(text: string): void {
    const letters = text.replace(/[^\p{L}\p{N}]+/gu, '');
    if (letters.length < SHORTEST_CODE || !/\p{N}/u.test(letters)) return;
    for (const spelling of [text, letters]) this.hide(spelling, 'typed');
  }

  notePassword(text: string): void {
    if (text.length >= SHORTEST_PASSWORD) this.hide(text, 'password');
  }
}
