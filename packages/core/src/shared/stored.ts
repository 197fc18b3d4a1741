/** What Node and our code in a page both know about copying a site's storage. */

/** What a profile keeps of localStorage and IndexedDB in all, in characters. */
export const MAX_STORED = 50_000_000;

export type StoreName = [database: string, store: string];

/** Why something that a site stored is not kept. */
export type Loss = 'too_large' | 'sealed' | 'unread' | 'unrestored';

/** Some records of one store. */
export interface Batch {
  /** As JSON, with commas between them. */
  records: string;
  /** The key to go on from, if there may be more. */
  last?: unknown;
  loss?: Loss | undefined;
}
