/** Asks Mozilla's Readability which texts are the article. It sees only what the page model found visible. */
import { isComments } from './clutter.ts';
import type { Branch } from './tree.ts';
import { LEAST_PROSE } from './tree.ts';

/** The little that is used of the DOM which Readability brings along. */
interface LightNode {
  appendChild(child: LightNode): void;
  setAttribute(name: string, value: string): void;
  getAttribute(name: string): string | undefined;
  getElementsByTagName(tag: string): LightNode[];
}
interface LightDocument {
  body: LightNode;
  createElement(tag: string): LightNode;
  createTextNode(text: string): LightNode;
}

const PLAIN_TAG = /^(?!html$|body$|base$)[a-z][a-z0-9]*$/;

export async function articleTexts(branches: Branch[]): Promise<Branch[]> {
  const [{ Readability }, { default: Parser }] = await Promise.all([
    import('@mozilla/readability'),
    // @ts-expect-error The parser comes without types.
    import('@mozilla/readability/JSDOMParser.js'),
  ]);
  const document: LightDocument = new Parser().parse('<html><head></head><body></body></html>');
  const copies = new Map<Branch | undefined, LightNode>();
  for (const branch of branches) {
    if (branch.tag === 'html' || branch.tag === 'body') continue;
    const copy = branch.tag ? copyOfElement(document, branch) : copyOfText(document, branch);
    (copies.get(branch.parent) ?? document.body).appendChild(copy);
    copies.set(branch, copy);
  }
  const options = { charThreshold: LEAST_PROSE, serializer: (node: unknown): LightNode => node as LightNode };
  const spans = new Readability(document as never, options).parse()?.content?.getElementsByTagName('span');
  return (spans ?? []).flatMap((span) => branches[Number(span.getAttribute('data-place'))] ?? []);
}

function copyOfElement(document: LightDocument, branch: Branch): LightNode {
  const copy = document.createElement(
    PLAIN_TAG.test(branch.tag) ? branch.tag : branch.block ? 'div' : 'span',
  );
  for (const name of ['class', 'id', 'role'] as const)
    if (branch[name]) copy.setAttribute(name, branch[name].replace(/[^\w -]/g, ' '));
  if (!branch.class && isComments(branch)) copy.setAttribute('class', 'comments');
  if (branch.href !== undefined) copy.setAttribute('href', branch.href.startsWith('#') ? '#part' : '/');
  return copy;
}

/** Readability replaces blocks as it goes, but a span around the text stays. */
function copyOfText(document: LightDocument, { text = '', size, place }: Branch): LightNode {
  if (size === 0) return document.createTextNode(' ');
  const span = document.createElement('span');
  span.setAttribute('data-place', String(place));
  span.appendChild(document.createTextNode(text));
  return span;
}
