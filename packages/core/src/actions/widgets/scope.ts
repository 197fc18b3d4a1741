/** All that a widget can do to a page. Every press is checked here to lie in the field or its popup. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { type Keys, requireFrameFocus, withKeys } from '../../browser/tab/keys.ts';
import { clickOn, type Element, pointAt } from '../../browser/tab/pointer.ts';
import type { Field } from '../../injected/input/inspection.ts';
import type { Point } from '../../injected/input/pointer.ts';
import type { Target } from '../../injected/input/targets.ts';
import type * as questions from '../../injected/widgets/functions.ts';
import { POLL_MS, SUGGEST_MS } from '../../shared/time-limits.ts';
import { sleep } from '../../shared/waiting.ts';
import type { ActionContext } from '../action.ts';
import { holding } from '../dragging.ts';
import { type Search, searching } from '../searching.ts';

type Questions = typeof questions;
type Further<Name extends keyof Questions> =
  Parameters<Questions[Name]> extends [Target, ...infer Rest] ? Rest : never;
type Answer<Name extends keyof Questions> = Promise<Awaited<ReturnType<Questions[Name]>>>;

export class Scope {
  readonly field: Target;
  readonly #context: ActionContext;
  readonly #element: Element;
  #search: Search | undefined;

  constructor(context: ActionContext, element: Element) {
    this.#context = context;
    this.#element = element;
    this.field = element.target;
  }

  ask<Name extends keyof Questions>(name: Name, ...further: Further<Name>): Answer<Name> {
    return this.#element.frame.call(name, ...([this.field, ...further] as never)) as Answer<Name>;
  }

  /** Tries again while the page gives a reason that may pass. */
  retry<T>(attempt: () => Promise<T>): Promise<T> {
    return this.#context.retryUntilActionable(attempt);
  }

  /** `frame`: also for what the next drawing sets off. */
  settle(frame = true): Promise<void> {
    return this.#context.settle({ frame });
  }

  /** Looks again while the list says that it is loading or a request is open, and with `expects` for a moment anyway. */
  async whileLoading<T>(expects: boolean, look: () => Promise<T>): Promise<T> {
    const { tab, settings, signal } = this.#context;
    for (const started = Date.now(); ; await sleep(POLL_MS, signal)) {
      const waits = tab.traffic.busy || (await this.ask('fullnessOf')) === 'waiting';
      const found = await look();
      const patience = waits ? settings.elementTimeout * 1000 : Number(expects) * SUGGEST_MS;
      if (found || Date.now() - started > patience) return found;
    }
  }

  /** The scope of an item of the popup that opens a popup of its own. */
  async within(part: Target): Promise<Scope> {
    return new Scope(this.#context, await this.#admitted(part));
  }

  async press(part: Target = this.field, modifiers: string[] = []): Promise<void> {
    await this.retry(async () => clickOn(this.#context.tab, await this.#admitted(part), { modifiers }));
  }

  async hover(): Promise<void> {
    const { tab } = this.#context;
    const point = await this.retry(() => pointAt(this.#element));
    await this.#element.frame.call('begin');
    // Some menus open only once the pointer has moved twice.
    await tab.bounded(tab.mouse.move(point.x, point.y, { steps: 2 }));
    await this.settle();
  }

  /** Holds the field down while `moves` moves it, inside a window of that size. */
  async drag(
    moves: (from: Point, moveTo: (point: Point) => Promise<void>, window: Point) => Promise<void>,
  ): Promise<void> {
    const from = await this.retry(() => pointAt(this.#element, { enabled: true }));
    const { width: x = 0, height: y = 0 } = this.#context.tab.page.viewportSize() ?? {};
    // A failure is kept from the drag, which would be called off with Escape.
    const [moved] = await holding(this.#context, this.#element, from, (moveTo) =>
      Promise.allSettled([moves(from, moveTo, { x, y })]),
    );
    if (moved.status === 'rejected') throw moved.reason;
  }

  /** Gives the field the focus, and aims the keys at it. */
  async focus(): Promise<void> {
    await this.ask('focus');
    await this.retry(() => requireFrameFocus(this.#element));
  }

  /** Takes the focus from whichever text field has it. */
  async leaveField(): Promise<void> {
    if (await this.#element.frame.call('leaveField')) await this.settle();
  }

  withKeys<T>(work: (keys: Keys) => Promise<T>): Promise<T> {
    return withKeys(this.#context.tab, this.#element, work);
  }

  /** An Enter that cannot send the field's form. */
  async confirm(keys: Keys): Promise<void> {
    const { frame } = this.#element;
    await frame.call('holdSubmits', true);
    await keys.press('Enter').finally(() => unlessGone(frame.call('holdSubmits', false)));
    await this.settle();
  }

  nextFrame(): Promise<void> {
    return this.#element.frame.call('nextFrame');
  }

  /** Runs input that can neither write nor leave the page. A refusal names the part that was pressed last. */
  async search<T>(
    work: (check: () => void) => Promise<T>,
    how: Partial<Pick<Search, 'advice' | 'hasProved'>> = {},
  ): Promise<T> {
    const control = await this.ask('admit', this.field);
    this.#search = { control, advice: 'Click it yourself if that is meant.', ...how };
    return searching(this.#context, this.#element.frame, this.#search, work);
  }

  async #admitted(part: Target): Promise<Element> {
    if (part === this.field) return this.#element;
    const line = await this.ask('admit', part);
    if (this.#search) this.#search.control = line;
    return { frame: this.#element.frame, target: part };
  }
}

/** A kind of control that holds a value and takes no plain text. It gets no tab and no page, only its scope. */
export interface Widget {
  takes(field: Field, text: string): boolean;
  /** Sets the value and reads it back. Throws if the widget does not hold it. */
  set(scope: Scope, text: string, field: Field): Promise<unknown>;
}
