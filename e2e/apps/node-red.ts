import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromNpm } from '../../testing/install.ts';
import { type App, fetchJson, freshPlace, serve } from './app.ts';

interface FlowNode {
  id: string;
  type: string;
  /** For each output, the ids of the nodes that it feeds. */
  wires?: string[][];
  /** A function node's code. */
  func?: string;
}

interface NodeRed extends App {
  /** The deployed nodes, tabs included. */
  flows(): Promise<FlowNode[]>;
}

/** Node-RED with no flows and no login. Version 4 is the last that runs on Node 20. */
export async function startNodeRed(): Promise<NodeRed> {
  const script = join(await installFromNpm('node-red', '4.1.18'), 'red.js');
  const place = await freshPlace('node-red');
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: place.port,
    flowFile: 'flows.json',
    credentialSecret: false,
    telemetry: { enabled: false, updateNotification: false },
    // The palette manager fetches its catalogue from the internet.
    externalModules: { palette: { allowInstall: false } },
    editorTheme: { tours: false, palette: { catalogues: [] } },
  };
  const file = join(place.folder, 'settings.json');
  await writeFile(file, JSON.stringify(settings));
  const app = await serve(place, process.execPath, [script, '--userDir', place.folder, '--settings', file]);
  return { ...app, flows: () => fetchJson(`${app.origin}/flows`) };
}
