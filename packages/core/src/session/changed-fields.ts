/** Finds in a request the fields that the agent changed. It only labels: no decision rests on it. */
import { type HttpRequest, requestFields } from '@tabwarden/policy';
import type { Frame } from '../browser/cdp/frame.ts';
import type { Edit } from '../injected/input/edits.ts';
import type { ChangedField } from '../shared/oversight.ts';

interface Edits {
  /** The fields that steps were aimed at, by their ids. */
  touched: Map<number, Edit>;
  /** All that had changed in the form that was touched last. */
  inForm: Edit[];
}

export interface Changes {
  fields: (ChangedField & { withheld: boolean })[];
  /** The request has taken them to the server, so they are no news in the next. */
  forget(): void;
}

const MAX_TOUCHED = 200;

const alike = (one: string, other: string): boolean =>
  one.replaceAll('\r\n', '\n') === other.replaceAll('\r\n', '\n');

/** `isSure`: the page has seen it change, and the request is its form. */
function changeOf(edit: Edit, fields: [string, string][], isSure: boolean): Changes['fields'] {
  const { label, names, option, before, was, given, withheld } = edit;
  const named = fields.filter(([name]) => names.some((own) => name === own || name.endsWith(`.${own}`)));
  const carriers =
    named.length > 0 ? named : fields.filter(([, value]) => given && alike(value, given)).slice(0, 1);
  // A form sends nothing for a box that is not checked, or a list with no choice.
  const mayBeAbsent = isSure && (option !== undefined || given === '');
  const name = carriers[0]?.[0] ?? (mayBeAbsent ? names[0] : undefined);
  const values = carriers.map(([, value]) => value);
  const isOneOfSeveral = option !== undefined && (isSure || values.includes(option));
  const value = (isOneOfSeveral ? values.filter((one) => one === option) : values).join(', ');
  if (name === undefined || (!isSure && alike(value, before))) return [];
  return [
    { label: label || name, name, value, was, withheld, ...(given && !alike(value, given) && { given }) },
  ];
}

export class ChangedFields {
  private readonly byFrame = new Map<Frame, Edits>();

  /** `given` is the text that the step has for its target. */
  note(frame: Frame, { own, inForm }: { own?: Edit; inForm?: Edit[] }, given: string | undefined): void {
    const edits = this.byFrame.get(frame) ?? { touched: new Map(), inForm: [] };
    for (const other of this.byFrame.keys()) if (other.gone) this.byFrame.delete(other);
    this.byFrame.set(frame, edits);
    if (inForm) edits.inForm = inForm;
    if (own && edits.touched.size < MAX_TOUCHED) edits.touched.set(own.id, { ...own, given });
  }

  /** `frames` are those of the tab that sends it. `byForm`: it is a form's own submission. */
  in(request: HttpRequest, frames: Frame[], byForm: boolean): Changes {
    const all = frames.flatMap((frame) => this.byFrame.get(frame) ?? []);
    const sent = all.length > 0 ? requestFields(request) : [];
    const found = all.flatMap(({ touched, inForm }) => {
      const sure = new Set(byForm ? inForm.map(({ id }) => id) : []);
      const edits = new Map(byForm ? inForm.map((edit) => [edit.id, edit]) : []);
      for (const [id, edit] of touched) edits.set(id, { ...edit, given: edits.get(id)?.given ?? edit.given });
      return [...edits].flatMap(([id, edit]) =>
        changeOf(edit, sent, sure.has(id)).map((field) => ({ field, forget: () => touched.delete(id) })),
      );
    });
    // A widget and the field behind it are one change.
    const fields = new Map(found.toReversed().map(({ field }) => [`${field.name}=${field.value}`, field]));
    return {
      fields: found
        .map(({ field }) => field)
        .filter((field) => fields.get(`${field.name}=${field.value}`) === field),
      forget() {
        for (const { forget } of found) forget();
      },
    };
  }
}
