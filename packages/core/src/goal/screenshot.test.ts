import { expect, test } from 'vitest';
import { useGoals } from '#testing/goals.ts';

const goals = useGoals();

function sizeOf(image: string) {
  const jpeg = Buffer.from(image.replace('data:image/jpeg;base64,', ''), 'base64');
  const frame = jpeg.indexOf(Buffer.from([0xff, 0xc0, 0x00, 0x11]));
  return { width: jpeg.readUInt16BE(frame + 7), height: jpeg.readUInt16BE(frame + 5) };
}

test('a long page comes in parts that cover it', async () => {
  goals.serve({ '/': '<title>Long</title><body style="margin:0"><div style="height:4500px">Top</div>' });
  const [first, last, beyond] = await Promise.all(
    [undefined, '3', 4].map((part) => goals.call('screenshot_page', { part })),
  );
  expect(first).toMatchObject({ ok: true, part: 1, parts: 3, title: 'Long', content_trusted: false });
  expect(sizeOf(first?.image)).toEqual({ width: 1280, height: 2000 });
  expect(sizeOf(last?.image)).toEqual({ width: 1280, height: 500 });
  expect(beyond).toMatchObject({ error: 'invalid_input', message: expect.stringContaining('at most 3') });
});

test('a page of noise is compressed until it fits', async () => {
  goals.serve({
    '/': `<body style="margin:0"><canvas width=2000 height=2000 style="display:block"></canvas><script>
      const noise = new ImageData(2000, 2000);
      for (let at = 0; at < noise.data.length; at++) noise.data[at] = at % 4 == 3 || Math.random() < 0.5 ? 255 : 0;
      document.querySelector('canvas').getContext('2d').putImageData(noise, 0, 0);</script>`,
  });
  const result = await goals.call('screenshot_page', {});
  expect(result.image.length).toBeGreaterThan(100_000);
  expect(result.image.length).toBeLessThanOrEqual(900_000);
  expect(JSON.stringify(result).length).toBeLessThan(2 ** 20);
});
