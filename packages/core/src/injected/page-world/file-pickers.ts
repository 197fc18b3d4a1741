/**
 * Nobody could answer the dialogs of the File System Access API, so opening goes through a file chooser, and saving
 * through a download. The handles stand on files in memory.
 */

type Chunk =
  BlobPart | { type: 'write' | 'seek' | 'truncate'; data?: BlobPart; position?: number; size?: number };

const granted = async (): Promise<PermissionState> => 'granted';

/** An object that passes for one of the browser's, with these members in the place of its own. */
function posingAs<Handle>(type: { prototype: Handle }, members: object): Handle {
  return Object.create(type.prototype as object, Object.getOwnPropertyDescriptors(members));
}

function writable(start: Blob, onClose: (content: Blob) => void): WritableStream {
  let [content, position] = [start, 0];
  const upTo = (size: number): BlobPart[] => [
    content.slice(0, size),
    new Uint8Array(Math.max(0, size - content.size)),
  ];
  function write(chunk: Chunk): void {
    const isCommand = typeof chunk === 'object' && !(chunk instanceof Blob) && 'type' in chunk;
    const {
      type,
      data,
      size = 0,
      position: at = position,
    } = isCommand ? chunk : ({ type: 'write', data: chunk } as Exclude<Chunk, BlobPart>);
    const added = new Blob(type === 'write' ? [data as BlobPart] : []);
    if (type === 'truncate') content = new Blob(upTo(size));
    if (type === 'write') content = new Blob([...upTo(at), added, content.slice(at + added.size)]);
    position = type === 'truncate' ? Math.min(at, size) : at + added.size;
  }
  const stream = new WritableStream<Chunk>({ write, close: () => onClose(content) });
  return Object.assign(stream, {
    write: async (chunk: Chunk) => write(chunk),
    seek: async (to: number) => write({ type: 'seek', position: to }),
    truncate: async (size: number) => write({ type: 'truncate', size }),
  });
}

/** What the page writes to it becomes a download. The file that was given is never changed. */
function fileHandle(first: File): FileSystemFileHandle {
  let file = first;
  function save(content: Blob): void {
    file = new File([content], file.name, { type: file.type });
    // With a type, the browser may add an extension to the name.
    const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const handle: FileSystemFileHandle = posingAs(FileSystemFileHandle, {
    ...{ kind: 'file', name: file.name, queryPermission: granted, requestPermission: granted },
    isSameEntry: async (other: unknown) => other === handle,
    getFile: async () => file,
    createWritable: async ({ keepExistingData = false } = {}) =>
      writable(keepExistingData ? file : new Blob(), save),
  });
  return handle;
}

/** `files` come with their ways down from this folder. */
function folderHandle(name: string, files: [string[], File][]): FileSystemDirectoryHandle {
  const entries = new Map<string, FileSystemHandle>();
  for (const [first, inside] of Map.groupBy(files, ([[step = '']]) => step)) {
    const [way, file] = inside[0] as [string[], File];
    entries.set(
      first,
      way.length === 1
        ? fileHandle(file)
        : folderHandle(
            first,
            inside.map(([steps, one]) => [steps.slice(1), one]),
          ),
    );
  }
  const getter =
    (kind: FileSystemHandleKind, make: (entry: string) => FileSystemHandle) =>
    async (entry: string, { create = false } = {}): Promise<FileSystemHandle> => {
      if (create && !entries.has(entry)) entries.set(entry, make(entry));
      const found = entries.get(entry);
      if (found?.kind !== kind)
        throw new DOMException(
          `No ${kind} is named ${entry}.`,
          found ? 'TypeMismatchError' : 'NotFoundError',
        );
      return found;
    };
  const listing = (list: () => Iterable<unknown>) =>
    async function* (): AsyncGenerator<unknown> {
      yield* list();
    };
  const handle: FileSystemDirectoryHandle = posingAs(FileSystemDirectoryHandle, {
    ...{ kind: 'directory', name, queryPermission: granted, requestPermission: granted },
    isSameEntry: async (other: unknown) => other === handle,
    getFileHandle: getter('file', (entry) => fileHandle(new File([], entry))),
    getDirectoryHandle: getter('directory', (entry) => folderHandle(entry, [])),
    keys: listing(() => entries.keys()),
    values: listing(() => entries.values()),
    entries: listing(() => entries),
    [Symbol.asyncIterator]: listing(() => entries),
  });
  return handle;
}

interface PickerOptions {
  multiple?: boolean;
  suggestedName?: string;
  types?: { accept?: Record<string, string | string[]> }[];
}

function requireGesture(): void {
  if (!navigator.userActivation.isActive)
    throw new DOMException('Must be handling a user gesture to show a file picker.', 'SecurityError');
}

function chosenFiles(kind: Partial<Pick<HTMLInputElement, 'multiple' | 'webkitdirectory'>>): Promise<File[]> {
  requireGesture();
  const input = Object.assign(document.createElement('input'), { type: 'file' }, kind);
  return new Promise((resolve, reject) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => reject(new DOMException('The user aborted a request.', 'AbortError'));
    input.click();
  });
}

const PICKERS = {
  async showOpenFilePicker({ multiple = false }: PickerOptions = {}): Promise<FileSystemFileHandle[]> {
    return (await chosenFiles({ multiple })).map(fileHandle);
  },
  async showSaveFilePicker({ suggestedName, types }: PickerOptions = {}): Promise<FileSystemFileHandle> {
    requireGesture();
    const [extension = ''] = Object.values(types?.[0]?.accept ?? {}).flat();
    const name = suggestedName || 'download';
    return fileHandle(new File([], name.includes('.') ? name : name + extension));
  },
  async showDirectoryPicker(): Promise<FileSystemDirectoryHandle> {
    const files = await chosenFiles({ webkitdirectory: true });
    const ways = files.map((file): [string[], File] => [file.webkitRelativePath.split('/').slice(1), file]);
    return folderHandle(files[0]?.webkitRelativePath.split('/')[0] ?? '', ways);
  },
};

export function replacePickers(): void {
  // Only a secure context has them.
  if (Reflect.has(window, 'showOpenFilePicker')) Object.assign(window, PICKERS);
}
