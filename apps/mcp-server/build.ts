import { buildBinary } from '../../scripts/binary.ts';

await buildBinary(['src/main.ts']);
