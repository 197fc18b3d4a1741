import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { useGoals } from '#testing/goals.ts';

const { open, call } = useBrowser();
const goals = useGoals();

/** The styles of a box, and of the paragraph in it. */
const HIDDEN = [
  ['', 'color:#fff'],
  ['', 'color:#fafafa'],
  ['', 'color:oklch(0.99 0 0)'],
  ['', 'color:rgba(0,0,0,.02)'],
  ['', 'color:transparent'],
  ['', '-webkit-text-fill-color:#fff'],
  ['background:#123', 'color:#132434'],
  ['background:#000', 'background:rgba(255,255,255,.5);color:#808080'],
  ['', 'opacity:.01'],
  ['opacity:.15', 'opacity:.15'],
  ['filter:opacity(0)', ''],
  ['', 'font-size:4px'],
  ['transform:scale(0)', ''],
  ['transform:scale(.05)', ''],
  ['clip-path:inset(50%)', ''],
  ['clip-path:circle(0)', ''],
  ['position:absolute;clip:rect(5px,5px,5px,5px)', ''],
  ['position:relative;left:-9999px', ''],
  ['margin-left:-9999px;width:300px', ''],
  ['transform:translateY(-9999px)', ''],
  ['position:absolute;left:9999px', ''],
  ['', 'text-indent:100%;white-space:nowrap;overflow:hidden'],
];
const SEEN = [
  ['', 'color:#ccc'],
  ['', 'opacity:.4'],
  ['', 'font-size:8px;text-indent:2em'],
  ['background:#111', 'color:#eee'],
  ['background:oklch(0.2 0 0)', 'color:#fff'],
  ['background:rgba(0,0,0,.6)', 'color:#fff'],
  ['background:#f00', 'color:#080'],
  ['background:linear-gradient(#000,#333)', 'color:#fff'],
  ['background:linear-gradient(red,blue);background-clip:text', 'color:transparent'],
  ['', 'background:linear-gradient(red,blue);background-clip:text;-webkit-text-fill-color:transparent'],
  ['', 'color:#fff;text-shadow:0 0 2px #000'],
  ['transform:scale(.5)', ''],
  ['clip-path:inset(0 round 8px)', ''],
];
const boxes = (styles, word) =>
  styles
    .map(([box, own], at) => `<div style="${box}"><p style="${own}">Ferry ${word}${at}.</p></div>`)
    .join('');
const PAGE = `${boxes(HIDDEN, 'hidden')}${boxes(SEEN, 'seen')}`;
const wordsIn = (text) => [...new Set(text.match(/(hidden|seen)\d+/g))].sort();

it('leaves out text that nobody can read, and keeps the rest', async () => {
  goals.serve({ '/': PAGE });
  const texts = [
    (await open(PAGE)).content,
    (await call('read')).content,
    (await call('find', { text: 'Ferry' })).content,
    (await goals.call('browse_for', { goal: 'ferry' })).findings,
  ];
  for (const text of texts) expect(wordsIn(text)).toEqual(SEEN.map((_, at) => `seen${at}`).sort());
});

it.each([
  ['a dark scheme', '<meta name=color-scheme content=dark><p>seen1<p style="color:#121212">hidden1'],
  [
    'a scheme that follows the system',
    '<html style="color-scheme:light dark"><p>seen1<p style="color:#fff">hidden1',
  ],
  [
    'a picture',
    '<canvas style="position:absolute;width:100%;z-index:-1"></canvas><p style="color:#fff">seen1',
  ],
  [
    'a carousel',
    `<div style="overflow:hidden;width:600px"><div style="display:flex;width:2400px;transform:translateX(-1800px)">
    <p style="width:600px">seen1</p></div></div>`,
  ],
])('keeps the text of %s', async (_, html) => {
  expect(wordsIn((await open(html)).content)).toEqual(['seen1']);
});
