/**
 * The one rule for DOM access: a node's members come from its prototype. On a form, a field takes the place of
 * any member of the same name, so `form.parentNode` may be an input. Nothing can take the place of a symbol, so
 * the build (scripts/dom-access.ts) turns each `node.name` in this folder into `node[member('name')]`.
 */

/** Their members get the browser's own accessors under the symbol, which costs nothing at each use. */
const MOST_USED = [Node, CharacterData, Document, Element, HTMLElement];

/** The symbol under which every node has the member `name`. It is the same in every frame. */
export function member(name: string): symbol {
  const key = Symbol.for(`tabwarden:${name}`);
  // A value that may be a node may also be something else, such as a range.
  Reflect.defineProperty(Object.prototype, key, {
    configurable: true,
    get(this: object): unknown {
      return Reflect.get(this, name);
    },
  });
  Reflect.defineProperty(Node.prototype, key, {
    configurable: true,
    get(this: object): unknown {
      return Reflect.get(Object.getPrototypeOf(this), name, this);
    },
    set(this: object, value: unknown): void {
      Reflect.set(Object.getPrototypeOf(this), name, value, this);
    },
  });
  for (const { prototype } of MOST_USED) {
    const native = Reflect.getOwnPropertyDescriptor(prototype, name);
    if (native) Reflect.defineProperty(prototype, key, native);
  }
  return key;
}
