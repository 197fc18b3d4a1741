/**
 * Runs in the page's own world. Nobody could answer the dialogs of the File System Access API, so opening goes
 * through a file chooser, and saving through a download.
 */
import { fileHandle, folderHandle } from './file-handles.ts';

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
