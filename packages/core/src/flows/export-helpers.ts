/** The functions that an exported test may call, as text. They are plain JavaScript, which a `.ts` file takes too. */

export const HELPERS: Record<string, string> = {
  env: `function env(name) {
  const value = process.env[name];
  if (value === undefined) throw new Error('Set the environment variable ' + name + '.');
  return value;
}`,

  find: String.raw`/** Waits for the control of that name, in any frame. Letter case and a label's "*" or ":" do not count. */
async function find(page, { target, role, within, nth }) {
  const whole = (text) => {
    const parts = text.split('*').map((part) => part.replace(/[^\p{L}\p{N}\s]/gu, '\\$&').replace(/\s+/g, '\\s*'));
    return new RegExp('^\\s*' + parts.join('.*') + '[\\s*:]*$', 'i');
  };
  const name = target && whole(target);
  const controls = 'button link textbox searchbox spinbutton combobox checkbox radio switch tab menuitem option';
  const ways = (root) => [
    (role ?? controls).split(' ').map((one) => root.getByRole(one, { name })).reduce((a, b) => a.or(b)),
    ...(name ? [root.getByLabel(name), root.getByPlaceholder(name), root.getByTitle(name)] : []),
    // A field that only the text before it names.
    ...(name && /box$|^spinbutton$/.test(role)
      ? [root.getByText(name).locator('xpath=(descendant::* | following::*)[self::input or self::textarea or self::select][1]')]
      : []),
    ...(name ? [root.getByText(name)] : []),
  ];
  const narrowed = (frame, control) => {
    if (!within) return control;
    const has = frame.getByText(whole(within)).or(frame.getByLabel(whole(within)));
    return frame.locator('*').filter({ has }).filter({ has: control }).last().locator(control);
  };
  let found;
  await expect(async () => {
    for (const way of ways(page).keys()) {
      for (const frame of page.frames()) {
        found = narrowed(frame, ways(frame)[way]).filter({ visible: true });
        if ((await found.count()) >= (nth ?? 1)) return;
      }
    }
    throw new Error('The page has no ' + JSON.stringify({ target, role, within, nth }));
  }).toPass({ timeout: 10_000 });
  return nth ? found.nth(nth - 1) : found;
}`,

  select: `async function select(field, labels) {
  if (await field.evaluate((element) => element.localName === 'select')) {
    const options = await field.evaluate((element) => [...element.options].map(({ label }) => label));
    const same = (text) => options.find((label) => label.toLowerCase() === text.toLowerCase());
    await field.selectOption(labels.map((text) => ({ label: options.includes(text) ? text : (same(text) ?? text) })));
    return;
  }
  for (const label of labels) {
    await field.click();
    for (const target of label.split(' > '))
      await (await find(field.page(), { target, role: 'option menuitem menuitemradio treeitem' })).click();
  }
}`,

  fill: `async function fill(field, text) {
  const is = (selector) => field.evaluate((element, wanted) => element.matches(wanted), selector);
  if (await is('[type=checkbox], [type=radio], [aria-checked]')) await field.setChecked(/^(true|yes|on|1)$/i.test(text));
  else if (await is('select')) await select(field, [text]);
  else await field.fill(text);
}`,

  upload: `async function upload(control, paths) {
  if (await control.evaluate((element) => element.type === 'file')) return control.setInputFiles(paths);
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser'), control.click()]);
  await chooser.setFiles(paths);
}`,

  watchWrites: `/** The function that it gives waits for the open writes, and fails if one to the page's own host has failed. */
function watchWrites(context) {
  const open = new Set();
  const failed = [];
  let changedAt = 0;
  const isOwnWrite = (request) =>
    !/^(GET|HEAD|OPTIONS)$/.test(request.method()) &&
    request.resourceType() !== 'ping' &&
    context.pages().some((page) => new URL(page.url()).hostname === new URL(request.url()).hostname);
  const end = (request, failure) => {
    if (!open.delete(request)) return;
    changedAt = Date.now();
    if (failure) failed.push(request.method() + ' ' + request.url() + ': ' + failure);
  };
  context.on('request', (request) => isOwnWrite(request) && open.add(request));
  context.on('response', (response) => end(response.request(), response.status() >= 400 && response.status()));
  context.on('requestfailed', (request) => end(request, request.failure()?.errorText));
  return async () => {
    const start = (changedAt = Date.now());
    // A page that polls is never quiet for long.
    const isQuiet = () => open.size === 0 && (Date.now() - changedAt > 300 || Date.now() - start > 3000);
    await expect.poll(isQuiet, { intervals: [50], timeout: 30_000 }).toBe(true);
    expect(failed).toEqual([]);
  };
}`,
};
