import {
  Combobox,
  ComboboxInput,
  ComboboxOption,
  ComboboxOptions,
  Dialog,
  DialogPanel,
  DialogTitle,
  Field,
  Label,
  Listbox,
  ListboxButton,
  ListboxOption,
  ListboxOptions,
  Menu,
  MenuButton,
  MenuItem,
  MenuItems,
  Switch,
  Tab,
  TabGroup,
  TabList,
} from '@headlessui/react';
import { useState } from 'react';
import { CITIES, FRUITS, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

const panel = { background: 'white', border: '1px solid', minWidth: 150 };

function Choice({ label, all, multiple = false }) {
  const [value, setValue] = useState(multiple ? [] : null);
  return (
    <Field>
      <Label>{label}</Label>
      <Listbox value={value} multiple={multiple} onChange={(chosen) => setValue(report(chosen))}>
        <ListboxButton>{[value ?? []].flat().join(', ') || 'Choose'}</ListboxButton>
        <ListboxOptions anchor="bottom" style={panel}>
          {all.map((name) => (
            <ListboxOption key={name} value={name}>
              {name}
            </ListboxOption>
          ))}
        </ListboxOptions>
      </Listbox>
    </Field>
  );
}

show({
  select: () => <Choice label="Fruit" all={FRUITS} />,
  long: () => <Choice label="Room" all={ROOMS} />,
  multi: () => <Choice label="Fruits" all={FRUITS} multiple />,
  autocomplete() {
    const [[value, setValue], [text, setText]] = [useState(null), useState('')];
    return (
      <Combobox value={value} onChange={(chosen) => setValue(report(chosen))}>
        <ComboboxInput aria-label="City" onChange={(event) => setText(event.target.value)} />
        <ComboboxOptions anchor="bottom" style={panel}>
          {CITIES.filter((city) => city.startsWith(text)).map((city) => (
            <ComboboxOption key={city} value={city}>
              {city}
            </ComboboxOption>
          ))}
        </ComboboxOptions>
      </Combobox>
    );
  },
  toggle: () => <Switch aria-label="Alerts" onChange={report} style={{ width: 40, height: 20 }} />,
  menu: () => (
    <Menu>
      <MenuButton>Actions</MenuButton>
      <MenuItems anchor="bottom" style={panel}>
        {['Rename', 'Archive'].map((name) => (
          <MenuItem key={name} as="div" onClick={() => report(name)}>
            {name}
          </MenuItem>
        ))}
      </MenuItems>
    </Menu>
  ),
  dialog() {
    const [open, setOpen] = useState(false);
    return (
      <>
        <button type="button" onClick={() => setOpen(true)}>
          Open
        </button>
        <Dialog open={open} onClose={setOpen} style={{ position: 'fixed', inset: 0, background: '#0008' }}>
          <DialogPanel style={{ ...panel, margin: '30vh auto', width: 300 }}>
            <DialogTitle>Sure?</DialogTitle>
            <button type="button" onClick={() => setOpen(!report(true))}>
              Confirm
            </button>
          </DialogPanel>
        </Dialog>
      </>
    );
  },
  tabs: () => (
    <TabGroup onChange={(at) => report(['Profile', 'Billing'][at])}>
      <TabList>
        <Tab>Profile</Tab>
        <Tab>Billing</Tab>
      </TabList>
    </TabGroup>
  ),
});
