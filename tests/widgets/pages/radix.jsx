import {
  unstable_OneTimePasswordField as Code,
  Dialog,
  DropdownMenu,
  Menubar,
  Select,
  Slider,
  Switch,
  Tabs,
} from 'radix-ui';
import { FRUITS, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

const panel = { background: 'white', border: '1px solid', padding: 8, minWidth: 120 };
const choice = (label, all) => (
  <Select.Root onValueChange={report}>
    <Select.Trigger aria-label={label}>
      <Select.Value placeholder="Choose" />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content style={panel}>
        <Select.Viewport>
          {all.map((name) => (
            <Select.Item key={name} value={name}>
              <Select.ItemText>{name}</Select.ItemText>
            </Select.Item>
          ))}
        </Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
);
const items = (Kit) => (
  <Kit.Portal>
    <Kit.Content style={panel}>
      <Kit.Item onSelect={() => report('Archive')}>Archive</Kit.Item>
      <Kit.Sub>
        <Kit.SubTrigger>Share</Kit.SubTrigger>
        <Kit.Portal>
          <Kit.SubContent style={panel}>
            <Kit.Item onSelect={() => report('Email')}>Email</Kit.Item>
          </Kit.SubContent>
        </Kit.Portal>
      </Kit.Sub>
    </Kit.Content>
  </Kit.Portal>
);
const menu = () => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
    {items(DropdownMenu)}
  </DropdownMenu.Root>
);

show({
  select: () => choice('Fruit', FRUITS),
  long: () => choice('Room', ROOMS),
  slider: () => (
    <Slider.Root
      defaultValue={[30]}
      onValueChange={([value]) => report(value)}
      style={{ position: 'relative', display: 'flex', width: 300, height: 20 }}
    >
      <Slider.Track style={{ flexGrow: 1, background: 'silver' }} />
      <Slider.Thumb
        aria-label="Volume"
        style={{ display: 'block', width: 20, height: 20, background: 'navy' }}
      />
    </Slider.Root>
  ),
  code: () => (
    <Code.Root onValueChange={report}>
      {[1, 2, 3, 4, 5, 6].map((key) => (
        <Code.Input key={key} style={{ width: 30 }} />
      ))}
    </Code.Root>
  ),
  toggle: () => (
    <Switch.Root aria-label="Alerts" onCheckedChange={report} style={{ width: 40, height: 20 }} />
  ),
  menu,
  submenu: menu,
  menubar: () => (
    <Menubar.Root aria-label="Main">
      <Menubar.Menu>
        <Menubar.Trigger>File</Menubar.Trigger>
        <Menubar.Portal>
          <Menubar.Content style={panel}>
            <Menubar.Item>Print</Menubar.Item>
          </Menubar.Content>
        </Menubar.Portal>
      </Menubar.Menu>
      <Menubar.Menu>
        <Menubar.Trigger>Actions</Menubar.Trigger>
        {items(Menubar)}
      </Menubar.Menu>
    </Menubar.Root>
  ),
  dialog: () => (
    <Dialog.Root>
      <Dialog.Trigger>Open</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0008' }} />
        <Dialog.Content style={{ ...panel, position: 'fixed', inset: '40%' }}>
          <Dialog.Title>Sure?</Dialog.Title>
          <Dialog.Close onClick={() => report(true)}>Confirm</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  ),
  tabs: () => (
    <Tabs.Root defaultValue="Profile" onValueChange={report}>
      <Tabs.List>
        <Tabs.Trigger value="Profile">Profile</Tabs.Trigger>
        <Tabs.Trigger value="Billing">Billing</Tabs.Trigger>
      </Tabs.List>
    </Tabs.Root>
  ),
});
