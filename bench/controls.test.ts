import { expect, test } from 'vitest';
import { matchControls, shownControls, visibleControls } from './controls.ts';

function verdicts(controls: string[], snapshot: string) {
  const wanted = controls.map((control) => control.split(':')).map(([role, name]) => ({ role, name }));
  return matchControls(wanted, shownControls(snapshot)).map(({ shown, same }) =>
    same ? 'same' : shown ? 'differs' : 'missing',
  );
}

test('recognises names that hold brackets, and those followed by values and states', () => {
  const snapshot = 'Kiwi[[1]](e1) and [Save (all)](e2)\n[e3] textbox: Date = "x" (required)\n[e4] button:';
  const controls = ['link:[1]', 'link:Save (all)', 'textbox:Date', 'button:'];
  expect(verdicts(controls, snapshot)).toEqual(['same', 'same', 'same', 'same']);
});

test('one ref does not cover two controls of the same name', () => {
  expect(verdicts(['link:Edit', 'link:Edit'], '[Edit](e1) [Edit](e1)')).toEqual(['same', 'missing']);
});

test('a ref with another name counts as a ref only in the same place', () => {
  const controls = ['button:Save', 'link:Home', 'link:Help'];
  expect(verdicts(controls, '[e1] button: Save all\n[Home](e2) [Help](e3)')[0]).toBe('differs');
  expect(verdicts(controls, '[Home](e2) [Help](e3)\n[e1] button: Save all')[0]).toBe('missing');
});

test('a control with no area, or off the page, is not visible', () => {
  const link = (name: string, x: number, width: number) => ({
    role: 'link',
    name,
    box: { x, y: 0, width, height: 9 },
  });
  const children = [link('seen', 0, 9), link('empty', 0, 0), link('far', -999, 9), 'text'];
  expect(visibleControls([{ role: 'list', children }])).toEqual([{ role: 'link', name: 'seen' }]);
});
