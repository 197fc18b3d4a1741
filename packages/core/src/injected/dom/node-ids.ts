/** Numbers for nodes that Node must name again later: where a part ends, a frame, a modal. */
const nodes: WeakRef<Node>[] = [];
const numbers = new WeakMap<Node, number>();

export function nodeIdOf(node: Node): number {
  const nodeId = numbers.get(node) ?? nodes.push(new WeakRef(node)) - 1;
  numbers.set(node, nodeId);
  return nodeId;
}

export function nodeAt(nodeId: number | undefined): Node | undefined {
  const node = nodeId === undefined ? undefined : nodes[nodeId]?.deref();
  return node?.isConnected ? node : undefined;
}
