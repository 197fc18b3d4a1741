import { createHash } from 'node:crypto';
import { installOnce, run } from '../../testing/install.ts';

const PACKAGES = [
  ...['react@19.3.1', 'react-dom@19.3.1', 'vue@3.5.48', 'dayjs@1.11.23'],
  ...['antd@6.7.4', 'radix-ui@1.9.1', '@headlessui/react@2.2.10', 'react-aria-components@1.23.0'],
  ...['@mui/material@9.6.0', '@emotion/react@11', '@emotion/styled@11'],
  ...['@mui/x-date-pickers@9.19.0', '@mui/x-data-grid@9.19.0', '@mui/x-tree-view@9.19.0'],
  ...['element-plus@2.14.9', 'vuetify@4.4.0', 'bootstrap@5.3.9', '@popperjs/core@2', 'react-select@5.10.2'],
  ...['ag-grid-community@36.3.0', 'handsontable@18.1.1'],
  ...['@tanstack/react-table@8.21.3', '@tanstack/react-virtual@3.15.4'],
  ...['jquery@3.7.1', 'jquery-ui@1.14.1', 'select2@4.0.13', 'draft-js@0.11.7'],
  ...['leaflet@1.9.4', '@xterm/xterm@6.0.0', '@excalidraw/excalidraw@0.18.1'],
];

/** Installs the libraries outside the workspace on first use, and returns their folder. */
export function installLibraries(): Promise<string> {
  const version = createHash('sha256').update(PACKAGES.join()).digest('hex').slice(0, 8);
  const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--no-update-notifier'];
  return installOnce(`widgets-${version}`, (cwd) =>
    run('npm', ['install', '--prefix', cwd, ...flags, ...PACKAGES], { cwd }),
  );
}
