/** A text field that makes an item of a text which is not among its options. */
import type { Keys } from '../../browser/tab/keys.ts';
import type { Target } from '../../injected/input/targets.ts';
import { TabwardenError } from '../../shared/result.ts';
import { restoreFilter, typeFilter } from './popup.ts';
import type { Scope } from './scope.ts';

/** The option that only repeats what is typed, such as `Add "red"`. It alone follows one more character. */
async function echoOf(scope: Scope, keys: Keys, text: string): Promise<Target | undefined> {
  const longer = `${text}~`;
  await typeFilter(scope, keys, '~');
  const echoes = (await scope.ask('offersFor', longer)).filter((label) => label.includes(longer));
  await keys.press('Backspace');
  await scope.settle();
  return echoes.length === 1
    ? scope.ask(
        'findLine',
        (echoes[0] as string).replace(longer, () => text),
      )
    : undefined;
}

/**
 * Whether the field holds the text as a tag afterwards. Enter is pressed only while no option is on offer that it
 * could pick, and may write only once the tag shows. `several`: the caller gave a list of values.
 */
export async function addTag(scope: Scope, text: string, several: boolean): Promise<boolean> {
  if (await scope.ask('showsChip', text)) return true;
  const nature = await scope.ask('natureOf');
  const isBare = nature === 'plain' && !(await scope.ask('hasOffered', text));
  const mayAdd = (several || nature === 'several' || isBare) && text.trim() !== '' && !text.includes('*');
  const before = mayAdd ? await scope.ask('prepareFilter') : undefined;
  if (!before) return false;
  return scope.withKeys(async (keys) => {
    await typeFilter(scope, keys, text);
    const offers = await scope.ask('offersFor', text);
    const echo = offers.length > 0 ? await echoOf(scope, keys, text) : undefined;
    if (echo || offers.length === 0) {
      await scope.search(() => (echo ? scope.press(echo).then(() => scope.settle()) : scope.confirm(keys)), {
        advice: echo
          ? 'Click it yourself if that is meant.'
          : 'If Enter is meant to send that, use type with submit.',
        hasProved: () => scope.ask('tookTag', text, true),
      });
      if (await scope.ask('tookTag', text, false)) return true;
      if (!echo && (await scope.ask('prepareFilter'))?.text === '' && nature === 'plain') {
        const message = `${await scope.ask('called')} took "${text}" and Enter, but shows no such tag. Take a snapshot before trying again.`;
        throw new TabwardenError('value_rejected', message);
      }
    }
    await restoreFilter(scope, keys, before.text);
    return false;
  });
}
