import { expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { useGoals } from '#testing/goals.ts';

const browser = useBrowser();
const goals = useGoals(() => ({ maxPages: 1 }));

/** The text that each renderer makes of a page. */
async function renderings(html: string, goal = 'kettle warranty') {
  const snapshot = (await browser.open(html)).content;
  goals.serve({ '/': `<!doctype html>${html}` });
  const { findings: passages } = await goals.call('browse_for', { goal });
  return { snapshot, markdown: (await browser.call('read')).content, passages };
}

const showing = async (html: string, text: string) =>
  Object.entries(await renderings(html)).flatMap(([name, shown]) => (shown.includes(text) ? name : []));

const WORDS = 'The kettle warranty lasts 26 months.';
const styled = (style: string) => `<p style="${style}">${WORDS}</p>`;
const onHero = (layer: string) =>
  `<div style="position:relative">${layer}${styled('position:relative;color:#fff')}</div>`;

test.each(
  Object.entries({
    'no display': styled('display:none'),
    'hidden visibility': styled('visibility:hidden'),
    'no opacity': styled('opacity:0'),
    'a font too small to read': styled('font-size:1px'),
    'the colour of its background': `<div style="background:#123">${styled('color:#123')}</div>`,
    'clear letters': styled('color:transparent'),
    'an indent off the page': styled('text-indent:-9999px'),
    'a clip for screen readers': styled('position:absolute;clip:rect(0,0,0,0)'),
    'a drawer beside the window': styled('position:fixed;left:100%'),
    'a hidden span in code': `<pre>a<span style="opacity:0">${WORDS}</span></pre>`,
  }),
)('no renderer shows text with %s', async (_, html) => {
  expect(await showing(`<p>About</p>${html}`, WORDS)).toEqual([]);
});

test.each(
  Object.entries({
    'a visible child of a hidden parent': `<div style="visibility:hidden">${styled('visibility:visible')}</div>`,
    'white letters on a layer': onHero('<div style="position:absolute;inset:0;background:#000"></div>'),
    'white letters on a picture': onHero(
      '<canvas style="position:absolute;width:100%;height:100%"></canvas>',
    ),
    'white letters on a gradient': styled('color:#fff;background:linear-gradient(#000,#333)'),
    'white letters on generated content': `<style>div::before{content:'';position:absolute;inset:0;background:#000}</style>${onHero('')}`,
    'white letters with a shadow': styled('color:#fff;text-shadow:0 0 2px #000'),
    'letters cut out of a gradient': `<div style="background:linear-gradient(red,blue);background-clip:text">${styled('color:transparent')}</div>`,
    'words side by side': `<p style="display:flex"><span>The kettle warranty</span><span>lasts 26 months.</span></p>`,
    'ruby text': '<p>The <ruby>kettle</ruby> warranty lasts 26 months.</p>',
    'deep nesting': `${'<div>'.repeat(505)}${WORDS}`,
  }),
)('every renderer shows %s', async (_, html) => {
  expect(await showing(html, WORDS)).toEqual(['snapshot', 'markdown', 'passages']);
});

test('every renderer keeps the rows of an ARIA grid whole, under their headers', async () => {
  const row = (role: string, cells: string) =>
    `<div role=row style="display:flex">${cells.replace(/(\S+)/g, `<div role=${role}>$1</div>`)}</div>`;
  const { snapshot, markdown, passages } = await renderings(
    `<div role=grid><div role=rowgroup>${row('columnheader', 'Id Customer Status Amount')}</div>
    <div role=rowgroup>${row('gridcell', '1 Acme paid 10.5')}${row('gridcell', '3 Hooli paid 30.5')}</div></div>`,
    'What is the amount of Hooli?',
  );
  for (const text of [snapshot, markdown, passages])
    expect(text).toMatch(/Id \| Customer \| Status \| Amount[^#]*3 \| Hooli \| paid \| 30\.5/);
});

test('read goes into a closed shadow root that no snapshot has met', async () => {
  await browser.open('<p>About</p>');
  await browser.value(`setTimeout(() => {
    document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'closed' }).append('${WORDS}');
    fetch('/attached') }, 700), 0`);
  await expect.poll(() => browser.site.requests.at(-1)?.url, { timeout: 15_000 }).toBe('/attached');
  expect((await browser.call('read')).content).toContain(WORDS);
});

test('Markdown keeps the lines of highlighted code', async () => {
  const { markdown } = await renderings('<pre><div>one</div><div>  <b>two</b></div>three<br>four</pre>');
  expect(markdown).toContain('```\none\n  two\nthree\nfour\n```');
});
