import * as Aria from 'react-aria-components';
import { CITIES, FIELDS, FRUITS, orders, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

const { Button, Input, Label, Popover } = Aria;
const panel = { background: 'white', border: '1px solid', minWidth: 150, overflow: 'auto' };
const items = (all) =>
  all.map((name) => (
    <Aria.ListBoxItem key={name} id={name}>
      {name}
    </Aria.ListBoxItem>
  ));
const list = (all) => (
  <Popover style={panel}>
    <Aria.ListBox>{items(all)}</Aria.ListBox>
  </Popover>
);
const choice = (label, all) => (
  <Aria.Select onChange={report}>
    <Label>{label}</Label>
    <Button>
      <Aria.SelectValue />
    </Button>
    {list(all)}
  </Aria.Select>
);
const action = (name) => <Aria.MenuItem onAction={() => report(name)}>{name}</Aria.MenuItem>;
const menu = () => (
  <Aria.MenuTrigger>
    <Button>Actions</Button>
    <Popover style={panel}>
      <Aria.Menu>
        {action('Archive')}
        <Aria.SubmenuTrigger>
          <Aria.MenuItem>Share</Aria.MenuItem>
          <Popover style={panel}>
            <Aria.Menu>{action('Email')}</Aria.Menu>
          </Popover>
        </Aria.SubmenuTrigger>
      </Aria.Menu>
    </Popover>
  </Aria.MenuTrigger>
);
const branch = (name, children) => (
  <Aria.TreeItem key={name} id={name} textValue={name}>
    <Aria.TreeItemContent>{name}</Aria.TreeItemContent>
    {children}
  </Aria.TreeItem>
);

show({
  select: () => choice('Fruit', FRUITS),
  long: () => choice('Room', ROOMS),
  multi: () => (
    <Aria.ListBox
      aria-label="Fruits"
      selectionMode="multiple"
      onSelectionChange={(keys) => report([...keys])}
    >
      {items(FRUITS)}
    </Aria.ListBox>
  ),
  autocomplete: () => (
    <Aria.ComboBox onSelectionChange={report}>
      <Label>City</Label>
      <Input />
      <Button>▼</Button>
      {list(CITIES)}
    </Aria.ComboBox>
  ),
  date: () => (
    <Aria.DateField onChange={(date) => report(String(date))}>
      <Label>Due</Label>
      <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
    </Aria.DateField>
  ),
  slider: () => (
    <Aria.Slider defaultValue={30} onChange={report}>
      <Label>Volume</Label>
      <Aria.SliderTrack style={{ width: 300, height: 20 }}>
        <Aria.SliderThumb style={{ width: 20, height: 20, background: 'navy' }} />
      </Aria.SliderTrack>
    </Aria.Slider>
  ),
  number: () => (
    <Aria.NumberField onChange={report}>
      <Label>Amount</Label>
      <Input />
    </Aria.NumberField>
  ),
  toggle: () => <Aria.Switch onChange={report}>Alerts</Aria.Switch>,
  menu,
  submenu: menu,
  dialog: () => (
    <Aria.DialogTrigger>
      <Button>Open</Button>
      <Aria.ModalOverlay style={{ position: 'fixed', inset: 0, background: '#0008' }}>
        <Aria.Modal style={{ ...panel, margin: '30vh auto', width: 300 }}>
          <Aria.Dialog aria-label="Sure?">
            <Button slot="close" onPress={() => report(true)}>
              Confirm
            </Button>
          </Aria.Dialog>
        </Aria.Modal>
      </Aria.ModalOverlay>
    </Aria.DialogTrigger>
  ),
  tabs: () => (
    <Aria.Tabs onSelectionChange={report}>
      <Aria.TabList>
        <Aria.Tab id="Profile">Profile</Aria.Tab>
        <Aria.Tab id="Billing">Billing</Aria.Tab>
      </Aria.TabList>
    </Aria.Tabs>
  ),
  tree: () => (
    <Aria.Tree
      aria-label="Food"
      selectionMode="single"
      defaultExpandedKeys={['Fruit']}
      onSelectionChange={([key]) => report(key)}
    >
      {branch(
        'Fruit',
        FRUITS.map((name) => branch(name)),
      )}
    </Aria.Tree>
  ),
  upload: () => (
    <Aria.FileTrigger onSelect={([file]) => file.text().then(report)}>
      <Button>Attach</Button>
    </Aria.FileTrigger>
  ),
  grid: () => (
    <Aria.Virtualizer layout={Aria.TableLayout} layoutOptions={{ rowHeight: 30, headingHeight: 30 }}>
      <Aria.Table aria-label="Orders" style={{ width: 800, height: 400, overflow: 'auto' }}>
        <Aria.TableHeader>
          {FIELDS.map((name, at) => (
            <Aria.Column key={name} isRowHeader={at === 0} width={200}>
              {name}
            </Aria.Column>
          ))}
        </Aria.TableHeader>
        <Aria.TableBody items={orders(240).map((row, id) => ({ ...row, id }))}>
          {(row) => (
            <Aria.Row>
              {FIELDS.map((name) => (
                <Aria.Cell key={name}>{row[name]}</Aria.Cell>
              ))}
            </Aria.Row>
          )}
        </Aria.TableBody>
      </Aria.Table>
    </Aria.Virtualizer>
  ),
});
