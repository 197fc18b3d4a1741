import {
  Autocomplete,
  Button,
  Dialog,
  DialogTitle,
  FormControlLabel,
  Menu,
  MenuItem,
  Slider,
  Switch,
  Tab,
  Tabs,
  TextField,
} from '@mui/material';
import { DataGrid } from '@mui/x-data-grid';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { RichTreeView } from '@mui/x-tree-view';
import { useState } from 'react';
import { CITIES, FIELDS, FRUITS, orders, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

function Choice({ label, all, multiple = false }) {
  const [value, setValue] = useState(multiple ? [] : '');
  return (
    <TextField
      select
      label={label}
      value={value}
      sx={{ width: 300 }}
      slotProps={{ select: { multiple } }}
      onChange={(event) => setValue(report(event.target.value))}
    >
      {all.map((name) => (
        <MenuItem key={name} value={name}>
          {name}
        </MenuItem>
      ))}
    </TextField>
  );
}
const suggesting = (label, more) => (
  <Autocomplete
    sx={{ width: 400 }}
    onChange={(_, value) => report(value)}
    renderInput={(input) => <TextField {...input} label={label} />}
    {...more}
  />
);
const grid = (count) => (
  <div style={{ height: 500, width: 800 }}>
    <DataGrid
      columns={FIELDS.map((field) => ({ field, width: 200 }))}
      rows={orders(count).map((row, id) => ({ ...row, id }))}
      initialState={{ pagination: { paginationModel: { pageSize: 50 } } }}
    />
  </div>
);

show({
  select: () => <Choice label="Fruit" all={FRUITS} />,
  long: () => <Choice label="Room" all={ROOMS} />,
  multi: () => <Choice label="Fruits" all={FRUITS} multiple />,
  tags: () => suggesting('Tags', { multiple: true, freeSolo: true, options: [] }),
  autocomplete: () => suggesting('City', { options: CITIES }),
  date: () => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Due" onChange={(date) => report(date?.format('YYYY-MM-DD'))} />
    </LocalizationProvider>
  ),
  slider: () => <Slider aria-label="Volume" defaultValue={30} onChange={(_, value) => report(value)} />,
  toggle: () => <FormControlLabel label="Alerts" control={<Switch onChange={(_, on) => report(on)} />} />,
  menu() {
    const [anchor, setAnchor] = useState(null);
    return (
      <>
        <Button onClick={(event) => setAnchor(event.currentTarget)}>Actions</Button>
        <Menu open={anchor !== null} anchorEl={anchor}>
          {['Archive', 'Rename'].map((name) => (
            <MenuItem key={name} onClick={() => setAnchor(report(name) && null)}>
              {name}
            </MenuItem>
          ))}
        </Menu>
      </>
    );
  },
  dialog() {
    const [open, setOpen] = useState(false);
    return (
      <>
        <Button onClick={() => setOpen(true)}>Open</Button>
        <Dialog open={open}>
          <DialogTitle>Sure?</DialogTitle>
          <Button onClick={() => setOpen(!report(true))}>Confirm</Button>
        </Dialog>
      </>
    );
  },
  tabs() {
    const [value, setValue] = useState('Profile');
    return (
      <Tabs value={value} onChange={(_, name) => setValue(report(name))}>
        <Tab value="Profile" label="Profile" />
        <Tab value="Billing" label="Billing" />
      </Tabs>
    );
  },
  tree: () => (
    <RichTreeView
      defaultExpandedItems={['Fruit']}
      items={[{ id: 'Fruit', label: 'Fruit', children: FRUITS.map((id) => ({ id, label: id })) }]}
      onSelectedItemsChange={(_, id) => report(id)}
    />
  ),
  upload: () => (
    <Button component="label">
      Attach
      <input type="file" hidden onChange={(event) => event.target.files[0].text().then(report)} />
    </Button>
  ),
  pages: () => grid(238),
});
