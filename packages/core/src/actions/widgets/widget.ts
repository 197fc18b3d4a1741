import type { Field } from '../../injected/input/inspection.ts';
import type { Scope } from './scope.ts';

/** A kind of control that holds a value and takes no plain text. It gets no tab and no page, only its scope. */
export interface Widget {
  takes(field: Field, text: string): boolean;
  /** Sets the value and reads it back. Throws if the widget does not hold it. */
  set(scope: Scope, text: string, field: Field): Promise<unknown>;
}
