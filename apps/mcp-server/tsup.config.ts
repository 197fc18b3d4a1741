export { binary as default } from '../../scripts/build-config.ts';
