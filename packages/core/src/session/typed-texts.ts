import { createRedactor, type HttpRequest, requestFields } from '@tabwarden/policy';

const MAX_KEPT = 100;
/** The start of a long text is enough to know it by. */
const MAX_LENGTH = 200;
/** A shorter text turns up inside others by chance, so it counts only as the whole value of a field. */
const SHORTEST_PART = 6;
const SHORTEST = 3;
/** Escaped, a longer text may not fit in the body that the browser keeps. */
const LONGEST_SEEN = 10_000;

/** What the caller has given to pages lately, to know the requests that carry it. */
export class TypedTexts {
  /** Each with its test, which is made when it is first needed. */
  private readonly texts = new Map<string, ((within: string) => boolean) | undefined>();
  /** It includes a file or a very long text, which the browser does not show of a request. */
  private unseen = false;

  note(given: string): void {
    this.unseen ||= given.length > LONGEST_SEEN;
    const text = given.trim().slice(0, MAX_LENGTH);
    if (text.length < SHORTEST) return;
    this.texts.delete(text);
    this.texts.set(text, undefined);
    if (this.texts.size > MAX_KEPT) this.texts.delete(this.texts.keys().next().value as string);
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
