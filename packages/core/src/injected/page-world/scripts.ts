/**
 * Hears of what scripts change with no mutation: style sheets, shadow roots and listeners.
 * A page that gets round it can keep a change out of an action's report, and nothing else.
 */
import { hear, keepListening } from '../dom/events.ts';
import { POINTER_EVENTS, SCRIPT_SIGNAL } from '../dom/signals.ts';

const SHEET_EDITS = ['insertRule', 'deleteRule', 'addRule', 'removeRule', 'replace', 'replaceSync'];
const MAX_HELD = 300;
const MAX_LISTENING = 5000;

// A page may replace these later.
const Signal = Event;
const { dispatchEvent: dispatch } = EventTarget.prototype;
/** The rules whose declarations a script has got hold of, and may edit at any time, as they last read. */
const held = new Map<CSSRule, string>();
let restyled = false;
/** The elements that have got a listener or a shadow root, and have not been seen in the document since. */
let listening: WeakRef<Element>[] = [];

/** Has `notice` called after each use of a method, getter or setter. */
export function spyOn<T extends object>(
  { prototype }: { prototype: T },
  name: string,
  use: 'value' | 'get' | 'set',
  notice: (self: T, args: unknown[], result: unknown) => unknown,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  const native = descriptor?.[use];
  if (!native) return;
  const spy = new Proxy(native, {
    apply(_, self, args) {
      const result = Reflect.apply(native, self, args);
      notice(self, args, result);
      return result;
    },
  });
  Reflect.defineProperty(prototype, name, { ...descriptor, [use]: spy });
}

function hold(rule: CSSRule): void {
  if (held.size <= MAX_HELD && !held.has(rule)) held.set(rule, rule.cssText);
}

function hasSameStyles(): boolean {
  for (const [rule, text] of held) {
    restyled ||= rule.cssText !== text;
    held.set(rule, rule.cssText);
  }
  const same = !restyled && held.size <= MAX_HELD;
  restyled = false;
  return same;
}

function hasSameListeners(): boolean {
  // Once the list is full it has missed some, and says nothing any more.
  if (listening.length >= MAX_LISTENING) return false;
  const same = !listening.some((element) => element.deref()?.isConnected);
  listening = listening.filter((element) => element.deref()?.isConnected === false);
  return same;
}

function listen(element: Element): void {
  if (listening.length < MAX_LISTENING) listening.push(new WeakRef(element));
}

export function watchScripts(): void {
  const restyle = (): boolean => (restyled = true);
  for (const type of [CSSStyleSheet, CSSGroupingRule, CSSStyleRule])
    for (const name of SHEET_EDITS) spyOn<object>(type, name, 'value', restyle);
  spyOn(CSSStyleRule, 'selectorText', 'set', restyle);
  for (const name of ['style', 'styleMap']) spyOn(CSSStyleRule, name, 'get', hold);
  spyOn(CSSMediaRule, 'media', 'get', hold);
  spyOn(CustomElementRegistry, 'define', 'value', restyle);
  spyOn(Element, 'attachShadow', 'value', (host) => {
    listen(host);
    if (host.isConnected) dispatch.call(host, new Signal(SCRIPT_SIGNAL.shadowAttached, { composed: true }));
  });
  spyOn(EventTarget, 'addEventListener', 'value', (target, [type]) => {
    if (POINTER_EVENTS.includes(type as string) && target instanceof Element) listen(target);
  });
  for (const type of [HTMLElement, SVGElement])
    for (const event of POINTER_EVENTS) spyOn<Element>(type, `on${event}`, 'set', listen);
  keepListening(() => {
    hear(SCRIPT_SIGNAL.sameStyles, hasSameStyles);
    hear(SCRIPT_SIGNAL.sameListeners, hasSameListeners);
  });
}
