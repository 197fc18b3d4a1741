export function roundsOf(flag: string): number {
  if (!/^[1-9]\d*$/.test(flag)) throw new Error(`--rounds takes a whole number from 1; not "${flag}".`);
  return Number(flag);
}

/** The items that a flag's comma-separated list names, or all of them without a list. */
export function chosen<T>(
  flag: string,
  list: string | undefined,
  all: readonly T[],
  idOf: (item: T) => string,
): T[] {
  const known = all.map(idOf);
  const wanted = list?.split(',') ?? known;
  const unknown = wanted.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new Error(`${flag} takes ${known.join(', ')}; not "${unknown}".`);
  return all.filter((item) => wanted.includes(idOf(item)));
}
