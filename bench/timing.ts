export async function timed<T>(step: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await step();
  return [performance.now() - start, result];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

export function describeRounds(rounds: number): string {
  return rounds === 1 ? 'One round' : `Medians of ${rounds} rounds`;
}
