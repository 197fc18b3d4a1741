/** The protocol does not name a browser's profiles, so that is read from its `Local State`. */
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { LOCAL_STATE_MS } from '../../shared/time-limits.ts';
import { until } from '../../shared/waiting.ts';

const localState = z.object({
  profile: z.object({
    last_used: z.string().default('Default'),
    info_cache: z.record(z.string(), z.object({ name: z.string() })),
  }),
});

type Profiles = z.output<typeof localState>['profile'];

const profilesIn = (file: string): Promise<Profiles | undefined> =>
  readFile(file, 'utf8')
    .then((text) => localState.parse(JSON.parse(text)).profile)
    .catch(() => undefined);

/**
 * The name of the profile that is in front now, if the browser has several. It saves a switch only some seconds later,
 * so this waits for its next save, or until one would have come.
 */
export async function frontProfileName(
  folder: string,
  onWait: () => void,
  signal: AbortSignal,
): Promise<string | undefined> {
  const [file, now] = [join(folder, 'Local State'), Date.now()];
  if (Object.keys((await profilesIn(file))?.info_cache ?? {}).length < 2) return undefined;
  onWait();
  const isSaved = (): Promise<boolean> =>
    stat(file).then(
      ({ mtimeMs }) => mtimeMs >= now,
      () => false,
    );
  await until(isSaved, LOCAL_STATE_MS, signal);
  const profiles = await profilesIn(file);
  return profiles?.info_cache[profiles.last_used]?.name;
}
