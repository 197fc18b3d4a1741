/**
 * Reads HTML that was only fetched. Without styles or scripts it cannot tell what is visible, so what it gives only
 * chooses the pages to show, and is never quoted.
 */
import { Parser } from 'htmlparser2';
import { ACTING_ATTRIBUTES, BlockWriter, isMargin } from '../../shared/block-writer.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { contentOfText } from '../../shared/page-content.ts';

type Attributes = Record<string, string | undefined>;

const tags = (names: string): Set<string> => new Set(names.split(/\s+/));
const UNREAD = tags('script style noscript template svg object select textarea rt title');
const BLOCKS =
  tags(`address article aside blockquote body center dd details div dl fieldset figcaption figure footer
  form header hgroup hr li main nav ol p pre section table tbody td tfoot th thead tr ul`);
const LISTS = tags('ul ol dl table');
const TERMS = tags('dt summary caption legend');
/** A heading in one of these governs what follows it too. */
const PASSING = tags('header hgroup thead tbody');
/** A row that holds one of these only lays the page out. */
const LAYOUT = tags('table pre ul dl h1 h2 h3 h4 h5 h6');
/** Reading ends at a deeper element, as the parser takes longer with each level. */
const MAX_DEPTH = 520;

class HtmlReader {
  readonly blocks: BlockWriter = new BlockWriter();
  title = '';
  scripted = false;
  asksForPassword = false;
  /** Where a page that only forwards sends its reader. */
  refresh: string | undefined;
  /** The open elements, each with what is to be done at its end. */
  private readonly open: { tag: string; label: number; end: (() => void) | undefined }[] = [];
  private unread = 0;
  private inMain = 0;
  private inPre = 0;
  private joining: 'heading' | 'row' | undefined;
  private onlyNames = false;
  private link: { text: string } | undefined;

  constructor(private base: string) {}

  get depth(): number {
    return this.open.length;
  }

  start(tag: string, attributes: Attributes): void {
    this.note(tag, attributes);
    const { label } = this.blocks;
    this.open.push({ tag, label, end: this.unread > 0 ? undefined : this.enter(tag, attributes) });
  }

  end(): void {
    this.open.pop()?.end?.();
  }

  text(text: string): void {
    if (this.unread === 1 && this.open.at(-1)?.tag === 'title') this.title += text;
    if (this.unread > 0) return;
    this.blocks.write(text, this.inPre > 0 && !this.joining && text.includes('\n'));
    if (this.link) this.link.text += text;
  }

  private note(tag: string, attributes: Attributes): void {
    const { type = '', href, src, rel = '', content = '' } = attributes;
    if (tag === 'script') this.scripted ||= !type.includes('json');
    if (this.unread > 0) return;
    if (tag === 'input') this.asksForPassword ||= type === 'password';
    else if (tag === 'base' && href) this.base = URL.parse(href, this.base)?.href ?? this.base;
    else if (tag === 'img' && this.link) this.link.text ||= attributes.alt ?? '';
    else if (tag === 'link' && /^(index|contents)$/.test(rel)) this.addLink(href, '', attributes, false);
    else if (tag === 'frame' || tag === 'iframe') this.addLink(src, this.title, attributes, false);
    else if (tag === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh') {
      const target = /^\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
      this.refresh = target && URL.parse(target, this.base)?.href;
    }
  }

  private enter(tag: string, attributes: Attributes): (() => void) | undefined {
    const { blocks } = this;
    if (UNREAD.has(tag)) {
      this.unread++;
      return () => void this.unread--;
    }
    if (tag === 'a' && attributes.href !== undefined && !this.link) return this.anchor(attributes);
    if (this.joining === 'row' && LAYOUT.has(tag)) this.joining = undefined;
    const level = Number(/^h([1-6])$/.exec(tag)?.[1]);
    const isBlock = BLOCKS.has(tag) || TERMS.has(tag) || level > 0;
    if (tag === 'td') this.onlyNames = false;
    if (tag === 'br' || (isBlock && this.joining))
      return void blocks.write(/^t[dh]$/.test(tag) ? ' | ' : ' ');
    if (!isBlock) return undefined;
    blocks.end();
    if (tag === 'tr') return this.row();
    return level > 0 || TERMS.has(tag) ? this.heading(tag, level) : this.container(tag, attributes);
  }

  private anchor(attributes: Attributes): () => void {
    const link = { text: '' };
    [this.link, this.blocks.inLink] = [link, true];
    return () => {
      [this.link, this.blocks.inLink] = [undefined, false];
      const name = link.text.trim() || attributes['aria-label'] || attributes.title || '';
      if (attributes.download === undefined) this.addLink(attributes.href, name, attributes, true);
    };
  }

  private addLink(href: string | undefined, text: string, attributes: Attributes, shown: boolean): void {
    const url = href === undefined ? undefined : URL.parse(href, this.base)?.href;
    const acts = ACTING_ATTRIBUTES.some((name) => attributes[name] !== undefined);
    if (url) this.blocks.link(href ?? '', { url, text, rel: attributes.rel, acts }, shown);
  }

  private heading(tag: string, level: number): () => void {
    const { blocks } = this;
    // What holds the page's title is no margin, whatever it is called.
    if (level === 1) blocks.inMargin = false;
    if (tag === 'dt') blocks.label = this.open.at(-1)?.label ?? blocks.label;
    this.joining = 'heading';
    return () => {
      this.joining = undefined;
      blocks.open(blocks.end('heading'), level || undefined);
    };
  }

  private row(): () => void {
    const { blocks } = this;
    [this.joining, this.onlyNames] = ['row', true];
    return () => {
      const kind = !this.joining ? 'text' : this.onlyNames ? 'heading' : 'row';
      this.joining = undefined;
      const text = blocks.end(kind);
      if (kind === 'heading') blocks.open(text);
    };
  }

  private container(tag: string, { role = '', id = '', class: names = '' }: Attributes): () => void {
    const { blocks } = this;
    const { label, lead, inMargin } = blocks;
    const count = blocks.all.length;
    const isMain = Number(tag === 'main' || tag === 'article' || role === 'main');
    const isAside = tag === 'aside' && this.inMain === 0;
    if (LISTS.has(tag)) blocks.startList(this.open.at(-1)?.tag === 'li');
    this.inMain += isMain;
    this.inPre += Number(tag === 'pre');
    blocks.inMargin = !isMain && (inMargin || isAside || isMargin(tag, role, `${id} ${names}`, () => false));
    return () => {
      blocks.end();
      this.inMain -= isMain;
      this.inPre -= Number(tag === 'pre');
      blocks.inMargin &&= inMargin;
      blocks.lead = lead;
      const holdsText = blocks.all.length > count && blocks.all.at(-1)?.kind !== 'heading';
      if (tag === 'dl' || (holdsText && !PASSING.has(tag))) blocks.label = label;
    };
  }
}

export function contentOfHtml(url: string, html: string): PageContent & { refresh?: string | undefined } {
  const reader = new HtmlReader(url);
  const parser = new Parser({
    onopentag(tag, attributes) {
      reader.start(tag, attributes);
      if (reader.depth > MAX_DEPTH) parser.pause();
    },
    onclosetag: () => reader.end(),
    ontext: (text) => reader.text(text),
  });
  parser.end(html);
  const { blocks, title, scripted, asksForPassword, refresh } = reader;
  blocks.end();
  return {
    ...contentOfText(url, title.replace(/\s+/g, ' ').trim().slice(0, 300), ''),
    ...{ labels: blocks.labels, blocks: blocks.all, links: blocks.links },
    ...{ scripted, asksForPassword, refresh },
  };
}
