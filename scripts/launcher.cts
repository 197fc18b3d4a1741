/** The build puts this at `<name>.js`, to run `<name>-bundle.js` from its bytecode. */
const { createRequire } = require('node:module');
const { runModule } = require('../packages/core/src/shared/code-cache.ts');
const { bundleBehind } = require('./bundle-file.ts');

module.exports = runModule(bundleBehind(__filename), {
  require: createRequire(__filename),
  importModule: (id: string): Promise<unknown> => import(id),
});
