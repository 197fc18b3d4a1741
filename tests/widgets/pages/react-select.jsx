import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { CITIES, FRUITS, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

const options = (all) => all.map((value) => ({ value, label: value }));
const one = ({ value }) => report(value);
const several = (all) => report(all.map(({ value }) => value));
const load = (text, give) =>
  void setTimeout(() => give(options(CITIES.filter((city) => city.startsWith(text)))), 800);

show({
  select: () => <Select aria-label="Fruit" options={options(FRUITS)} isSearchable={false} onChange={one} />,
  long: () => <Select aria-label="Room" options={options(ROOMS)} onChange={one} />,
  multi: () => <Select aria-label="Fruits" options={options(FRUITS)} isMulti onChange={several} />,
  tags: () => <CreatableSelect aria-label="Tags" isMulti onChange={several} />,
  autocomplete: () => <AsyncSelect aria-label="City" loadOptions={load} onChange={one} />,
});
