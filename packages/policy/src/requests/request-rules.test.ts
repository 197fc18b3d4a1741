import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spellingsOfPath } from '#testing/spellings.ts';
import { type HttpRequest, requestFields, requestParts } from './request.ts';
import { createRequestRules, type RequestRuleOptions } from './request-rules.ts';

const APP = 'https://app.example';
const FORM = { 'Content-Type': 'application/x-www-form-urlencoded' };
const JSON_TYPE = { 'Content-Type': 'application/json' };
const MULTIPART = { 'Content-Type': 'multipart/form-data; boundary=b' };
const part = (name: string, value: string, more = '') =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n${value}\r\n`;

/** `line` is a method and a URL, or a path of APP. */
function decide(options: RequestRuleOptions, line: string, more: Partial<HttpRequest> = {}) {
  const [method = '', url = ''] = line.split(' ');
  return createRequestRules(options).decide({ method, url: url.startsWith('/') ? APP + url : url, ...more });
}
const verdict = async (...args: Parameters<typeof decide>) => (await decide(...args)).verdict;

test('the first match decides, and `writes` decides a write that none matches', async () => {
  const rules = [`ask POST ${APP}/pay`, `deny write ${APP}/pay*`, `allow post ${APP}/save`];
  expect(await decide({ rules }, 'POST /pay')).toEqual({
    verdict: 'ask',
    write: true,
    rule: { position: 1, text: rules[0] },
    reason: `Rule 1 (${rules[0]}) asks the operator about a POST to ${APP}/pay.`,
  });
  expect(await decide({ rules }, 'PUT /pay')).toMatchObject({ code: 'rule_denied', rule: { position: 2 } });
  for (const writes of ['allow', 'ask', 'deny'] as const) {
    expect(await verdict({ rules, writes }, 'POST /other')).toBe(writes);
    expect(await verdict({ rules, writes }, 'POST /save')).toBe('allow');
    expect(await verdict({ rules, writes }, 'GET /pay')).toBe('allow');
  }
});

test.each([
  [`${APP}/`, '/', true, true],
  [`${APP}/`, '/?sql=drop', false, true],
  [`${APP}/`, '/other', false, false],
  [APP, '/other', false, true],
  [`${APP}/a/*`, '/a/b/c?d', true, true],
  [`${APP}/a/*`, '/a/', true, true],
  [`${APP}/a/*`, '/ab', false, false],
  [`${APP}/a/*`, '/a/..%2Fb', false, true],
  [`${APP}/*/save`, '/drop?to=/save', false, true],
  [`${APP}/Save`, '/Save', true, true],
  [`${APP}/Save`, '/save', false, true],
  [`${APP}/save`, '/save/', false, true],
  [`${APP}/café`, '/café', true, true],
  [`${APP}/a.b`, '/axb', false, false],
  [`${APP}/a%2Ab`, '/axb', false, false],
  [`${APP}/?do=drop&id=*`, '/?do=drop&id=7', true, true],
  [`${APP}/?do=drop&id=*`, '/?id=7&x=1&do=dr%6Fp', false, true],
  [`${APP}/?do=drop`, '/?do=save', false, false],
  ['https://*.example/*', 'https://a.b.example/x', true, true],
  ['https://*.example/*', 'https://evil.test/.example/', false, false],
  ['https://app.*/x', 'https://app.test/a/x', false, false],
  [`${APP}/*`, 'https://app.example.evil.test/', false, false],
  [`${APP}/*`, 'https://ann@APP.example.:443/x#y', true, true],
  [`${APP}/*`, 'https://app.example:8443/', false, false],
  [`${APP}:*/*`, 'https://app.example:8443/', true, true],
  ['http://[::1]:3000/*', 'http://[0::1]:3000/x', true, true],
  ['https://*.bücher.example/*', 'https://a.xn--bcher-kva.example/', true, true],
  ['*', 'http://any.test:81/x?y', true, true],
])('%s and %s: allow matches %s, deny matches %s', async (pattern, url, allows, denies) => {
  const allowed = await verdict({ rules: [`allow POST ${pattern}`], writes: 'deny' }, `POST ${url}`);
  const denied = await verdict({ rules: [`deny POST ${pattern}`] }, `POST ${url}`);
  expect([allowed === 'allow', denied === 'deny']).toEqual([allows, denies]);
});

test('no other spelling of a denied URL gets through, even past an allow for its neighbour', async () => {
  const rules = [`allow * ${APP}/public/*`, `deny * ${APP}/admin/delete`];
  const property = fc.asyncProperty(spellingsOfPath('/admin/delete'), async (path) => {
    expect(await verdict({ rules }, `GET ${path}`)).toBe('deny');
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

describe('field=', () => {
  const rules = [`deny write ${APP}/* field=delete`];
  const name = fc
    .tuple(...[...'delete'].map((letter) => fc.constantFrom(letter, letter.toUpperCase())))
    .chain((letters) =>
      fc.constantFrom('$', '$[]', 'row[$]', '$.x', ' $').map((form) => form.replace('$', letters.join(''))),
    );
  const escaped = (text: string, as: (hex: string) => string) =>
    text.replace(/e/gi, (letter) => as(letter.charCodeAt(0).toString(16)));
  const carriers: ((name: string) => Partial<HttpRequest>)[] = [
    (name) => ({ url: `${APP}/?a=1&${encodeURIComponent(name)}` }),
    (name) => ({ body: `a=1&${escaped(name, (hex) => `%${hex}`)}=1` }),
    (name) => ({ body: `a=1;${escaped(name, (hex) => `%25${hex}`)}=` }),
    (name) => ({ body: `${part('a', '1')}${part(name, '1')}--b--` }),
    (name) => ({ body: `{"a":[{"${escaped(name, (hex) => `\\u00${hex}`)}":{}}],"a":1}` }),
    (name) => ({ body: Buffer.from(`\uFEFF{"${name}":null}`, 'utf16le') }),
    (name) => ({ body: gzipSync(`${name}=1`), headers: { 'Content-Encoding': 'gzip' } }),
    () => ({ body: 'unreadable', headers: { 'Content-Encoding': 'br' } }),
    () => ({ partial: true }),
  ];

  test('finds the name in any spelling, carrier and stated type', async () => {
    const types = fc.constantFrom(FORM, JSON_TYPE, MULTIPART, {});
    const property = fc.asyncProperty(
      name,
      fc.constantFrom(...carriers),
      types,
      async (text, carry, type) => {
        const request = carry(text);
        expect(
          await verdict({ rules }, 'POST /', { ...request, headers: { ...type, ...request.headers } }),
        ).toBe('deny');
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test.each([
    { headers: FORM, body: 'note=delete&undelete=1&deleted=7' },
    { headers: JSON_TYPE, body: '{"do":"delete","tags":["delete"],"note":"\\"delete\\": 1"}' },
    { headers: MULTIPART, body: part('file', '', '; filename="delete"'), partial: true },
  ])('does not take a value or a longer name for it (%#)', async (request) => {
    expect(await verdict({ rules }, 'POST /', request)).toBe('allow');
  });

  test('allows only where the name is surely there', async () => {
    const options = { rules: [`allow write ${APP}/ field="save it"`], writes: 'deny' } as const;
    expect(await verdict(options, 'POST /', { headers: FORM, body: 'save+it=1' })).toBe('allow');
    expect(await verdict(options, 'POST /', { headers: FORM, body: 'SAVE+it=1' })).toBe('deny');
    expect(await verdict(options, 'POST /', { partial: true })).toBe('deny');
  });
});

describe('field= with a value or a wildcard', () => {
  test.each([
    ['field=action=delete_selected', 'action=delete_selected&_selected_action=3', 'deny'],
    ['field=action=delete_selected', 'action=mark&note=delete_selected', 'allow'],
    ['field=action=delete_*', 'action=mark&action=+DELETE_all', 'deny'],
    ['field=action=', 'action=&index=0', 'deny'],
    ['field=action=', 'action=mark', 'allow'],
    ['field="first name"="Ann Lee"', 'first+name=Ann+Lee', 'deny'],
    ['field="action=delete all"', 'action=delete+all', 'deny'],
    ['field=*DELETE', 'lines-0-DELETE=on', 'deny'],
    ['field=lines-*-DELETE', 'lines-12-DELETE=on', 'deny'],
    ['field=lines-*-DELETE', 'lines-12-qty=1', 'allow'],
    ['field=delete', 'lines-0-DELETE=on', 'deny'],
    ['field=löschen', 'zeile_0_LÖSCHEN=ja', 'deny'],
    ['field=lö', 'löschen=ja', 'allow'],
    ['field=_method', 'payment_method=card', 'allow'],
  ])('deny %s, for %s', async (condition, body, expected) => {
    const rules = [`deny write ${APP}/* ${condition}`];
    expect(await verdict({ rules }, 'POST /', { headers: FORM, body })).toBe(expected);
  });

  test.each([
    ['action=mark&_selected_action=3', 'allow'],
    ['action=delete_selected', 'deny'],
    ['action=mark&action=delete_selected', 'deny'],
    ['action=mark&Action[]=delete_selected', 'deny'],
    ['x-action=mark', 'deny'],
  ])('allows a value only where no server could read another: %s', async (body, expected) => {
    const options = { rules: [`allow write ${APP}/ field=action=mark`], writes: 'deny' } as const;
    expect(await verdict(options, 'POST /', { headers: FORM, body })).toBe(expected);
  });
});

test.each([
  [`allow POST ${APP}/save field=a`, '/save?a=1', `allow POST ${APP}/save?* field=a`],
  [`allow POST ${APP}`, '/?a=1', `allow POST ${APP}?*`],
  [`allow POST ${APP}/save?id=1`, '/save', `allow POST ${APP}/save`],
  [`allow POST ${APP}/save`, '/other?a=1', undefined],
])('a denial that is due to the query shows the rule that would match: %s', async (rule, path, wider) => {
  const { reason } = await decide({ rules: [rule], writes: 'deny' }, `POST ${path}`);
  expect(/Only its query .* would match: (.*)/.exec(reason)?.[1]).toBe(wider);
  if (wider) expect(await verdict({ rules: [wider], writes: 'deny' }, `POST ${path}`)).toBe('allow');
});

test('JSON is shown with its structure, and two bodies never read the same', () => {
  const shown = (body: string) => requestParts({ method: 'POST', url: APP, body }, String).body as string;
  expect(
    shown('{"transfers":[{"payee":"Ann","amount":10},{"payee":"Bob","amount":"9000"}],"a":1,"a":1e999}'),
  ).toBe(
    '{\n  "transfers": [\n    {"payee": "Ann", "amount": 10},\n    {"payee": "Bob", "amount": "9000"}\n  ],\n  "a": 1,\n  "a": 1e999\n}',
  );
  const keepsAll = fc.property(
    fc.json(),
    (body) => void expect(JSON.parse(shown(body))).toEqual(JSON.parse(body)),
  );
  fc.assert(keepsAll, { seed: 1, numRuns: 300 });
});

describe('mutation=', () => {
  const rules = [`ask POST ${APP}/graphql mutation=deleteProject`];
  const json = (body: unknown) => ({ headers: JSON_TYPE, body: JSON.stringify(body) });
  const query = 'mutation { deleteProject(id: 1) }';
  const hashed = (text: string) => ({
    persistedQuery: { sha256Hash: createHash('sha256').update(text).digest('hex') },
  });

  test.each([
    json({ query }),
    json({ query: 'mutation M { rename: deleteProject(id: 1) }' }),
    json({ query: 'mutation { ... on Mutation { ...F } } fragment F on Mutation { ...F deleteProject }' }),
    json([{ query: '{ me }' }, { query }]),
    json({ query: `query A { me } ${query}`, operationName: 'A' }),
    json({ extensions: hashed(query) }),
    json({ query: '{ me }', extensions: hashed(query) }),
    json({ doc_id: '7' }),
    json({ query: 'mutation { deleteProject(' }),
    { headers: JSON_TYPE, body: `{"query":"${query}","query":"{ me }"}` },
    { headers: { 'Content-Type': 'application/graphql' }, body: query },
    { headers: FORM, body: `query=${encodeURIComponent(query)}` },
    { headers: MULTIPART, body: part('operations', JSON.stringify({ query }, null, 1)) },
    { method: 'GET', url: `${APP}/graphql?query=${encodeURIComponent(query)}` },
  ])('matches (%#)', async (request) => {
    expect(await verdict({ rules }, 'POST /graphql', request)).toBe('ask');
  });

  test.each([
    json({ query: '{ deleteProject }' }),
    json({ query: 'mutation deleteProject { rename(to: "deleteProject") { deleteProject } }' }),
    json({
      query: 'mutation { rename }',
      variables: { id: 1, link: '/a?id=7' },
      extensions: hashed('mutation { rename }'),
    }),
  ])('does not match (%#)', async (request) => {
    expect(await verdict({ rules }, 'POST /graphql', request)).toBe('allow');
  });

  test('an allowed mutation carries no other with it', async () => {
    const allowed = ['a', 'b'].map((name) => `allow POST ${APP}/graphql mutation=${name}`);
    const send = (fields: string) =>
      verdict({ rules: allowed, writes: 'deny' }, 'POST /graphql', json({ query: `mutation { ${fields} }` }));
    expect([await send('a b __typename'), await send('a c')]).toEqual(['allow', 'deny']);
  });
});

test.each([
  [`deny DELETE ${APP}/row`, 'POST /row?_method=delete', {}],
  [`deny DELETE ${APP}/row`, 'GET /row', { headers: { 'X-HTTP-Method-Override': 'DELETE' } }],
  [`deny DELETE ${APP}/row`, 'POST /row', { body: '{"_method":"DELETE"}' }],
  [`deny DELETE ${APP}/row`, 'POST /row', { partial: true }],
  [`deny POST ${APP}/row`, 'POST /row?_method=PUT', {}],
  [`deny GET ${APP}/logout`, 'HEAD /logout', {}],
  [`deny GET ${APP}/logout`, 'POST /logout', { body: '_method=GET' }],
  [`deny GET ${APP}/logout`, `GET /${'a/../'.repeat(3)}x?${'a'.repeat(40_000)}`, {}],
])('the stricter reading counts (%#)', async (rule, line, more) => {
  expect(await verdict({ rules: [rule] }, line, more)).toBe('deny');
});

test('an allow for a POST does not pass it as a DELETE', async () => {
  const options = { rules: [`allow POST ${APP}/row`], writes: 'ask' } as const;
  expect(await verdict(options, 'POST /row', { body: '_method=DELETE' })).toBe('ask');
});

test("a WebSocket's opening is a write, and a path inside TLS may be any", async () => {
  const open = (...rules: string[]) => verdict({ rules }, 'GET wss://app.example/', { originOnly: true });
  expect(await open(`deny write ${APP}/admin/*`)).toBe('deny');
  expect(await open('allow write wss://app.example/*', 'deny write *')).toBe('allow');
  expect(await open('allow write wss://app.example/feed', 'deny write *')).toBe('deny');
  expect(await open(`allow GET ${APP}/*`, 'deny write *')).toBe('deny');
  expect(await open(`deny GET ${APP}/logout`, `deny POST ${APP}/*`)).toBe('allow');
  expect(await verdict({ rules: ['deny * wss://app.example/*'] }, 'POST /')).toBe('allow');
});

test('an allow passes a write when read-only, but not when that is for always', async () => {
  const rules = [`allow POST ${APP}/save`, `deny * ${APP}/logout`];
  expect(await verdict({ rules, readOnly: true }, 'POST /save')).toBe('allow');
  expect((await decide({ rules, readOnly: true }, 'POST /other')).code).toBe('read_only');
  expect((await decide({ rules, readOnly: 'always' }, 'POST /save')).code).toBe('read_only');
  expect((await decide({ rules, readOnly: 'always' }, 'GET /logout')).code).toBe('rule_denied');
});

test.each([
  [`alow POST ${APP}/`, 'Did you mean allow?'],
  [`block POST ${APP}/`, 'Did you mean deny?'],
  [`deny PSOT ${APP}/`, 'Did you mean POST?'],
  [`deny writes ${APP}/`, 'Did you mean write?'],
  [`deny ${APP}/`, `Write "deny * ${APP}/"`],
  ['deny POST', 'is not complete'],
  ['deny POST app.example/x', `Write "${APP}/x"`],
  ['deny POST /logout', 'Write "*://*/logout"'],
  ['deny POST ftp://app.example/', `Write "${APP}/"`],
  [`deny POST ${APP}/#x`, `Write "${APP}/"`],
  [`deny POST ${APP}:99999/`, 'needs a port'],
  ['deny POST https:///x', 'no possible host'],
  [`deny POST ${APP}/ feild=x`, 'Did you mean field?'],
  [`deny POST ${APP}/ field=`, 'Write field=NAME'],
  [`deny POST ${APP}/ field=do,drop`, 'Write field=NAME'],
  [`deny POST ${APP}/ field=a field=b`, 'one rule for each'],
])('"%s" is refused with its position and the right spelling', (rule, advice) => {
  const load = () => createRequestRules({ rules: ['allow * *', rule] });
  expect(load).toThrow(`Rule 2, "${rule}"`);
  expect(load).toThrow(advice);
});

test('requestFields shows what a request carries', () => {
  const fields = (more: Partial<HttpRequest>) => requestFields({ method: 'POST', url: `${APP}/`, ...more });
  expect(fields({ url: `${APP}/?id=7`, headers: FORM, body: 'a=x+y&a=%C3%A9' })).toEqual([
    ['id', '7'],
    ['a', 'x y'],
    ['a', 'é'],
  ]);
  expect(fields({ body: '{"to":{"iban":"DE1"},"ids":[1,2],"none":[]}' })).toEqual([
    ['to.iban', 'DE1'],
    ['ids', '1'],
    ['ids', '2'],
    ['none', ''],
  ]);
  expect(
    fields({
      headers: MULTIPART,
      body: `${part('a', '1\r\n2')}${part('f', 'x', '; filename="n.txt"')}--b--`,
    }),
  ).toEqual([
    ['a', '1\r\n2'],
    ['f', '(the file n.txt)'],
  ]);
  expect(fields({ body: '<pay/>' })).toEqual([['(body)', '<pay/>']]);
});
