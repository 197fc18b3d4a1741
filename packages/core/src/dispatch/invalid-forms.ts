/** Which of a page's marks of invalid fields are its answer to a step. */
import { type HttpRequest, requestFields } from '@tabwarden/policy';
import type { Write } from '../browser/cdp/writes.ts';
import type { Fault, Faults, MarkedForm } from '../injected/input/validation.ts';
import { subjectOf } from '../session/write-failure.ts';
import { TabwardenError } from '../shared/result.ts';

/** A request that has led to a new document. */
export interface Submission {
  sent: HttpRequest;
  /** The document is its own answer, and not one that it was sent on to. */
  direct: boolean;
  /** The browser sent it, to its form's `action`. */
  byForm: boolean;
  refused: boolean;
}

const pathOf = (url: string): string | undefined => URL.parse(url)?.pathname.replace(/\d+/g, '');

function isMostlyIn(names: string[], others: string[]): boolean {
  const [unique, known] = [[...new Set(names)], new Set(others)];
  return unique.length === 0 || unique.filter((name) => known.has(name)).length * 2 > unique.length;
}

/** The faults of the form that was sent, if that is among those of the new document. */
export function faultsOnReturn(forms: MarkedForm[], { sent, direct, byForm, refused }: Submission): Fault[] {
  const url = sent.method === 'GET' ? sent.url : (sent.url.split('?')[0] as string);
  const fields = sent.partial ? [] : requestFields({ ...sent, url });
  const [names, values] = [fields.map(([name]) => name), fields.map(([, value]) => value)];
  return forms.flatMap((form) => {
    const goesThere = form.isSelf || pathOf(form.action) === pathOf(sent.url);
    const isKnown = names.length > 0 && form.names.length > 0;
    const fits = isKnown
      ? isMostlyIn(names, form.names) &&
        isMostlyIn(form.textNames, names) &&
        (goesThere || refused || !byForm)
      : byForm && goesThere && (direct || form.names.length > 0);
    // After a success, a page may show a blank form whose empty fields are marked from the start.
    const isFilled = form.values.some((value) => values.includes(value));
    return fits && (direct || isFilled || form.faults.some(({ message }) => message)) ? form.faults : [];
  });
}

/** Those that count in a document that has stayed. `writes` are the step's own. */
export function faultsInPlace({ submitted, faults }: Faults, writes: Write[]): Fault[] {
  const isSent = ({ key, value }: Fault): boolean =>
    writes.some(
      ({ sent }) =>
        sent.partial ||
        requestFields(sent).some(([name, text]) => (key && name.includes(key)) || (value && text === value)),
    );
  const counts = (fault: Fault): boolean => {
    const { sign } = fault;
    if (sign === 'held' || writes.length === 0) return sign !== 'stale' && sign !== 'left';
    return (sign === 'marked' || sign === 'left') && (submitted || isSent(fault));
  };
  return faults.some(counts) ? faults : [];
}

/** `write` is the one that the form came back from. */
export function formInvalid(faults: Fault[], write?: Write): TabwardenError {
  if (write) write.cameBack = true;
  const status = write?.request.status;
  const fields = faults.length === 1 ? 'a field' : `${faults.length} fields`;
  const what = write
    ? `The ${subjectOf(write)} was sent${status ? ` (status ${status})` : ''}, and the form came back with ${fields} marked invalid, so it should not have taken effect.`
    : `The form was not accepted: the page finds ${fields} invalid, and nothing was written.`;
  return new TabwardenError('form_invalid', `${what} Correct what \`invalid\` lists, then submit it again.`, {
    invalid: faults.map(({ ref, message }) => ({ ref, message })),
    ...(status && status >= 400 && { http_status: status }),
  });
}
