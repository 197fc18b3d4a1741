import type { Running, Setting } from '../works.ts';

/** One table of `bench:growth`: a line for each size, with figures from a new server in each round. */
export interface GrowthTable {
  /** As `--only` takes it. */
  id: string;
  head: string[];
  sizes: number[];
  /** One round's figures for a line. It throws if a result is wrong. */
  measure(
    running: Running,
    size: number,
    setting: Pick<Setting, 'site' | 'executablePath'>,
  ): Promise<number[]>;
  /** Says whether the table meets its aim, given the medians of each size. */
  verdict?(medians: Map<number, number[]>): string;
}
