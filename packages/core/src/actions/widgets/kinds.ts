import type { Field } from '../../injected/input/inspection.ts';
import { calendar } from './calendar.ts';
import { list } from './list.ts';
import { segmentedDate } from './segmented-date.ts';
import { slider } from './slider.ts';
import { toggle } from './toggle.ts';
import type { Widget } from './widget.ts';

const KINDS: Widget[] = [toggle, slider, segmentedDate, calendar, list];

/** Nothing for a field that takes the text as it is, or none at all. */
export const widgetFor = (field: Field, text: string): Widget | undefined =>
  KINDS.find((kind) => kind.takes(field, text));
