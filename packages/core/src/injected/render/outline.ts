/** Renders what is visible as a bare tree, from which Node chooses the article. */
import { isText } from '../dom/tree.ts';
import type { PageNode } from '../model/page-node.ts';
import { type Renderer, Traversal } from '../model/traversal.ts';

/** An element or a text. Nodes come in reading order, and are named by their place in it. */
export interface OutlineNode {
  /** -1 for the root. */
  parent: number;
  /** Empty for a text. */
  tag: string;
  text?: string;
  class?: string;
  id?: string;
  role?: string;
  href?: string;
  /** It has lines to itself. */
  block?: boolean;
  /** It is a row of data. */
  row?: boolean;
  /** It is a text area or an editor with something in it. */
  filled?: boolean;
}

export interface Outline {
  /** What the page's metadata calls it. */
  declared: 'article' | 'thread' | undefined;
  nodes: OutlineNode[];
}

/** A page past these limits is not taken for an article. */
const MAX_NODES = 30_000;
const MAX_CHARS = 1_000_000;
const MAX_LEVELS = 150;

let outlined: WeakRef<Node>[] = [];

const isFilled = (element: Element): boolean =>
  element instanceof HTMLTextAreaElement
    ? element.value !== ''
    : element.matches('[contenteditable=true], [contenteditable=""]') && element.textContent !== '';

class OutlineRenderer implements Renderer {
  private readonly traversal = new Traversal({}, this, { unfold: 'details' });
  private readonly nodes: OutlineNode[] = [];
  private parent = -1;
  private chars = 0;
  private deep = false;

  render(): OutlineNode[] {
    outlined = [];
    this.traversal.run();
    return this.traversal.stop || this.deep ? [] : this.nodes;
  }

  isFull(): boolean {
    return this.deep || this.nodes.length > MAX_NODES || this.chars > MAX_CHARS;
  }

  text(text: string, _preformatted: boolean, source: Node): void {
    if (!isText(source)) return;
    this.chars += text.length;
    this.add(source, { tag: '', text: text.replace(/\s+/g, ' ') });
  }

  frame(node: PageNode): void {
    if (!node.unseen) this.add(node.element, { tag: 'iframe' });
  }

  tooDeep(): void {
    this.deep = true;
  }

  element(node: PageNode): void {
    const { element, tag, block } = node;
    this.deep ||= node.depth > MAX_LEVELS;
    if (node.unseen || tag === 'svg') return;
    const attribute = (name: string): string | undefined => element.getAttribute(name)?.slice(0, 300);
    const { parent } = this;
    this.parent = this.add(element, {
      ...{ tag, block, row: node.cells && true, filled: isFilled(element) || undefined },
      ...{ class: attribute('class'), id: attribute('id'), role: attribute('role'), href: attribute('href') },
    });
    this.traversal.children(node);
    this.parent = parent;
  }

  private add(source: Node, node: Omit<OutlineNode, 'parent'>): number {
    outlined.push(new WeakRef(source));
    return this.nodes.push({ ...node, parent: this.parent }) - 1;
  }
}

/** Many sites give every page the Open Graph type "article", so that alone says nothing. */
function declaredKind(): Outline['declared'] {
  const types = [
    ...[...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(
      (script) => script.textContent?.match(/"@type"\s*:\s*(\[[^\]]{0,200}|"\w+)/g) ?? [],
    ),
    ...[...document.querySelectorAll('[itemtype]')].map((item) => item.getAttribute('itemtype')),
  ].join();
  if (/DiscussionForumPosting|QAPage/.test(types)) return 'thread';
  const dated = document.querySelector('meta[property="article:published_time"]');
  return dated || /Article|BlogPosting/.test(types) ? 'article' : undefined;
}

export const outline = (): Outline => ({ declared: declaredKind(), nodes: new OutlineRenderer().render() });

/** The node at a place in the last outline. */
export const outlinedAt = (place: number): Node | undefined => outlined[place]?.deref();
