import { buildBinary } from '../../scripts/binary.ts';

await buildBinary({ programs: ['main'] });
