import { expect, test } from 'vitest';
import { createGate } from './gate.ts';

const local = createGate({ host: '127.0.0.1', serverNames: [] });
const farm = createGate({ host: '0.0.0.0', serverNames: ['Browsers.example.com'] }, 'sesame');
const authorization = 'Bearer sesame';

test.each([
  [{ host: 'localhost:8931' }, undefined],
  [{ host: '[::1]:8931', origin: 'http://localhost:6274' }, undefined],
  [{ host: 'rebound.example:8931' }, 403],
  [{ host: '127.0.0.1.rebound.example' }, 403],
  [{}, 403],
  [{ host: 'localhost', origin: 'https://page.example' }, 403],
  [{ host: 'localhost', origin: 'http://203.0.113.7' }, 403],
  [{ host: 'localhost', origin: 'null' }, 403],
])('on loopback, %j gets %s', (headers, status) => {
  expect(local(headers)?.status).toBe(status);
});

test.each([
  [{ host: 'browsers.example.com', authorization }, undefined],
  [{ host: '10.0.0.7:8931', authorization: 'bearer sesame' }, undefined],
  [{ host: 'other.example.com', authorization }, 403],
  [{ host: 'browsers.example.com' }, 401],
  [{ host: 'browsers.example.com', authorization: 'sesame' }, 401],
  [{ host: 'browsers.example.com', authorization: 'Bearer sesame2' }, 401],
])('with a token, %j gets %s', (headers, status) => {
  expect(farm(headers)?.status).toBe(status);
});

test.each([
  { host: '0.0.0.0', serverNames: [] },
  { host: '::', serverNames: [] },
  { host: '127.example.com', serverNames: [] },
  { host: '127.0.0.1', serverNames: ['browsers.example.com'] },
])('%j needs a token', (settings) => {
  expect(() => createGate(settings, '')).toThrow('TABWARDEN_TOKEN');
});
