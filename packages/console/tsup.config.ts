export { library as default } from '../../scripts/build-config.ts';
