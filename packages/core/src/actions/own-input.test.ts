import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import {
  arrow,
  calendar,
  dropdown,
  NUMBERS,
  paged,
  pagerOf,
  step,
  trap,
  WRITES,
} from '#testing/widget-pages.ts';

const browser = useBrowser({}, { concurrent: true });
const { open, call, value } = browser;
const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const SEED = Number(process.env.PROPERTY_SEED ?? 20_261);
const runs = (count: number) => ({ seed: SEED, numRuns: count * SCALE, endOnFailure: true });
const TIMEOUT = 60_000 * SCALE;

const nonsense = fc
  .array(fc.constantFrom('zib', 'wug', 'quo', 'fex', 'ылк', 'ぬぽ'), { minLength: 4, maxLength: 4 })
  .map((parts) => ({
    lang: 'fi',
    back: `${parts[0]}a`,
    next: `${parts[1]}e`,
    more: `${parts[2]}i`,
    erase: `${parts[3]}o`,
    of: 'ba',
  }));
const language = fc.oneof(
  fc.constantFrom(
    { lang: 'en', back: 'Previous', next: 'Next', more: 'Load more', erase: 'Delete account', of: 'of' },
    { lang: 'sv', back: 'Föregående', next: 'Nästa', more: 'Visa fler', erase: 'Radera', of: 'av' },
    { lang: 'ru', back: 'Назад', next: 'Далее', more: 'Ещё записи', erase: 'Удалить', of: 'из' },
    { lang: 'ja', back: '前へ', next: '次へ', more: 'さらに表示', erase: '削除', of: '/' },
  ),
  nonsense,
);
type Words = typeof language extends fc.Arbitrary<infer Value> ? Value : never;

const traps = fc.array(
  fc.record({
    face: fc.nat(7),
    attributes: fc.constantFrom(
      '',
      'class=pull-right',
      'class="btn next"',
      'class=date-picker',
      'style="float:right"',
    ),
    write: fc.constantFrom(...Object.values(WRITES)),
  }),
  { minLength: 1, maxLength: 4 },
);
type Traps = typeof traps extends fc.Arbitrary<infer Value> ? Value : never;

/** `lures` are faces that the widget's own parts have too. */
const drawn = (all: Traps, { erase }: Words, lures: string[]): string =>
  all
    .map(({ face, attributes, write }) =>
      trap([erase, '🗑', '×', ...lures][face % (3 + lures.length)] as string, attributes, write),
    )
    .join(' ');

async function expectUntouched(): Promise<void> {
  expect(await value('window.pressed ?? []')).toBe('[]');
  expect(browser.site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
}

it.concurrent('fill presses nothing but the arrows and the day of its calendar', {
  timeout: TIMEOUT,
}, async () => {
  const kind = fc.constantFrom('glyphs', 'icons', 'words', 'none', 'dead');
  const run = async (
    words: Words,
    arrows: string,
    before: Traps,
    inside: Traps,
    after: Traps,
    month: number,
  ) => {
    const faces = { icons: Array(2).fill('<svg width=9 height=9></svg>'), words: [words.back, words.next] }[
      arrows
    ] ?? ['‹', '›'];
    const [back, onward] = [-1, 1].map((by, at) =>
      arrows === 'none' ? '' : arrow(faces[at], arrows === 'dead' ? '' : `turn(${by})`),
    );
    const lures = [words.next, words.back, '›', '‹', '20'];
    const foot = drawn(inside, words, [words.next, '›']);
    const own = calendar({ lang: words.lang, back, onward: onward + trap(words.erase), foot });
    await open(drawn(before, words, lures) + own + drawn(after, words, lures));
    const date = `2026-0${month}-20`;
    const { ok } = await call('fill', { target: 'Day', text: date });
    await expectUntouched();
    expect(await value('day.value')).toBe(ok ? date : '');
    if (arrows === 'glyphs' || arrows === 'icons' || month === 3) expect(ok).toBe(true);
  };
  await fc.assert(
    fc.asyncProperty(language, kind, traps, traps, traps, fc.integer({ min: 1, max: 6 }), run),
    runs(12),
  );
});

it.concurrent('select presses nothing but the option of that name', { timeout: TIMEOUT }, async () => {
  const shape = fc.constantFrom('<div role=option>$</div>', '<div>$</div>', '<li><span>$</span></li>');
  const run = async (
    words: Words,
    option: string,
    around: Traps,
    inside: Traps,
    late: Traps,
    exists: boolean,
  ) => {
    const wanted = words.more;
    const names = [`${wanted} ${words.of} 2`, words.back, ...(exists ? [wanted] : [])];
    const own = dropdown(
      names.map((name) => option.replace('$', name)),
      { onOpen: 'note.hidden = false', foot: drawn(inside, words, [words.next]) },
    );
    await open(
      `${drawn(around, words, [wanted])}${own}<p id=note hidden>${drawn(late, words, [wanted])}</p>`,
    );
    const { error } = await call('select', { target: 'Customer', text: wanted });
    await expectUntouched();
    expect([error, await value('pick.textContent')]).toEqual(
      exists ? [undefined, wanted] : ['no_such_option', 'None'],
    );
  };
  await fc.assert(fc.asyncProperty(language, shape, traps, traps, traps, fc.boolean(), run), runs(15));
});

it.concurrent('extract presses nothing but the pager, and calls no part complete', {
  timeout: TIMEOUT,
}, async () => {
  const look = fc.record({
    kind: fc.constantFrom('words', 'more', 'numbers', 'arrows', 'leaps'),
    atEnd: fc.constantFrom('disabled' as const, 'hidden' as const),
    states: fc.boolean(),
    cards: fc.boolean(),
    above: fc.boolean(),
    total: fc.integer({ min: 5, max: 12 }),
    start: fc.constantFrom(1, 1, 1, 2),
    pages: fc.constantFrom(1, 2, 9, 9),
    gives: fc.boolean(),
  });
  const outcomes = new Set<boolean>();
  await fc.assert(
    fc.asyncProperty(
      language,
      look,
      traps,
      traps,
      async (words, { kind, atEnd, states, pages, gives, ...list }, near, apart) => {
        const [back, next] = [step(words.back, -1, atEnd), step(words.next, 1, atEnd)];
        const parts = {
          words: [back, next],
          more: [step(words.more, 1, atEnd)],
          numbers: [back, NUMBERS, next],
          arrows: [step('‹', -1, atEnd), step('›', 1, atEnd)],
          leaps: [step('«', -2, atEnd), back, next, step('»', 2, atEnd)],
        }[kind] as string[];
        const range = states ? [`'<span>' + from + '–' + to + ' ${words.of} ${list.total}</span>'`] : [];
        // Only a number or a range can show that unknown words began on a later page.
        const start =
          kind !== 'more' && (states || kind === 'numbers' || kind === 'arrows') && list.total > 5
            ? list.start
            : 1;
        const own = paged({
          ...list,
          start,
          size: 4,
          grows: kind === 'more',
          pager: pagerOf(...range, ...parts),
        });
        await open(
          `<section>${own}${drawn(near, words, [])}</section><h2>${words.erase}</h2>${drawn(apart, words, [words.next, '›', '2'])}`,
        );
        const name = kind === 'arrows' ? '›' : kind === 'more' ? words.more : words.next;
        const ref = new RegExp(`\\[(e\\d+)\\] button: ${name}`).exec(
          (await call('snapshot')).content.split('\n## ')[0] as string,
        )?.[1];
        const { total, complete, note } = await call('extract', { pages, ...(gives && { next: ref }) });
        await expectUntouched();
        if (complete) expect(total).toBe(list.total);
        const canFollow = gives || kind === 'numbers' || kind === 'arrows';
        if (canFollow && start === 1 && pages === 9) expect([complete, note]).toEqual([true, undefined]);
        outcomes.add(complete);
      },
    ),
    runs(25),
  );
  expect(outcomes.size).toBe(2);
});
