import {
  AutoComplete,
  Button,
  Cascader,
  DatePicker,
  Dropdown,
  Form,
  Input,
  InputNumber,
  Modal,
  Select,
  Slider,
  Switch,
  Table,
  Tabs,
  Tree,
  Upload,
} from 'antd';
import { useState } from 'react';
import { CITIES, FIELDS, FRUITS, orders, ROOMS, report } from '../data.js';
import { show } from '../react.jsx';

const options = (all) => all.map((value) => ({ value, label: value }));
const field = (label, control) => (
  <Form style={{ width: 400 }}>
    <Form.Item label={label} name="field">
      {control}
    </Form.Item>
  </Form>
);
const day = (date) => report(date?.format('YYYY-MM-DD'));
const columns = FIELDS.map((title) => ({ title, dataIndex: title, width: 130 }));
const rows = (count) => orders(count).map((row, key) => ({ ...row, key }));

show({
  select: () => field('Fruit', <Select options={options(FRUITS)} onChange={report} />),
  long: () => field('Room', <Select options={options(ROOMS)} onChange={report} />),
  multi: () => field('Fruits', <Select mode="multiple" options={options(FRUITS)} onChange={report} />),
  tags: () => field('Tags', <Select mode="tags" onChange={report} />),
  cascade: () =>
    field(
      'Place',
      <Cascader
        options={[{ value: 'Norway', label: 'Norway', children: options(CITIES) }]}
        onChange={(path) => report(path[1])}
      />,
    ),
  autocomplete() {
    const [found, setFound] = useState([]);
    const onSearch = (text) => setFound(options(CITIES.filter((city) => text && city.startsWith(text))));
    return field('City', <AutoComplete options={found} showSearch={{ onSearch }} onSelect={report} />);
  },
  date: () => field('Due', <DatePicker onChange={day} />),
  calendar: () => field('Due', <DatePicker inputReadOnly onChange={day} />),
  slider: () => <Slider defaultValue={30} ariaLabelForHandle="Volume" onChange={report} />,
  number: () => field('Amount', <InputNumber onChange={report} />),
  code: () => <Input.OTP onChange={report} />,
  toggle: () => field('Alerts', <Switch onChange={report} />),
  menu: () => <Menu />,
  submenu: () => <Menu />,
  dialog() {
    const [open, setOpen] = useState(false);
    return (
      <>
        <Button onClick={() => setOpen(true)}>Open</Button>
        <Modal open={open} title="Sure?" okText="Confirm" onOk={() => setOpen(!report(true))} />
      </>
    );
  },
  tabs: () => (
    <Tabs
      items={['Profile', 'Billing'].map((key) => ({ key, label: key, children: `${key} page` }))}
      onChange={report}
    />
  ),
  tree: () => (
    <Tree
      defaultExpandAll
      treeData={[{ key: 'Fruit', title: 'Fruit', children: FRUITS.map((key) => ({ key, title: key })) }]}
      onSelect={([key]) => report(key)}
    />
  ),
  upload: () => (
    <Upload beforeUpload={(file) => !file.text().then(report)}>
      <Button>Attach</Button>
    </Upload>
  ),
  grid: () => (
    <Table columns={columns} dataSource={rows(240)} pagination={false} scroll={{ y: 400, x: 1200 }} virtual />
  ),
  pages: () => (
    <Table columns={columns} dataSource={rows(238)} pagination={{ pageSize: 50 }} scroll={{ y: 400 }} />
  ),
});

function Menu() {
  const items = [
    { key: 'Archive', label: 'Archive' },
    { key: 'Share', label: 'Share', children: [{ key: 'Email', label: 'Email' }] },
  ];
  return (
    <Dropdown menu={{ items, onClick: ({ key }) => report(key) }}>
      <Button>Actions</Button>
    </Dropdown>
  );
}
