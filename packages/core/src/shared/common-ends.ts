/** How many characters two texts share at their start, and how many of the others at their end. */
export function commonEnds(a: string, b: string): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  const head = longest(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const tail = longest(shorter - head, (from, to) => fromEnd(a, from, to) === fromEnd(b, from, to));
  return { head, tail };
}

/** Comparing slices is many times faster than comparing characters. */
function longest(most: number, agree: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (agree(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
