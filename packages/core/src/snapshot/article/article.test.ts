import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const { open, call } = useBrowser();
const read = async (html: string) => {
  await open(html);
  return call('read');
};
const many = (count: number, item: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => item(n + 1)).join('');
const prose = (word: string, count = 4) =>
  many(
    count,
    (n) =>
      `<p>${word}${n} The river rose in the night, and by morning the lower fields, the road and the mill stood in water.</p>`,
  );
const MENU = '<nav><a href=/a>Menu-home</a> <a href=/b>Menu-sport</a></nav>';
const DECLARED = '<script type="application/ld+json">{"@type": "NewsArticle"}</script>';
const comments = many(5, (n) => `<div><b>reader${n}</b>${prose('Remark', 1)}</div>`);
const related = `<ul>${many(4, (n) => `<li><a href=/s${n}>Related story ${n}</a>`)}</ul>`;

describe('an article', () => {
  it.each([
    [
      'in its own element',
      `${MENU}<main><article><h1>Flood</h1>${prose('Story', 30)}</article><section><h2>Comments</h2>${comments}</section><section>${related}</section></main>`,
    ],
    [
      'with comments inside that element',
      `${MENU}<article><h1>Flood</h1><div>${prose('Story')}</div><div id=comments>${comments}</div></article><aside>${related}</aside>`,
    ],
    [
      'in plain boxes',
      `${MENU}<div class=has-sidebar><h1>Flood</h1><div class=text>${prose('Story', 30)}</div></div><div class=commentList>${comments}</div><div class=related-stories>${related}</div>`,
    ],
    [
      'that only metadata declares',
      `${DECLARED}${MENU}<h1>Flood</h1><div>${prose('Story', 6)}</div><div>${related}</div>`,
    ],
  ])('%s is read alone, with a note outside the fence', async (_, html) => {
    const { content, note, next_cursor } = await read(html);
    for (const word of ['# Flood', 'Story1', 'Story4']) expect(content).toContain(word);
    expect(content).not.toMatch(/Menu-|Remark|Related story|full_page/);
    expect(note).toContain('full_page: true');
    expect(next_cursor).toBeUndefined();
    const whole = await call('read', { full_page: true });
    expect(whole.content).toMatch(/Menu-home.*Story4.*Related story 4/s);
    expect(whole.note).toBeUndefined();
  });

  it('keeps its headings, tables, code, links and frames', async () => {
    const { content } = await read(`${DECLARED}${MENU}<div>${prose('Story')}<h2>Levels</h2>
      <table><tr><th>Day<th>Metres<tr><td>Mon<td>4</table><pre><div class=comment>// gauge</div>read()</pre>
      <p><a href=/form>Claim form</a></p><iframe srcdoc="Live-map"></iframe>${prose('End')}</div>`);
    for (const part of ['## Levels', '| Mon | 4 |', '// gauge', '[Claim form](', 'Live-map', 'End4'])
      expect(content).toContain(part);
  });

  it('has a cursor that ends where it ends', async () => {
    let part = await read(`<article>${prose('Story', 150)}</article><div class=comments>${comments}</div>`);
    let text = part.content;
    expect(part.next_cursor).toBeDefined();
    while (part.next_cursor) {
      part = await call('read', { cursor: part.next_cursor });
      text += part.content;
    }
    expect(text).toContain('Story150');
    expect(text).not.toContain('Remark');
  });

  it('is found after an empty main, and not in hidden text', async () => {
    const { content } = await read(
      `<main> </main><article hidden>${prose('Unseen', 9)}</article><main>${prose('Story')}</main>`,
    );
    expect(content).toContain('Story4');
    expect(content).not.toContain('Unseen');
  });

  it('that is the whole page has no note', async () => {
    expect((await read(`<h1>Flood</h1>${prose('Story')}`)).note).toBeUndefined();
  });
});

it.each([
  ['by their id', `<div id=comments>${comments}</div>`],
  ['that are short', '<ol class=replies><li><b>reader1</b><p>Remark1 Thanks, that did it for me too.</ol>'],
  ['by their heading', `<section><h2>Comments</h2>${comments}</section>`],
  ['by their build alone', `<div id=vastaukset>${comments}</div>`],
])('keeps the replies to a post, %s', async (_, replies) => {
  const { content, note } = await read(
    `${MENU}<article><h1>Flood</h1>${prose('Story', 22)}</article>${replies}<section>${related}</section>`,
  );
  expect(content).toMatch(/Story22.*reader1.*Remark1/s);
  expect(content).not.toMatch(/Menu-|Related story/);
  expect(note).not.toContain('comments');
});

it.each([
  [
    'a thread',
    many(
      4,
      (n) =>
        `<article class="post p${n}"><header><a href=/u>Keep-user${n}</a></header><div>${prose(`Keep-post${n}-`, n === 1 ? 12 : 1)}</div></article>`,
    ),
  ],
  [
    'a thread of comments',
    `<h1>Keep-title</h1>${many(4, (n) => `<div class=comment><span>Keep-user${n}</span>${prose(`Keep-post${n}-`, 2)}</div>`)}`,
  ],
  [
    'a thread in a table',
    `<table>${many(4, (n) => `<tr><td>Keep-user${n}<td><div>${prose(`Keep-post${n}-`, 2)}</div>`)}</table>`,
  ],
  [
    'a question with answers',
    `<article><div class=text>${prose('Keep-question', 9)}</div></article><div id=answers><div><i>Keep-votes</i><div class=text>${prose('Keep-answer', 1)}</div></div></div>`,
  ],
  [
    'a topic with replies',
    `<div itemscope itemtype="https://schema.org/DiscussionForumPosting"><article>${prose('Keep-topic')}</article><div class=comments>${prose('Keep-reply')}</div></div>`,
  ],
  [
    'a listing of stories',
    `${DECLARED}<main>${many(6, (n) => `<article><h2><a href=/s>Keep-story${n}</a></h2>${prose(`Keep-teaser${n}-`, 1)}</article>`)}</main><aside>Keep-filter</aside>`,
  ],
  [
    'a listing with an introduction',
    `<div>${prose('Keep-intro')}</div><div>${many(40, (n) => `<div><a href=/p>Keep-product${n}</a> <b>$${n}</b></div>`)}</div><div class=sidebar>Keep-filter</div>`,
  ],
  [
    'an application with help',
    `<article>${prose('Keep-help')}</article><table><tr><th>Keep-name<th>Sum<tr><td>Keep-acme<td>4</table><aside>Keep-total</aside>`,
  ],
  ['an editor with help', `<article>${prose('Keep-help')}</article><textarea>Keep-draft</textarea>`],
  ['a short page', '<header>Keep-balance</header><main></main><p>Keep-text</p><footer>Keep-foot</footer>'],
])('%s loses nothing', async (_, html) => {
  const { content, note } = await read(html);
  for (const word of html.match(/Keep-[\w-]+/g) ?? []) expect(content).toContain(word);
  expect(note).toBeUndefined();
});

it('says so when it leaves out the menus around a main part', async () => {
  const { content, note } = await read(
    `${MENU}<main><p>Inbox</p><nav>Page 1 of 5</nav></main><aside>3 unread</aside>`,
  );
  expect(content).toMatch(/Inbox.*Page 1 of 5.*3 unread/s);
  expect(content).not.toContain('Menu-');
  expect(note).toContain('full_page: true');
});
