import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { installOnce, run } from '../../testing/install.ts';
import { type App, freshPlace, type Login, serve } from './app.ts';

const VERSION = '5.2.20';

export interface Customer {
  name: string;
  email: string;
  postcode: string;
  country: string;
  notes: string;
}

interface Django extends App {
  admin: Login;
  /** From the database, oldest first. Nothing there keeps one from being entered twice. */
  customers(): Promise<Customer[]>;
}

const FILES = {
  'crm/__init__.py': '',
  'crm/models.py': `from django.db import models

class Customer(models.Model):
    name = models.CharField(max_length=100)
    email = models.EmailField()
    postcode = models.CharField(max_length=10)
    country = models.CharField(max_length=20, choices=[(name, name) for name in ("Austria", "Germany", "Sweden")])
    notes = models.TextField(blank=True)

    def __str__(self):
        return self.name
`,
  'crm/admin.py':
    'from django.contrib import admin\nfrom .models import Customer\n\nadmin.site.register(Customer)\n',
  'shop/local.py': 'from .settings import *\n\nINSTALLED_APPS += ["crm"]\n',
};

const LIST = `import json, sqlite3
db = sqlite3.connect("db.sqlite3")
db.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in db.execute("select name, email, postcode, country, notes from crm_customer order by id")]))`;

/** Django's admin for one model, under its development server. Needs python3 with venv. */
export async function startDjango(): Promise<Django> {
  const home = await installOnce(`django@${VERSION}`, async (folder) => {
    await run('python3', ['-m', 'venv', folder]);
    await run(join(folder, 'bin/pip'), ['install', '--quiet', `django==${VERSION}`]);
  });
  const python = join(home, 'bin/python');
  const place = await freshPlace('django');
  const admin = { username: 'clerk', password: randomUUID() };
  const options = { cwd: place.folder, env: { ...process.env, DJANGO_SUPERUSER_PASSWORD: admin.password } };
  const manage = (...args: string[]): string[] => ['manage.py', ...args, '--settings', 'shop.local'];
  await run(python, ['-m', 'django', 'startproject', 'shop', '.'], options);
  for (const [name, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(place.folder, name)), { recursive: true });
    await writeFile(join(place.folder, name), text);
  }
  await run(python, manage('migrate', '--run-syncdb'), options);
  const user = ['--username', admin.username, '--email', 'clerk@example.com'];
  await run(python, manage('createsuperuser', '--noinput', ...user), options);
  const app = await serve(place, python, manage('runserver', `127.0.0.1:${place.port}`, '--noreload'));
  const customers = async (): Promise<Customer[]> =>
    JSON.parse((await run(python, ['-c', LIST], { ...options, maxBuffer: 2 ** 28 })).stdout);
  return { ...app, admin, customers };
}

export const customerOf = (number: number): Customer => ({
  name: `Zoë Müller ${number}`,
  email: `zoe${number}@example.com`,
  postcode: String(number).padStart(5, '0'),
  country: ['Austria', 'Germany', 'Sweden'][number % 3] as string,
  notes: `Says "hello"; twice,\nin line ${number}`,
});

/** Signs in with the secret `PASSWORD`, and adds the customer of a row. */
export const customerFlow = ({ origin, admin }: Django): object => ({
  version: 1,
  setup: [
    { action: 'navigate', url: `${origin}/admin/` },
    { action: 'fill', target: 'Username', text: admin.username },
    { action: 'fill', target: 'Password', text: '{{secret:PASSWORD}}' },
    { action: 'click', target: 'Log in' },
  ],
  steps: [
    { action: 'navigate', url: `${origin}/admin/crm/customer/add/` },
    ...['Name', 'Email', 'Postcode', 'Notes'].map((target) => ({
      action: 'fill',
      target,
      text: `{{var:${target}}}`,
    })),
    { action: 'select', target: 'Country', text: '{{var:country}}' },
    { action: 'click', target: 'Save' },
    { action: 'wait_for', text: 'was added successfully' },
  ],
});
