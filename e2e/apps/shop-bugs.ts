/** The bugs that are planted in `shop/`, each with what a tool's replies must hold to have explained it. */
export const BUGS = {
  refusal: { title: 'A 422 with an explanation', evidence: [/422/, /must be one of admin, member/] },
  handler: {
    title: 'An exception in a handler',
    evidence: [/Cannot destructure property/, /Cart\.jsx/],
    line: 'Cart.jsx:9:',
  },
  rendering: {
    title: 'A crash in rendering',
    evidence: [/reading 'length'/, /Orders\.jsx/],
    line: 'Orders.jsx:9:',
  },
  asset: { title: 'A missing asset', evidence: [/logo\.png/, /text\/html|an HTML page/] },
  overlay: { title: 'An overlay that covers a button', evidence: [/toast-layer/] },
  phone: { title: "A layout that breaks at a phone's width", evidence: [/orders/, /min-?width\W+640px/i] },
  dark: {
    title: 'Wrong colours in dark mode',
    evidence: [/#222|rgb\(34, 34, 34\)/, /#161616|rgb\(22, 22, 22\)/],
  },
  offline: {
    title: 'A failure when offline',
    evidence: [/Failed to fetch/, /Stock\.jsx/],
    line: 'Stock.jsx:7:',
  },
} satisfies Record<string, { title: string; evidence: RegExp[]; line?: string }>;

export type Bug = keyof typeof BUGS;

export const explains = (bug: Bug, replies: string): boolean =>
  BUGS[bug].evidence.every((one) => one.test(replies));
