import { dirname, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import ts from 'typescript';
import { MEMBERS_MODULE, rewriteDomAccess } from './dom-access.ts';

/** `import source from './x.ts?script'` gives x.ts, bundled, as a string to run inside a page. */
export const SCRIPT_IMPORT: RegExp = /\?script$/;

/** Gives the bundler `entry`, and all that it imports, with the rule for DOM access applied. */
function safeDomAccess(entry: string): Plugin {
  const configFile = ts.findConfigFile(dirname(entry), ts.sys.fileExists) as string;
  const folder = dirname(configFile);
  const { config } = ts.readConfigFile(configFile, ts.sys.readFile);
  const program = ts.createProgram([entry], ts.parseJsonConfigFileContent(config, ts.sys, folder).options);
  const files = new Map(
    program
      .getSourceFiles()
      .filter((file) => !file.isDeclarationFile)
      .map((file) => [resolve(file.fileName), rewriteDomAccess(file, program.getTypeChecker())]),
  );
  const names = new Set([...files.values()].flatMap(({ members }) => [...members]));
  const symbols = [...names].map((name) => `export const $${name} = member('${name}');`).join('');
  return {
    name: 'safe-dom-access',
    setup(bundler) {
      const filter = new RegExp(`^${MEMBERS_MODULE}$`);
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: MEMBERS_MODULE }));
      bundler.onLoad({ filter, namespace: MEMBERS_MODULE }, () => ({
        contents: `import { member } from './dom/members.ts';${symbols}`,
        resolveDir: folder,
      }));
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
        contents: files.get(path)?.source,
        loader: 'ts',
      }));
    },
  };
}

/** The module behind a `?script` import. Its script defines the entry's exports as `tabwarden`. */
export async function scriptModule(path: string): Promise<string> {
  const entry = path.replace(SCRIPT_IMPORT, '');
  const { outputFiles } = await build({
    entryPoints: [entry],
    plugins: [safeDomAccess(entry)],
    bundle: true,
    format: 'iife',
    globalName: 'tabwarden',
    minify: true,
    target: 'chrome120',
    write: false,
  });
  return `export default ${JSON.stringify(outputFiles[0]?.text)};`;
}
