/**
 * Runs a large CommonJS file from the bytecode that the build made of it, which spares a start the compiling.
 * Node's own compile cache is written by a first run, and only from Node 22 on.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

export interface CachedModule {
  filename: string;
  source: string;
  /** The file of its bytecode. If that is missing, damaged or out of date, the source is compiled as usual. */
  cache: string | URL;
}

/** A script that is made from bytecode cannot use `import()`, so it is given `importModule`. */
export interface Loaders {
  require(id: string): unknown;
  importModule?(id: string): Promise<unknown>;
}

const STAMP_BYTES = 4;

/** V8 checks only the length of the source, and does not check the bytecode at all. */
function stampOf(source: string, bytecode: Buffer): number {
  return crc32(bytecode, crc32(source, crc32(process.version + process.platform + process.arch)));
}

function readBytecode({ source, cache }: CachedModule): Buffer | undefined {
  try {
    const file = readFileSync(cache);
    const bytecode = file.subarray(0, -STAMP_BYTES);
    return file.readUInt32LE(bytecode.length) === stampOf(source, bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

export function compileModule(module: CachedModule): Script {
  const wrapped = `(function (exports, require, module, __filename, __dirname, importModule) {${module.source}\n})`;
  return new Script(wrapped, { filename: module.filename, cachedData: readBytecode(module) });
}

/** Gives the module's exports. */
export function runModule(cached: CachedModule, loaders: Loaders, script = compileModule(cached)): unknown {
  const { filename } = cached;
  const module = { exports: {} };
  const body = script.runInThisContext();
  body(module.exports, loaders.require, module, filename, dirname(filename), loaders.importModule);
  return module.exports;
}

/** For the build. The file holds the functions that `script` has compiled so far. */
export function writeBytecode({ source, cache }: CachedModule, script: Script): void {
  const bytecode = script.createCachedData();
  const stamp = Buffer.alloc(STAMP_BYTES);
  stamp.writeUInt32LE(stampOf(source, bytecode));
  writeFileSync(cache, Buffer.concat([bytecode, stamp]));
}
