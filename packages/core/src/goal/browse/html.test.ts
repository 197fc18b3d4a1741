import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentOfHtml } from './html.ts';

const ADDRESS = 'https://example.com/a/';

test('fetched HTML gives blocks under their labels, with menus apart', () => {
  const { title, blocks, labels, links } = contentOfHtml(
    ADDRESS,
    `<title>Fees &amp; fares</title><base href="/b/"><nav><a href=c>Home</a></nav><script>"code"</script>
     <h1>Fees</h1><p>Bring:<ul><li>a card<li>a photo</ul><table><tr><th>Age<th>Fee<tr><td>12<td>€3</table>`,
  );
  expect([title, links[0].url]).toEqual(['Fees & fares', 'https://example.com/b/c']);
  expect(blocks.map(({ text, label, margin }) => [text, margin ? 'menu' : labels[label].text])).toEqual([
    ['Home', 'menu'],
    ['Fees', 'Fees'],
    ['Bring:', 'Fees'],
    ['a card', 'Bring:'],
    ['a photo', 'Bring:'],
    ['Age | Fee', 'Age | Fee'],
    ['12 | €3', 'Age | Fee'],
  ]);
});

test('any soup of tags gives blocks whose labels and leads exist', () => {
  const tags = 'h2 ul li table tr td th dl dt a pre nav svg title'
    .split(' ')
    .flatMap((tag) => [`<${tag} href=x>`, `</${tag}>`]);
  const property = fc.property(
    fc.array(fc.constantFrom(...tags, 'word', 'list:'), { size: 'large' }),
    (parts) => {
      const { blocks, labels } = contentOfHtml(ADDRESS, parts.join(''));
      expect(blocks.every(({ label, lead = -1 }, at) => label < labels.length && lead < at)).toBe(true);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('reading ends where nesting is past the limit', () => {
  const { blocks } = contentOfHtml(ADDRESS, `<p>Top</p>${'<div>'.repeat(200_000)}Deep`);
  expect(blocks.map(({ text }) => text)).toEqual(['Top']);
});
