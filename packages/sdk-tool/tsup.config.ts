import { library } from '../../scripts/build-config.ts';

export default { ...library, entry: ['src/index.ts', 'src/ai.ts'] };
