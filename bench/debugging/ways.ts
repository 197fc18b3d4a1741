/** Each tool's cheapest calls that explain a bug, given the snapshot of the open page. A way is left once it has. */
import type { Bug } from '../../e2e/apps/shop-bugs.ts';
import { refIn } from '../drivers/driver.ts';

type Call = [tool: string, input: Record<string, unknown>];

/** It is given the reply to each call that it yields. */
type Way = (page: string) => Generator<Call, void, string>;

export interface Ways extends Record<Bug, Way> {
  /** The server's flags for this work. */
  flags: string[];
}

const WIDEST = `() => [...document.querySelectorAll('body *')].filter((e) => e.getBoundingClientRect().right > 393).slice(0, 1).map((e) => ({ class: e.className, minWidth: getComputedStyle(e).minWidth }))`;
const COLOURS = '(e) => [getComputedStyle(e).color, getComputedStyle(document.body).backgroundColor]';
const COVER =
  '(e) => { const b = e.getBoundingClientRect(); return document.elementFromPoint(b.x + 5, b.y + 5).outerHTML }';

function tabwarden(): Ways {
  const call = (action: string, input = {}): Call => ['browser', { action, ...input }];
  const clicking = (target: string): Way =>
    function* () {
      yield call('click', { target });
    };
  return {
    flags: ['--dev'],
    refusal: clicking('Invite Ann'),
    handler: clicking('Apply coupon'),
    rendering: clicking('Show details'),
    overlay: clicking('Check out'),
    *asset() {
      yield call('network', { text: 'logo' });
    },
    *phone() {
      const reply = yield call('emulate', { device: 'iPhone 15' });
      yield call('inspect', { ref: /\[(e\d+)\]/.exec(reply)?.[1] });
    },
    *dark() {
      yield call('emulate', { color_scheme: 'dark' });
    },
    *offline() {
      yield call('emulate', { offline: true });
      yield call('click', { target: 'Refresh' });
    },
  };
}

function playwright(): Ways {
  const refOf = (page: string, text: string): string => refIn(page, text, /\[ref=(\w+)\]/);
  const clicking = (label: string): Way =>
    function* (page) {
      yield ['browser_click', { target: refOf(page, `button "${label}`) }];
      yield ['browser_console_messages', { level: 'error' }];
    };
  const indexIn = (list: string): number => Number(/^(\d+)\. /m.exec(list)?.[1]);
  return {
    flags: ['--caps', 'network'],
    *refusal(page) {
      yield ['browser_click', { target: refOf(page, 'button "Invite Ann') }];
      const list = yield ['browser_network_requests', { filter: 'api' }];
      yield ['browser_network_request', { index: indexIn(list), part: 'response-body' }];
    },
    handler: clicking('Apply coupon'),
    rendering: clicking('Show details'),
    overlay: clicking('Check out'),
    *asset() {
      const list = yield ['browser_network_requests', { static: true, filter: 'logo' }];
      yield ['browser_network_request', { index: indexIn(list), part: 'response-headers' }];
    },
    *phone() {
      yield ['browser_resize', { width: 393, height: 659 }];
      yield ['browser_evaluate', { function: WIDEST }];
    },
    *dark(page) {
      yield ['browser_emulate_media', { colorScheme: 'dark' }];
      yield ['browser_evaluate', { function: COLOURS, target: refOf(page, 'Total:') }];
    },
    *offline(page) {
      yield ['browser_network_state_set', { state: 'offline' }];
      yield* clicking('Refresh')(page);
    },
  };
}

function devtools(): Ways {
  const call = (tool: string, input = {}): Call => [tool, { pageId: 1, ...input }];
  const uidOf = (page: string, text: string): string => refIn(page, text, /uid=(\w+)/);
  const lastId = (list: string, line: RegExp): number => Number([...list.matchAll(line)].at(-1)?.[1]);
  const clicking = (label: string): Way =>
    function* (page) {
      yield call('click', { uid: uidOf(page, `button "${label}`) });
      yield call('list_console_messages', { types: ['error'], includeStackTraces: true });
    };
  return {
    flags: [],
    *refusal(page) {
      yield call('click', { uid: uidOf(page, 'button "Invite Ann') });
      const list = yield call('list_network_requests', { resourceTypes: ['fetch'] });
      yield call('get_network_request', { reqid: lastId(list, /reqid=(\d+)/g) });
    },
    handler: clicking('Apply coupon'),
    rendering: clicking('Show details'),
    *overlay(page) {
      const uid = uidOf(page, 'button "Check out');
      yield call('click', { uid });
      yield call('evaluate_script', { function: COVER, args: [uid] });
    },
    *asset() {
      const list = yield call('list_network_requests', { resourceTypes: ['image'] });
      yield call('get_network_request', { reqid: lastId(list, /reqid=(\d+).*logo/g) });
    },
    *phone() {
      yield call('emulate', { viewport: '393x659x3,mobile,touch' });
      yield call('evaluate_script', { function: WIDEST });
    },
    *dark(page) {
      yield call('emulate', { colorScheme: 'dark' });
      yield call('evaluate_script', { function: COLOURS, args: [uidOf(page, '"Total:')] });
    },
    *offline(page) {
      yield call('emulate', { networkConditions: 'Offline' });
      yield* clicking('Refresh')(page);
    },
  };
}

/** By the id of the tool. */
export const WAYS = { tabwarden: tabwarden(), playwright: playwright(), devtools: devtools() };
