/** Sets a slider or a spinbutton by its keys, and by its thumb where keys are too slow or do nothing. */
import type { Keys } from '../../browser/tab/keys.ts';
import type { Field } from '../../injected/input/inspection.ts';
import type { Range } from '../../injected/widgets/ranges.ts';
import { fold } from '../../shared/fold.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { Scope, Widget } from './scope.ts';

const MAX_PRESSES = 400;
/** From this many presses of an arrow on, a larger key is tried; and from that many of any key, the thumb. */
const MANY = 12;
const TOO_MANY = 60;
const MAX_MOVES = 10;

const isAt = (now: number, goal: number): boolean =>
  Math.abs(now - goal) < 1e-9 * Math.max(1, Math.abs(goal));

class RangeSetter {
  private presses = 0;

  constructor(
    private readonly scope: Scope,
    private readonly keys: Keys,
    public range: Range,
  ) {}

  /** False if it will not take the focus, and so no keys. */
  async focus(): Promise<boolean> {
    try {
      await this.scope.focus();
      return true;
    } catch (error) {
      if (error instanceof TabwardenError && error.code === 'not_actionable' && this.range.slides)
        return false;
      throw error;
    }
  }

  /** Steps through the values until one reads as `text`. If none does, it goes back to where it stood. */
  async toText(text: string): Promise<void> {
    const start = this.range.now;
    const [up, down] = this.arrows();
    const seen = new Set<number>();
    for (const key of [up, down]) {
      for (
        seen.clear();
        fold(this.range.text) !== fold(text) && !seen.has(this.range.now);
        await this.press(key)
      )
        seen.add(this.range.now);
    }
    if (fold(this.range.text) !== fold(text)) await this.byKeys(start);
  }

  /** Stops at the goal, where it is stepped over, or where keys do no more. `patient`: however many it takes. */
  async byKeys(goal: number, patient = true): Promise<void> {
    const left = (): number => goal - this.range.now;
    const end = goal === this.range.min ? 'Home' : goal === this.range.max ? 'End' : undefined;
    if (end && !isAt(this.range.now, goal)) await this.press(end);
    if (isAt(this.range.now, goal)) return;
    let [up, down] = this.arrows();
    const first = Math.sign(left());
    let moved = await this.press(first > 0 ? up : down);
    // Right to left, or at an end that the first key pushes against, it goes the other way.
    if (moved === 0) moved = -(await this.press(first > 0 ? down : up));
    if (moved * first < 0) [up, down] = [down, up];
    let stride = Math.abs(moved);
    if (stride === 0) return;
    if (Math.abs(left()) > stride * MANY) {
      const page = await this.press(left() > 0 ? 'PageUp' : 'PageDown');
      stride = Math.max(stride, Math.abs(page));
      if (!patient && Math.abs(left()) > stride * TOO_MANY) return;
      for (
        let way = Math.sign(page);
        way * left() >= stride && way * (await this.press(way > 0 ? 'PageUp' : 'PageDown')) > 0;
      );
    }
    for (
      const way = Math.sign(left());
      !isAt(this.range.now, goal) && way * left() > 0 && way * (await this.press(way > 0 ? up : down)) > 0;
    );
  }

  /** Moves the thumb, and each time works out from the value how much further to go. */
  async byThumb(goal: number): Promise<void> {
    const { upright, min = 0, max = 100 } = this.range;
    await this.scope.drag(async (from, moveTo, window) => {
      const [origin, size] = upright ? [from.y, window.y] : [from.x, window.x];
      const valueAt = async (at: number): Promise<number> => {
        await moveTo(upright ? { ...from, y: at } : { ...from, x: at });
        this.range = await this.scope.ask('readRange', this.range.now);
        return this.range.now;
      };
      const way = (goal > this.range.now ? 1 : -1) * (upright ? -1 : 1);
      const anchor = { at: origin + way * 4, value: await valueAt(origin + way * 4) };
      let [at, slope] = [anchor.at + way * 30, 0];
      for (let moves = 0; moves < MAX_MOVES; moves++) {
        const value = await valueAt(Math.max(0, Math.min(size - 1, at)));
        if (isAt(value, goal)) break;
        if (value !== anchor.value && (slope === 0 || (value > min && value < max)))
          slope = (at - anchor.at) / (value - anchor.value);
        at += slope === 0 ? (at - anchor.at) * (moves === 2 ? -2 : 1) : (goal - value) * slope;
      }
    });
  }

  private arrows(): [string, string] {
    return this.range.upright ? ['ArrowUp', 'ArrowDown'] : ['ArrowRight', 'ArrowLeft'];
  }

  /** Returns how far the value moved. */
  private async press(key: string): Promise<number> {
    const before = this.range.now;
    if (++this.presses > MAX_PRESSES || (await this.keys.press(key)).fate !== 'arrived') return 0;
    this.range = await this.scope.ask('readRange', before);
    return this.range.now - before;
  }
}

/** "72", "72 %" and "$1,200" are numbers, and "10:30" is none. */
function numberIn(text: string): number | undefined {
  const [, digits] = /^[^\p{L}\d-]*(-?[\d,]*\.?\d+)[^\d]*$/u.exec(text.trim().replace('−', '-')) ?? [];
  return digits === undefined ? undefined : Number(digits.replace(/,(?=\d{3}\b)/g, '').replace(',', '.'));
}

async function set(scope: Scope, text: string, field: Field): Promise<void> {
  const start = await scope.retry(() => scope.ask('readRange', null));
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = start;
  const inWords = numberIn(start.text) !== start.now;
  const number = inWords && !/^-?[\d.]+$/.test(text.trim()) ? undefined : numberIn(text);
  const goal = number !== undefined && number >= min && number <= max ? number : undefined;
  if (goal === undefined && !inWords) {
    const range = Number.isFinite(max - min) ? ` from ${min} to ${max}` : '';
    throw new TabwardenError(
      'value_rejected',
      `${field.called} takes a number${range}. It still holds ${start.text}.`,
    );
  }
  const isSet = (range: Range): boolean =>
    goal === undefined ? fold(range.text) === fold(text) : isAt(range.now, goal);
  await scope.withKeys(async (keys) => {
    const setter = new RangeSetter(scope, keys, start);
    const keyed = await setter.focus();
    if (goal === undefined) return keyed ? setter.toText(text) : undefined;
    if (keyed) await setter.byKeys(goal, !start.slides);
    const crossed = (goal - start.now) * (goal - setter.range.now) < 0;
    if (isSet(setter.range) || crossed || !start.slides) return;
    await setter.byThumb(goal);
    if (keyed && (await setter.focus())) await setter.byKeys(goal);
  });
  await scope.settle();
  const now = await scope.ask('readRange', Number.MIN_VALUE);
  if (isSet(now)) return;
  throw new TabwardenError(
    'value_rejected',
    `${field.called} does not stop at ${text}, and holds ${now.text} now. If that will do, go on; otherwise give a value that it can take.`,
  );
}

export const slider: Widget = { takes: ({ kind }) => kind === 'slider', set };
