/** Numbers for nodes that Node must name again later: where a part ends, a frame, a modal. */
const nodes: WeakRef<Node>[] = [];
const numbers = new WeakMap<Node, number>();

export function spotOf(node: Node): number {
  const spot = numbers.get(node) ?? nodes.push(new WeakRef(node)) - 1;
  numbers.set(node, spot);
  return spot;
}

export function nodeAt(spot: number | undefined): Node | undefined {
  const node = spot === undefined ? undefined : nodes[spot]?.deref();
  return node?.isConnected ? node : undefined;
}
