import { expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();

const KEEP = `function keep(database, options, ...records) {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore('things', options);
  return new Promise((resolve) => (opening.onsuccess = () => {
    const transaction = opening.result.transaction('things', 'readwrite');
    for (const record of records) transaction.objectStore('things').put(...record);
    transaction.oncomplete = resolve;
  }));
}`;
const worker = (code: string): string =>
  `new Promise((resolve) => (new Worker(URL.createObjectURL(new Blob([keep + ';' + ${JSON.stringify(code)}]))).onmessage = resolve))`;

test.each([
  ['under its key', 'plainwords1', `keep('a', {}, ['plainwords1', 'access_token'])`],
  ['that replaces another', 'plainwords2', `keep('a', {}, ['plainwords2', 'access_token'])`],
  [
    'deep in a record',
    'plainwords3',
    `keep('b', { keyPath: 'id' }, [{ id: 1, user: new Map([['refreshToken', 'plainwords3']]) }])`,
  ],
  [
    'after a large cache',
    'plainwords4',
    `keep('c', { autoIncrement: true }, ...Array(3000).fill(['letter']), [{ apiKey: 'plainwords4' }])`,
  ],
  ['with no telling name', 'q7Zp0Lk3Vx9Rt2Mw8Yb5', `keep('a', {}, ['q7Zp0Lk3Vx9Rt2Mw8Yb5', 'x'])`],
  [
    'from a worker',
    'plainwords5',
    worker(`keep('d', {}, ['plainwords5', 'token']).then(() => postMessage(1))`),
  ],
])('a token in IndexedDB %s is redacted in the call that stores it', async (_, token, store) => {
  await browser.open(`<script>${KEEP}</script>`);
  const shown = await browser.value(`${store}.then(() => 'It is ${token}')`);
  expect(shown).toContain('It is [redacted:token]');
});

test('a token that a page stores as it loads is redacted, and its other records are not', async () => {
  await browser.open(`<script>${KEEP}
    keep('e', {}, ['plainwords6', 'token'], [{ id: 'a8Kd93Lq0Zx7Vb2N', title: 'Holiday plans' }, 'draft'])
      .then(() => document.body.append('Holiday plans a8Kd93Lq0Zx7Vb2N plainwords6'))</script><p>App</p>`);
  await browser.call('wait_for', { text: 'Holiday' });
  expect((await browser.call('snapshot')).content).toContain(
    'Holiday plans a8Kd93Lq0Zx7Vb2N [redacted:token]',
  );
});
