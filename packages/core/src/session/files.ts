import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, realpath, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, extname, join, parse, relative, resolve, sep } from 'node:path';
import type { Redactor } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/settings.ts';
import { LOGINS_FILE, profileFolder } from '../logins/profile-file.ts';
import { causeOf, invalid, TabwardenError } from '../shared/result.ts';
import type { SavedFile } from '../snapshot/saved-file.ts';
import { isShownIn, isTooWide, isWithin, mayLookUp, storable } from '../system/paths.ts';

/** A download's name of this length may have been cut, perhaps inside a secret. */
const LONG_NAME = 50;
const MAX_IN_FOLDER = 1000;

const real = (path: string): Promise<string | undefined> => realpath(path).catch(() => undefined);

function storageFailed(error: unknown): TabwardenError {
  if (error instanceof TabwardenError) return error;
  const next = 'Free some space, or give a writable --output-dir.';
  return new TabwardenError('storage_failed', `The file could not be written (${causeOf(error)}). ${next}`);
}

/** Where one session may write and read files. Over HTTP, each session has an output folder of its own. */
export class Files {
  private readonly reserved = new Set<string>();
  /** The last number that each name was given, so that the 10,000th file does not try all before it. */
  private readonly copies = new LRUCache<string, number>({ max: 100 });
  private folder: Promise<string> | undefined;

  /** `redactor` gives one that is up to date. */
  constructor(
    private readonly settings: Settings,
    private readonly redactor?: () => Promise<Redactor>,
  ) {}

  /** Creates an empty file in the output folder. A name that is taken gets a number, and none holds a secret. */
  async reserve(filename: string): Promise<string> {
    try {
      const folder = await this.outputFolder();
      const named = await this.withoutSecrets(folder, resolve(folder, filename));
      const refusal = new TabwardenError(
        'path_not_allowed',
        `filename must stay inside the output folder, ${folder}, and not be hidden. Give a plain name, or change --output-dir.`,
      );
      if (!relative(folder, named) || !isShownIn(named, folder)) throw refusal;
      const wanted = join(folder, storable(relative(folder, named)));
      let existing = dirname(wanted);
      while (existing !== folder && !(await real(existing))) existing = dirname(existing);
      if (!isWithin(await realpath(existing), folder)) throw refusal;
      await mkdir(dirname(wanted), { recursive: true });
      const { path, copy } = await createUnused(wanted, this.copies.get(wanted));
      this.copies.set(wanted, copy);
      this.reserved.add(path);
      return path;
    } catch (error) {
      throw storageFailed(error);
    }
  }

  async write(filename: string, data: Buffer): Promise<string> {
    const path = await this.reserve(filename);
    await writeFile(path, data).catch(async (error) => {
      await rm(path, { force: true });
      throw storageFailed(error);
    });
    return path;
  }

  /** A file that this session saved, by its path or its name. Others in the same folder are not its to read. */
  async saved(given: string): Promise<SavedFile> {
    const folder = (await this.folder?.catch(() => undefined)) ?? '';
    const path = resolve(folder, given);
    const found = mayLookUp(path, [folder]) && (await real(path));
    if (found && this.reserved.has(found)) return { path: found, bytes: (await stat(found)).size };
    if (!found && this.reserved.has(path)) throw invalid(`path: ${given} no longer exists. Save it again.`);
    throw new TabwardenError(
      'path_not_allowed',
      `${given} is not a file that this session saved. Give a path from downloads, extract or pdf_save.`,
    );
  }

  /** The real path of a file or a folder that may be uploaded. */
  async uploadable(given: string): Promise<string> {
    const own = await this.folder?.catch(() => undefined);
    const folders = await this.uploadFolders(own);
    const written = given.replace(/^~(?=[/\\])/, homedir());
    const candidates = [...folders, process.cwd()].map((folder) => resolve(folder, written));
    const known = [...folders, ...(this.settings.uploadDirs ?? [])];
    const safe = candidates.filter((candidate) => mayLookUp(candidate, known));
    const path = (await Promise.all(safe.map(real))).find(Boolean);
    const judged = path ?? safe[0];
    if (
      !judged ||
      !folders.some((folder) => isShownIn(judged, folder)) ||
      (await this.isPrivate(judged, own))
    ) {
      const why =
        folders.length > 0
          ? `is hidden, private or outside the upload folders (${folders.join(', ')}). Move it there, or add`
          : 'cannot be uploaded, since there is no upload folder. The operator can name';
      throw new TabwardenError('path_not_allowed', `${given} ${why} its folder with --upload-dir.`);
    }
    if (path && (await stat(path)).isFile()) return path;
    if (path && (await stat(path)).isDirectory()) return this.uploadableFolder(path);
    throw new TabwardenError(
      'invalid_input',
      `paths: ${given} ${path ? 'is not a file' : 'does not exist'}.`,
    );
  }

  /** The browser hands over all that is in a folder, so each entry must be one that could be uploaded alone. */
  private async uploadableFolder(path: string, budget = { left: MAX_IN_FOLDER }): Promise<string> {
    const entries = await readdir(path, { withFileTypes: true });
    budget.left -= entries.length;
    if (budget.left < 0)
      throw invalid(`paths: a folder may hold at most ${MAX_IN_FOLDER} files and folders.`);
    for (const entry of entries) {
      const inner = join(path, entry.name);
      if (entry.isSymbolicLink() || entry.name.startsWith('.'))
        throw new TabwardenError(
          'path_not_allowed',
          `${inner} is hidden or a link, so its folder is not uploaded.`,
        );
      await (entry.isDirectory() ? this.uploadableFolder(inner, budget) : this.uploadable(inner));
    }
    return path;
  }

  /** Nobody can fetch a server session's temporary files once it has ended. An empty folder of its own goes too. */
  async discard(): Promise<void> {
    const folder = await this.folder?.catch(() => undefined);
    const temporary = !this.settings.outputDir;
    if (!folder || !(temporary || this.shared)) return;
    await (temporary && this.shared ? rm(folder, { recursive: true }) : rmdir(folder)).catch(() => {});
  }

  /** The path is given as it is, so it is the file itself that gets the redacted name. */
  private async withoutSecrets(folder: string, path: string): Promise<string> {
    const redactor = await this.redactor?.();
    if (!redactor || !isWithin(path, folder)) return path;
    const name = relative(folder, path);
    const stem = name.slice(0, name.length - extname(name).length);
    const marked = stem.length < LONG_NAME ? name : `${stem}…${extname(name)}`;
    const redacted = redactor.redactName(marked);
    if (redacted === marked) return path;
    return join(folder, redacted.replace(/\[redacted:([^\]]*)\]…?/g, 'redacted-$1'));
  }

  private get shared(): boolean {
    return this.settings.port !== undefined;
  }

  private outputFolder(): Promise<string> {
    const create = async (): Promise<string> => {
      const { outputDir } = this.settings;
      const prefix = `tabwarden-output-${this.shared ? 'session-' : ''}${process.pid}-`;
      if (!outputDir) return realpath(await mkdtemp(join(tmpdir(), prefix)));
      const folder = this.shared ? join(outputDir, randomBytes(9).toString('hex')) : outputDir;
      await mkdir(folder, { recursive: true, mode: 0o700 });
      return realpath(folder);
    };
    this.folder ??= create().catch((error) => {
      this.folder = undefined;
      throw error;
    });
    return this.folder;
  }

  private async uploadFolders(own: string | undefined): Promise<string[]> {
    const { uploadDirs, outputDir, hasAllowlist } = this.settings;
    const working = (await real(process.cwd())) ?? sep;
    // With no allowlist, any page could talk the agent out of a key file.
    const tooWide = !hasAllowlist || isTooWide(working, (await real(homedir())) ?? homedir());
    const folders =
      uploadDirs ?? [own ?? (this.shared ? [] : (outputDir ?? [])), tooWide ? [] : working].flat();
    return (await Promise.all(folders.map(real))).filter((folder) => folder !== undefined);
  }

  /** Saved logins and other sessions' files may lie inside an upload folder. */
  private async isPrivate(path: string, own: string | undefined): Promise<boolean> {
    const { storageState, profile, outputDir } = this.settings;
    const isIn = async (place: string | undefined): Promise<boolean> => {
      const found = place && (await real(place));
      return Boolean(found && isWithin(path, found));
    };
    if (basename(path).startsWith(LOGINS_FILE) || (await isIn(storageState))) return true;
    if (own && isWithin(path, own)) return false;
    if (await isIn(profile && profileFolder(profile))) return true;
    return path.includes(`${sep}tabwarden-output-`) || (this.shared && (await isIn(outputDir)));
  }
}

/** The plain name is tried first, and then the numbers after `taken`. */
async function createUnused(wanted: string, taken = 1): Promise<{ path: string; copy: number }> {
  const { dir, name, ext } = parse(wanted);
  for (let copy = 1; ; copy = Math.max(copy, taken) + 1) {
    const path = copy === 1 ? wanted : join(dir, `${name}-${copy}${ext}`);
    try {
      await writeFile(path, '', { flag: 'wx' });
      return { path, copy };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
