import { LRUCache } from 'lru-cache';
import { KEPT_BODIES } from './answers.ts';

const DEV_BODIES = { ...KEPT_BODIES, maxTotalBufferSize: 10_000_000, maxResourceBufferSize: 2_000_000 };

/** What the tabs of one context share of their requests: the ids, and one budget for the bodies. */
export class RequestStore {
  /** What the browser is to keep of a tab's bodies until we have taken them. */
  readonly buffers: typeof KEPT_BODIES;
  /** In bytes. */
  readonly budget: number;
  /** The oldest go first. */
  readonly bodies: LRUCache<string, Buffer>;
  /** The browser's ids of the requests that a mock has answered. */
  readonly mocked: LRUCache<string, true> = new LRUCache({ max: 500 });
  private count = 0;

  constructor(dev: boolean) {
    this.buffers = dev ? DEV_BODIES : KEPT_BODIES;
    this.budget = dev ? 20_000_000 : 2_000_000;
    this.bodies = new LRUCache({
      max: 2000,
      maxSize: this.budget,
      sizeCalculation: ({ length }) => length + 1,
    });
  }

  nextId(): number {
    return ++this.count;
  }
}
