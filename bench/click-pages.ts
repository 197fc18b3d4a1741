/** The pages on which a click is timed. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromNpm } from '../testing/install.ts';
import { draftSaved, FORM_PAGE, SAVE_DRAFT, SUBMITTING_PAGE } from './claim-form.ts';
import type { SavedPage } from './pages.ts';

export interface Click {
  page: string;
  /** A button that has several names takes them in turn. */
  button: string[];
  /** What the page shows after the `count`th click, and did not before it. */
  shows(count: number): string;
}

export const PLAIN_CLICK: Click = { page: FORM_PAGE.name, button: [SAVE_DRAFT], shows: draftSaved };
export const SUBMIT_CLICK: Click = { ...PLAIN_CLICK, page: SUBMITTING_PAGE.name };
/** The button opens an operation's form, and closes it again. */
export const REACT_CLICK: Click = {
  page: '_api',
  button: ['Try it out', 'Cancel'],
  shows: (count) => (count % 2 ? 'Execute' : 'Try it out'),
};

const SWAGGER_UI_VERSION = '5.36.0';
const RESOURCES = ['orders', 'customers', 'invoices', 'products', 'shipments'];

function pathsOf(resource: string): [string, object][] {
  const operation = (verb: string, parameters: object[] = []): object => ({
    operationId: `${verb}_${resource}`,
    summary: `${verb} ${resource}`,
    tags: [resource],
    parameters,
    responses: { 200: { description: 'Done' }, 404: { description: 'Not found' } },
  });
  const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
  const filters = ['city', 'status'].map((name) => ({ name, in: 'query', schema: { type: 'string' } }));
  return [
    [`/${resource}`, { get: operation('List', filters), post: operation('Create') }],
    [`/${resource}/{id}`, { put: operation('Change', [id]), delete: operation('Delete', [id]) }],
  ];
}

/** Swagger UI, a React and Redux application, as it is published. It shows 20 operations, of which one is open. */
export async function reactPage(): Promise<SavedPage> {
  const home = await installFromNpm('swagger-ui-dist', SWAGGER_UI_VERSION);
  const spec = {
    openapi: '3.0.3',
    info: { title: 'Shop', version: '1' },
    paths: Object.fromEntries(RESOURCES.flatMap(pathsOf)),
  };
  return {
    name: REACT_CLICK.page,
    html: `<!doctype html><html lang="en"><title>Shop API</title>
<style>${await readFile(join(home, 'swagger-ui.css'), 'utf8')}</style>
<div id="app"></div>
<script src="data:text/javascript;charset=utf-8;base64,${await readFile(join(home, 'swagger-ui-bundle.js'), 'base64')}"></script>
<script>SwaggerUIBundle({ dom_id: '#app', validatorUrl: null, spec: ${JSON.stringify(spec)} })
  .layoutActions.show(['operations', 'orders', 'List_orders'], true);</script>`,
  };
}
