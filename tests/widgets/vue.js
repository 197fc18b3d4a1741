import { createApp } from 'vue';
import * as data from './data.js';

/** Shows the template that the address names. Its `value` is reported. */
export function show(plugin, widgets, extra = {}) {
  const [template, value = null] = [widgets[data.widget()]].flat();
  const options = {
    template,
    data: () => ({ ...data, ...extra, value, open: false }),
    watch: { value: { handler: data.report, deep: true } },
  };
  createApp(options).use(plugin).mount(data.root());
}
