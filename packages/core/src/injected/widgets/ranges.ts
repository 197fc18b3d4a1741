/** Sliders and spinbuttons that are no inputs. */
import { nextFrame } from '../activity/activity.ts';
import { ariaOf } from '../aria/internals.ts';
import { fieldValue } from '../aria/values.ts';
import { requireWritable } from '../input/fields.ts';
import { resolve, type Target } from '../input/targets.ts';

export interface Range {
  now: number;
  /** What it shows, such as "March" or "25 °C". */
  text: string;
  min: number | undefined;
  max: number | undefined;
  /** It is moved up and down. */
  upright: boolean;
  /** It has a thumb to drag. */
  slides: boolean;
}

/** `before`: its value before a key, which may take a frame to show. Without it, the widget must be usable. */
export async function readRange(target: Target, before: number | null): Promise<Range> {
  const numberAt = (name: string): number | undefined => {
    const stated = ariaOf(resolve(target), name);
    return stated && Number.isFinite(Number(stated)) ? Number(stated) : undefined;
  };
  if (before === null) requireWritable(target);
  for (let frames = 0; frames < 3 && numberAt('aria-valuenow') === before; frames++) await nextFrame();
  const element = resolve(target);
  const slides = ariaOf(element, 'role') !== 'spinbutton';
  const text = fieldValue(element);
  return {
    now: numberAt('aria-valuenow') ?? (Number.parseFloat(text) || 0),
    text,
    min: numberAt('aria-valuemin') ?? (slides ? 0 : undefined),
    max: numberAt('aria-valuemax') ?? (slides ? 100 : undefined),
    // A splitter's orientation is that of its line, and it moves across that.
    upright: !slides || (element.ariaOrientation === 'vertical') !== (element.role === 'separator'),
    slides,
  };
}
