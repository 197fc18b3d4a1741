import type { z } from 'zod';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { Session } from '../session/state.ts';
import type { Fields } from '../shared/result.ts';
import type { Element } from '../snapshot/refs.ts';
import type { Text } from '../snapshot/text.ts';

/**
 * What the dispatcher does around an action.
 * - `reads`: nothing.
 * - `interacts`: settles, and reports what changed.
 * - `navigates`: settles, and shows the page.
 * - `manages`: nothing, and no browser is started for it.
 */
export type Effect = 'reads' | 'interacts' | 'navigates' | 'manages';

export interface ActionContext {
  session: Session;
  settings: Settings;
  signal: AbortSignal;
  tabs: Tabs;
  /** The tab that was active when the action began. */
  tab: Tab;
  element(ref: string): Element;
  /** Waits for what the input so far has set off. An action that calls it calls it after its last input. */
  settle(options?: { frame: boolean }): Promise<void>;
  /** Tries again while the page gives a reason that may pass, such as a cover that is fading. */
  retryUntilActionable<T>(attempt: () => Promise<T>): Promise<T>;
}

/** Plain data. The dispatcher redacts, caps and fences it. */
export interface Outcome extends Fields {
  content?: string | Text | undefined;
  images?: { data: string; mimeType: string }[];
  /** Makes the next part, for what is not text. */
  more?: (() => Promise<Outcome>) | undefined;
}

export interface Action<Shape extends z.ZodRawShape = z.ZodRawShape> {
  summary: string;
  input: Shape;
  /** The result's own fields, for the reference. */
  returns?: string;
  effect: Effect;
  /** It is not offered under `--read-only`. */
  writes?: true;
  /** What is wrong with fields that are each right alone. It starts with a field's name. */
  check?(input: z.output<z.ZodObject<Shape>>): string | false | undefined;
  run(context: ActionContext, input: z.output<z.ZodObject<Shape>>): Promise<Outcome>;
}

export function defineAction<Shape extends z.ZodRawShape>(action: Action<Shape>): Action<Shape> {
  return action;
}
