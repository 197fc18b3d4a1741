/** A local model that turns text into vectors, through Transformers.js, which is an optional peer. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { LRUCache } from 'lru-cache';
import { causeOf, TabwardenError } from '../../shared/result.ts';

/** Gives a vector of length 1 for each text. */
type Embed = (texts: string[]) => Promise<Float32Array[]>;

/** One goal's use of the model. */
export interface Embedder {
  embed: Embed;
  /** Whether its vector is in the cache. */
  has(text: string): boolean;
}

const CACHE_BYTES = 64_000_000;
const ENTRY_BYTES = 300;
const BATCH = 12;
const EXAMPLE = 'Xenova/all-MiniLM-L6-v2';

type Cache = LRUCache<string, Float32Array>;

const newCache = (): Cache =>
  new LRUCache({ maxSize: CACHE_BYTES, sizeCalculation: ({ byteLength }) => byteLength + ENTRY_BYTES });
/** The cache holds no page text. */
const keyOf = (text: string): string => createHash('sha256').update(text).digest('base64');

const unusable = (problem: string): TabwardenError =>
  new TabwardenError('invalid_setting', `--embedding-model (embeddingModel) ${problem}`);

async function loadModel(model: string): Promise<Embed> {
  const isFolder = isAbsolute(model);
  if (isFolder && !existsSync(join(model, 'config.json'))) {
    throw unusable(
      `names ${model}, which holds no model. Get one with: hf download ${EXAMPLE} --local-dir ${model}`,
    );
  }
  const { pipeline } = await import('@huggingface/transformers').catch((error) => {
    throw unusable(
      `needs Transformers.js, which did not load (${causeOf(error)}). Install it beside Tabwarden, with --global if Tabwarden is: npm install @huggingface/transformers --onnxruntime-node-install=skip`,
    );
  });
  const options = {
    cache_dir: join(envPaths('tabwarden', { suffix: '' }).cache, 'models'),
    local_files_only: isFolder,
    // Threads that spin between batches would take the processor from the browser.
    session_options: { extra: { session: { intra_op: { allow_spinning: '0' } } } },
  };
  const extract = await pipeline('feature-extraction', model, { ...options, dtype: 'q8' })
    // Not every model comes quantised.
    .catch(() => pipeline('feature-extraction', model, { ...options, dtype: 'fp32' }))
    .catch((error) => {
      throw unusable(
        `names ${model}, which did not load (${causeOf(error)}). It must be a sentence model with ONNX weights: try --embedding-model ${EXAMPLE}. Without a network, give a folder that was filled by: hf download ${EXAMPLE} --local-dir <folder>`,
      );
    });
  return async (texts) => {
    const { data, dims } = await extract(texts, { pooling: 'mean', normalize: true });
    const size = dims.at(-1) ?? 0;
    return texts.map((_, at) => (data as Float32Array).slice(at * size, (at + 1) * size));
  };
}

/** Loads on first use, and once, unless that fails. */
export class EmbeddingModel {
  private loading: Promise<Embed> | undefined;
  private readonly shared: Cache = newCache();

  constructor(
    private readonly model: string,
    private readonly load: (model: string) => Promise<Embed> = loadModel,
  ) {}

  /** Once `loggedIn` says so, what the goal reads may be private, and it neither uses nor fills the cache of other goals. */
  async forGoal(loggedIn: () => boolean): Promise<Embedder> {
    this.loading ??= this.load(this.model).catch((error) => {
      this.loading = undefined;
      throw error;
    });
    const embed = await this.loading;
    const own = newCache();
    const cacheNow = (): Cache => (loggedIn() ? own : this.shared);
    return {
      has: (text) => cacheNow().has(keyOf(text)),
      async embed(texts) {
        const cache = cacheNow();
        const vectors = new Map(texts.map((text) => [text, cache.get(keyOf(text))]));
        // A batch is padded to its longest text.
        const missing = [...vectors.keys()]
          .filter((text) => !vectors.get(text))
          .sort((a, b) => a.length - b.length);
        for (let at = 0; at < missing.length; at += BATCH) {
          const batch = missing.slice(at, at + BATCH);
          for (const [index, vector] of (await embed(batch)).entries()) {
            vectors.set(batch[index] as string, vector);
            cache.set(keyOf(batch[index] as string), vector);
          }
        }
        return texts.map((text) => vectors.get(text) as Float32Array);
      },
    };
  }
}
