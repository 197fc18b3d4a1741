import { unescape as percentDecode } from 'node:querystring';
import { createRedactor, type HttpRequest, requestFields } from '@tabwarden/policy';
import { lettersOf } from '../shared/fold.ts';

const MAX_KEPT = 100;
/** The start of a long text is enough to know it by. */
const MAX_LENGTH = 200;
/** A shorter text turns up inside others by chance, so it counts only as the whole value of a field. */
const SHORTEST_PART = 6;
const SHORTEST = 3;
/** Escaped, a longer text may not fit in the body that the browser keeps. */
const LONGEST_SEEN = 10_000;
/** Of the latest texts together, this much is kept whole. */
const MAX_WHOLE = 200_000;
/** This many letters and digits in a row do not turn up in a request by chance. */
const PIECE = 12;

function* piecesOf(text: string): Iterable<string> {
  const letters = lettersOf(text.slice(-MAX_WHOLE));
  for (let at = 0; at + PIECE <= letters.length; at++) yield letters.slice(at, at + PIECE);
}

/** What the caller has given to pages lately, to know the requests that carry it. */
export class TypedTexts {
  /** Each with its test, which is made when it is first needed. */
  private readonly texts = new Map<string, ((within: string) => boolean) | undefined>();
  /** It includes a file or a very long text, which the browser does not show of a request. */
  private unseen = false;
  private whole = '';
  private pieces: Set<string> | undefined;
  /** Those that the texts name, and what stood behind the host in the URLs that the caller gave. */
  private readonly hosts = new Set<string | undefined>();
  /** The characters that were pressed one by one since the last text. */
  private keys = '';

  note(given: string): void {
    this.keys = '';
    this.whole = `${this.whole}\n${given}`.slice(-MAX_WHOLE);
    this.pieces = undefined;
    this.noteHosts(given);
    this.unseen ||= given.length > LONGEST_SEEN;
    const text = given.trim().slice(0, MAX_LENGTH);
    if (text.length < SHORTEST) return;
    this.texts.delete(text);
    this.texts.set(text, undefined);
    if (this.texts.size > MAX_KEPT) this.texts.delete(this.texts.keys().next().value as string);
  }

  noteKey(character: string): void {
    const keys = (this.keys + character).slice(-MAX_LENGTH);
    this.texts.delete(this.keys.trim());
    this.note(keys);
    this.keys = keys;
  }

  /** A page may load what its own address names. */
  noteAddress(url: string): void {
    this.noteHosts(percentDecode(url.replace(/^\w+:\/\/[^/]*/, '')));
  }

  /** Whether the caller has written this URL's host, as it does in a picture's address that a preview then loads. */
  nameHostOf(url: string): boolean {
    return URL.canParse(url) && this.hosts.has(new URL(url).hostname);
  }

  /** Wider than `areIn`: a part of a text counts too, and so does a body that cannot be seen. */
  leaveBy(request: HttpRequest, pageUrl: string): boolean {
    if (this.nameHostOf(request.url)) return true;
    if (this.whole === '') return false;
    const body = Buffer.from(request.body ?? '').toString();
    if (request.partial || this.areIn({ ...request, body }, pageUrl)) return true;
    const page = percentDecode(pageUrl);
    const values = requestFields(request).map(([, value]) => value);
    const latest = [...this.texts.keys()].at(-1) ?? '';
    // A box that suggests sends each start of the text.
    if (values.some((one) => one.length >= SHORTEST && latest.startsWith(one) && !page.includes(one)))
      return true;
    this.pieces ??= new Set(piecesOf(this.whole));
    const { pieces } = this;
    const own = lettersOf(page);
    const parts = [percentDecode(request.url.replace(/^\w+:\/\//, '')), body, ...values];
    return parts.some((part) =>
      [...piecesOf(part)].some((piece) => pieces.has(piece) && !own.includes(piece)),
    );
  }

  noteFiles(names: string[]): void {
    this.unseen = true;
    for (const name of names) this.note(name);
  }

  /** A text that stands in `pageUrl` does not count, since every tracker repeats a page's address. */
  areIn(request: HttpRequest & { body: string }, pageUrl: string): boolean {
    if (this.unseen && request.partial) return true;
    if (this.texts.size === 0) return false;
    const { pathname, search } = new URL(request.url);
    const whole = `${pathname}${search}\n${request.body}`;
    const values = [request.body, ...requestFields(request).map(([, value]) => value)].map((one) =>
      one.trim(),
    );
    return [...this.texts.keys()].some((text) => {
      const isIn = this.testFor(text);
      return (text.length < SHORTEST_PART ? values.includes(text) : isIn(whole)) && !isIn(pageUrl);
    });
  }

  /** As a browser reads them, so that no spelling hides one. The domain of a mail address is none. */
  private noteHosts(text: string): void {
    for (const word of text.split(/[\s"'<>()=,;|#]+/)) {
      const address = /\/\/(.+)/.exec(word)?.[1] ?? (/^[^@]+\.[^@]+$/.test(word) ? word : undefined);
      if (address) this.hosts.add(URL.parse(`https://${address}`)?.hostname);
    }
  }

  /** A redactor knows a text in each of its usual encodings. */
  private testFor(text: string): (within: string) => boolean {
    const known = this.texts.get(text);
    if (known) return known;
    const redactor = createRedactor();
    redactor.add(text, 'typed');
    const test = (within: string): boolean => redactor.redact(within).includes('[redacted:typed]');
    this.texts.set(text, test);
    return test;
  }
}
