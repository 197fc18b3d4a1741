export { default } from '../../scripts/build-config.ts';
