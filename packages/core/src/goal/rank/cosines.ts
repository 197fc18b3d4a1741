import type { Embedder } from './embedder.ts';

/** What a text costs beyond its characters, and the share of that price if it is cached. */
const COST = { overhead: 10, cached: 0.05 };
/** This share of all texts is taken to be unrelated to the goal, once there are `enough`. */
const UNRELATED = { share: 0.25, enough: 30 };
/** In texts. Between two rounds, the goal may be cancelled. */
const ROUND = 96;

/** How near texts come to one goal. Each purse holds the characters that may be embedded for one purpose. */
export class Cosines<Purse extends string> {
  private readonly known = new Map<string, number>();
  private readonly left: Record<Purse, number>;
  private vector: Float32Array | undefined;
  /** The cosine of unrelated text, which differs by model and language. */
  private floor = 0;

  constructor(
    private readonly goal: string,
    private readonly embedder: Embedder,
    private readonly purses: Record<Purse, number>,
    private readonly mustStop: () => boolean,
  ) {
    this.left = { ...purses };
  }

  has(text: string): boolean {
    return this.known.has(text);
  }

  /** From 0 for unrelated text to 1. Nothing if the text was not embedded. */
  likeness(text: string): number | undefined {
    const cosine = this.known.get(text);
    return cosine === undefined ? undefined : Math.max(0, (cosine - this.floor) / (1 - this.floor));
  }

  /** Embeds the first of the texts, as far as that share of the purse reaches. False if there was none. */
  async learn(texts: string[], purse: Purse, share = 1): Promise<boolean> {
    const { embedder, known, left } = this;
    const keep = Math.max(0, left[purse] - share * this.purses[purse]);
    const affordable: string[] = [];
    for (const text of new Set(texts)) {
      if (left[purse] <= keep) break;
      if (known.has(text) || text === '') continue;
      left[purse] -= (text.length + COST.overhead) * (embedder.has(text) ? COST.cached : 1);
      affordable.push(text);
    }
    const { size } = known;
    for (let at = 0; at < affordable.length && !this.mustStop(); at += ROUND)
      await this.embed(affordable.slice(at, at + ROUND));
    if (known.size === size) return false;
    const all = Float32Array.from(known.values()).sort();
    if (all.length >= UNRELATED.enough)
      this.floor = Math.min(0.95, all[Math.floor(all.length * UNRELATED.share)] ?? 0);
    return true;
  }

  private async embed(texts: string[]): Promise<void> {
    this.vector ??= (await this.embedder.embed([this.goal]))[0] as Float32Array;
    const goal = this.vector;
    for (const [at, vector] of (await this.embedder.embed(texts)).entries()) {
      const cosine = vector.reduce((sum, value, index) => sum + value * (goal[index] as number), 0);
      this.known.set(texts[at] as string, cosine);
    }
  }
}
