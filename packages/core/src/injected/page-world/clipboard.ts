/**
 * Runs in the page's own world. The browser's clipboard is shared with other sessions and with the operator, so
 * what a page writes to it goes to the session's own.
 */
import { tell } from '../dom/events.ts';
import { COPY_SIGNAL, FILES_READ_SIGNAL } from '../dom/signals.ts';

async function plainTextOf(items: ClipboardItem[]): Promise<string> {
  const type = ['text/plain', 'text/html'].find((wanted) => items[0]?.types.includes(wanted));
  return type ? (await (items[0] as ClipboardItem).getType(type)).text() : '';
}

/** Calls `after` with what each call of a function was given and gave. */
function watched<Watched extends (...args: never[]) => unknown>(
  original: Watched,
  after: (args: unknown[], result: unknown) => void,
): Watched {
  return new Proxy(original, {
    apply(run, self, args) {
      const result = Reflect.apply(run, self, args);
      after(args, result);
      return result;
    },
  });
}

export function keepCopies(): void {
  const during = (types: RegExp): boolean => types.test(window.event?.type ?? '');
  const { prototype } = DataTransfer;
  prototype.setData = watched(prototype.setData, ([type, text]) => {
    if (during(/^(copy|cut)$/) && window.event?.isTrusted && /^text(\/plain)?$/i.test(String(type)))
      tell(COPY_SIGNAL, String(text));
  });
  const noteFiles = (): unknown => during(/^paste$/) && tell(FILES_READ_SIGNAL);
  DataTransferItem.prototype.getAsFile = watched(DataTransferItem.prototype.getAsFile, noteFiles);
  const files = Object.getOwnPropertyDescriptor(prototype, 'files');
  Object.defineProperty(prototype, 'files', {
    ...files,
    get: watched(files?.get as () => FileList, noteFiles),
  });
  // Only a secure context has it.
  if (typeof Clipboard !== 'function') return;
  const replaced = <Write extends object>(
    write: Write,
    textOf: (given: never) => Promise<string> | string,
  ): Write =>
    new Proxy(write, {
      apply: async (_, __, [given]) => void tell(COPY_SIGNAL, await textOf(given as never)),
    });
  Clipboard.prototype.writeText = replaced(Clipboard.prototype.writeText, String);
  Clipboard.prototype.write = replaced(Clipboard.prototype.write, plainTextOf);
}
