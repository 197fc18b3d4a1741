import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { answers, post, redirects } from '#testing/writes.ts';

const browser = useBrowser();
const { open, call } = browser;
const send = { target: 'Skicka' };
const FIELD = '<input id=mail name=mail aria-label=E-post aria-describedby=why><p id=why></p>';
const MARK = "mail.setAttribute('aria-invalid', 'true'); why.textContent = 'Ogiltig adress'";
const form = (attributes = '', field = FIELD, button = '<button>Skicka</button>') =>
  `<form id=form method=post action=/save ${attributes}>${field}<input name=city aria-label=Ort>${button}</form>`;
const scripted = (script: string, field = FIELD) =>
  `${form('novalidate', field)}<script>form.onsubmit = async (event) => { event.preventDefault(); ${script} }</script>`;
const MARKED =
  '<input id=mail name=mail aria-label=E-post aria-invalid=true aria-errormessage=why><p id=why>Ogiltig adress</p>';
const RETURNED = form('', MARKED);
const OTHER = '<form action=/news><input name=mail aria-label=Nyhetsbrev aria-invalid=true></form>';
const postForm = post('/save', 'new URLSearchParams(new FormData(form))');
const REQUIRED = '<input name=mail aria-label=E-post required>';

async function expectInvalid(result, message: unknown = 'Ogiltig adress') {
  expect(result).toMatchObject({ ok: false, error: 'form_invalid', invalid: [{ message }] });
  expect(await call('fill', { ref: result.invalid[0].ref, text: 'a@b.se' })).toMatchObject({
    ok: true,
    content: expect.stringContaining('E-post'),
  });
}

it.each([
  ['a click', form('', REQUIRED), 'click', send],
  ['Enter', form('', REQUIRED), 'type', { target: 'Ort', text: 'Umeå', submit: true }],
  ['the key Enter', form('', REQUIRED), 'press_key', { target: 'Ort', key: 'Enter' }],
  [
    'reportValidity',
    form('', REQUIRED, '<button type=button onclick="form.reportValidity()">Skicka</button>'),
    'click',
    send,
  ],
  ['checkValidity on submit', scripted('form.checkValidity()', REQUIRED), 'click', send],
  [
    'a click in a shadow root',
    `<div><template shadowrootmode=open>${form('', REQUIRED)}</template></div>`,
    'click',
    send,
  ],
])("the browser's validation holds back %s", async (_, html, action, input) => {
  await open(html);
  await expectInvalid(await call(action, input), 'Please fill out this field.');
});

it.each([
  ['on submit', scripted(MARK)],
  ['on submit, a moment later', scripted(`setTimeout(() => { ${MARK} }, 100)`)],
  ['without a form', `${FIELD}<button onclick="${MARK}">Skicka</button>`],
  [
    'by its description and its constraint',
    scripted("why.textContent = 'Ogiltig adress'", FIELD.replace('<input', '<input type=email')),
  ],
  ['that it had marked before', scripted('', MARKED)],
])('a script marks a field %s and sends nothing, each time', async (_, html) => {
  await open(html);
  await call('fill', { target: 'E-post', text: 'a' });
  expect((await call('click', send)).error).toBe('form_invalid');
  await expectInvalid(await call('click', send));
});

it.each([
  ['with 200', form(), RETURNED],
  ['with 422', form(), answers(422, RETURNED)],
  ['through a redirect', form(), redirects(303, '/again')],
  [
    'from a multipart body',
    form('enctype=multipart/form-data', `${FIELD}<input type=file name=cv>`),
    RETURNED,
  ],
  ['from a search', form().replace('method=post', ''), RETURNED],
  ['in a frame', '<iframe src=/framed></iframe>', RETURNED],
  ['by fetch with 200', scripted(`await ${postForm}; ${MARK}`), ''],
  ['by fetch with 400', scripted(`await ${postForm}; ${MARK}`), answers(400)],
  [
    'by fetch from a plain button',
    `${FIELD}<button onclick="${post('/save', 'mail.value')}.then(() => { ${MARK} })">Skicka</button>`,
    answers(422),
  ],
  ['by fetch as HTML', scripted(`form.outerHTML = await (await ${postForm}).text()`), RETURNED],
])('a form comes back %s', async (_, html, route) => {
  await open(html, { '/save': route, '/again': RETURNED, '/framed': form() });
  await call('fill', { target: 'E-post', text: 'a' });
  await expectInvalid(await call('click', send));
});

it('a status of 500 is a failed write, whatever is marked', async () => {
  await open(form(), { '/save': answers(500, RETURNED) });
  expect((await call('click', send)).error).toBe('write_failed');
});

it("a batch stops at an invalid form, and its step has the fields' refs", async () => {
  const page = await open(form('', REQUIRED));
  const invalid = [{ ref: page.ref('E-post') }];
  const steps = [{ action: 'click', ...send }, { action: 'snapshot' }];
  expect(await call('batch', { steps })).toMatchObject({
    error: 'form_invalid',
    invalid,
    results: [{ invalid }],
  });
});

const live = (event: string) =>
  `<script>mail.on${event} = () => { ${MARK}; mail.form?.checkValidity() }</script>`;
const plain = (script = '') => `<button type=button onclick="${script}">Skicka</button>`;
it.each([
  ['a mark in another form', form() + OTHER, `Tack${OTHER}`],
  ['a mark in another form, by fetch', scripted(postForm) + OTHER, ''],
  ['an old mark in a form that is accepted', scripted(postForm, MARKED), ''],
  ['an old mark in a form that is sent later', scripted(`setTimeout(() => ${postForm}, 900)`, MARKED), ''],
  ['a form that is emptied and so marked', scripted(`await ${postForm}; form.reset(); ${MARK}`), ''],
  ['a blank form that is marked from the start', form(), redirects(303, '/blank')],
  ['validation on input', form('', FIELD + REQUIRED.replace('E-post', 'Namn'), plain()) + live('input'), ''],
  ['validation on leaving a field', form('', FIELD, plain()) + live('blur'), ''],
  ['a button that clears a field', form('', FIELD, plain(`mail.value = ''; ${MARK}`)), ''],
  [
    'a button that adds a marked field',
    form('', FIELD, plain("this.insertAdjacentHTML('afterend', '<input aria-invalid=true>')")),
    '',
  ],
  ['a button that skips validation', scripted('', MARKED).replace('<button', '<button formnovalidate'), ''],
  ['a mark of spelling', scripted("mail.setAttribute('aria-invalid', 'spelling')"), ''],
])('%s fails neither the fill nor the click', async (_, html, route) => {
  await open(html, { '/save': route, '/blank': form('', '<input name=mail aria-invalid=true>') });
  expect((await call('fill', { target: 'E-post', text: 'a' })).message).toBeUndefined();
  expect((await call('click', send)).message).toBeUndefined();
});
