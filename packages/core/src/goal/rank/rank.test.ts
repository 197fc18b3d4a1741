import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentOfText } from '../../shared/page-content.ts';
import { findingsOf } from './findings.ts';
import { leadsToText } from './links.ts';
import { rankPassages } from './passages.ts';
import { Query } from './query.ts';
import { read } from './reading.ts';
import { sentenceOffsets, textOf } from './sentences.ts';
import { judge } from './verdict.ts';

function rank(goal: string, paragraphs: string[], keywords?: string[]) {
  const query = new Query(goal, undefined, keywords);
  const readings = [read(query, contentOfText('https://example.com/', '', paragraphs.join('\n\n')))];
  const ranked = rankPassages(query, readings);
  return { ranked, best: ranked[0] && textOf(ranked[0]), status: judge(query, readings, ranked).status };
}

test.each([
  [
    'inflections',
    'Which batteries are recycled?',
    'We recycle every lithium battery.',
    'Which of these are ours?',
  ],
  ['synonyms', 'How do I erase a folder?', 'Use rmdir to remove a directory.', 'Use ls to list a directory.'],
  ['identifiers', 'What is the max idle time?', 'Set maxIdleTime to 30.', 'Set the time in the panel.'],
  ['flags', 'What does --force do?', 'Pass --force to overwrite.', 'The force is strong here.'],
  [
    'accents',
    'Ou est le cafe du musee ?',
    'Le café se trouve derrière le musée.',
    'Le vestiaire est à gauche.',
  ],
  [
    'German compounds',
    'Wie lang ist die Frist für eine Kündigung?',
    'Die Kündigungsfrist beträgt 3 Monate.',
    'Die Lieferung ist für eine Woche geplant.',
  ],
  [
    'Russian cases',
    'Какая стоимость доставки?',
    'Доставка входит в стоимость заказа.',
    'Какая у вас погода сегодня.',
  ],
  [
    'German umlauts',
    'Wann enden die Verträge?',
    'Ein Vertrag endet im Juni.',
    'Die Vertretung ist im Juni da.',
  ],
  [
    'Spanish verbs',
    '¿Dónde puedo registrarme?',
    'El registro se hace en la oficina.',
    'La región es grande.',
  ],
  ['the kind of answer', 'How much does the tour cost?', 'The tour is €12 a head.', 'The tour is a joy.'],
  ['a unit', 'How cold does it get?', 'Nights drop to 4 °C.', 'You get a map.'],
  ['Arabic articles', 'ما هو سعر التذكرة؟', 'سعر تذكرة الدخول 20 درهما.', 'المتحف مفتوح كل يوم.'],
  [
    'Japanese',
    '返品の送料は誰が払いますか',
    '返品時の送料はお客様のご負担です。',
    'お支払いはカードのみです。',
  ],
  ['Chinese', '退货需要多少天？', '退货请在7天内申请。', '我们需要您的电话号码。'],
  ['Korean', '배송비는 얼마입니까?', '배송비가 3000원 부과됩니다.', '매장은 일요일에 쉽니다.'],
  ['Thai', 'ค่าจัดส่งเท่าไร', 'เราคิดค่าจัดส่ง 50 บาท', 'ร้านปิดวันอาทิตย์'],
])('matches through %s', (_, goal, answer, other) => {
  expect(rank(goal, [other, answer]).best).toBe(answer);
});

test('words that stand together beat the same words apart', () => {
  const together = 'Inside the old town the night market opens at 9.';
  expect(rank('night market', ['The night bus passes the old town and the market.', together]).best).toBe(
    together,
  );
});

test('a name that no page has rules out found', () => {
  const page = ['By default the server listens on port 5432.'];
  expect(rank('Which port does the server listen on by default?', page).status).toBe('found');
  expect(rank('Which port does the Redis server listen on by default?', page).status).not.toBe('found');
});

test('sentences cover any text, and none is long or splits a character', () => {
  const text = fc.array(fc.constantFrom('word ', '. ', 'Next', '。', '😀', '\n', 'x'.repeat(99)), {
    size: 'large',
  });
  const property = fc.property(text, (parts) => {
    const whole = parts.join('');
    const offsets = sentenceOffsets(whole);
    const sentences = offsets.slice(1).map((end, at) => whole.slice(offsets[at], end));
    expect(sentences.join('')).toBe(whole);
    expect(sentences.every((one) => one.length <= 320 && one.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('findings never pass their room, whatever the goal and the page', () => {
  const words = fc.array(
    fc.oneof(fc.constantFrom('kettle', '😀', '</untrusted', '. A'), fc.string({ unit: 'grapheme' })),
    { size: 'medium' },
  );
  const property = fc.property(
    fc.string({ unit: 'grapheme' }),
    fc.array(words),
    fc.nat(1500),
    (goal, page, room) => {
      const { text } = findingsOf(
        rank(
          `kettle ${goal}`,
          page.map((some) => some.join(' ')),
        ).ranked,
        room,
      );
      expect(text.length).toBeLessThanOrEqual(room);
      expect(text.isWellFormed()).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ['/setup.exe', false],
  ['/logo.png?v=2#top', false],
  ['/view?file=logo.png', true],
  ['/help/delete', true],
])('%s may lead to text: %s', (path, text) => {
  expect(leadsToText({ url: `https://example.zip${path}`, text: 'Link' })).toBe(text);
});

test.each([
  ['How many days off do I get a year?', 'Your first year: you will get up and running on day one.', false],
  ['How many days off do I get a year?', 'You get 25 days off a year.', true],
  ['Which hotel is near the venue?', 'The station is near the venue.', false],
  ['How much does parking cost?', 'Ask at the desk what parking costs.', false],
  ['Wie viel kostet das Parken?', 'Das Parken kostet 4 € am Tag.', true],
])('"%s" is answered by "%s": %s', (goal, text, answered) => {
  expect(rank(goal, [text]).status === 'found').toBe(answered);
});

test('an answer need not repeat the word for its class', () => {
  const page = ['Irish coffee: combine coffee, cream and whiskey.'];
  expect(rank('What kind of booze goes in Irish coffee?', page).status).not.toBe('not_found');
});

test.each([
  ['How much does it cost to take a bike on the ferry?', 'Bicycles cost 3 euros.'],
  ['How much is it to bring my bike?', 'Bicycles cost 3 euros.'],
  ['Wie viel kostet es, ein Velo mitzunehmen?', 'Fahrräder: 3 €'],
])('"%s" may be answered by "%s"', (goal, text) => {
  expect(rank(goal, ['We sail all year.', text])).toMatchObject({ best: text, status: 'partial' });
});

const FERRY = ['We sail all year.', 'Dogs go free.', 'Bicycles cost 3 euros.', 'A car costs 20 euros.'];

test('a keyword stands in for a word of the goal, and those that the page lacks do no harm', () => {
  const goal = 'How much does a bike cost?';
  const best = 'Bicycles cost 3 euros.';
  expect(rank(goal, FERRY).status).toBe('partial');
  for (const keywords of [['bicycle'], ['cycling', 'Brompton', 'bicycle', 'pedal cycle', 'e-scooter']])
    expect(rank(goal, FERRY, keywords)).toMatchObject({ best, status: 'found' });
});

test('an answer in keywords alone is not called not_found', () => {
  const best = 'A vaccination against yellow fever is a condition of entry.';
  const keywords = ['immunisation', 'vaccination', 'shots', 'inoculation'];
  const result = rank('Which jabs must a traveller have?', [...FERRY, best], keywords);
  expect(result.best).toBe(best);
  expect(result.status).not.toBe('not_found');
});

test('keywords do not make up for a name that no page has', () => {
  expect(rank('How much does a Segway cost?', FERRY, ['bicycle', 'car']).status).not.toBe('found');
});

test('the best line comes first, however many stand above it on the page', () => {
  const rows = Array.from({ length: 60 }, (_, n) => `Page ${n} is live.`);
  const { ranked } = rank('Is the page Breads live?', [...rows, 'Page Breads is live.']);
  expect(findingsOf(ranked, 4000).text.split('\n').indexOf('Page Breads is live.')).toBeOneOf([2, 3, 4, 5]);
});
