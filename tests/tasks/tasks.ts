/** Hard tasks of web-arena-x/webarena-infinity, each as the calls of an agent that knows only the results. */
import type { Agent, Step } from './agent.ts';

type More = Record<string, unknown>;

const click = (target: string, more?: More): Step => ({ action: 'click', target, ...more });
const fill = (target: string, text: string, more?: More): Step => ({ action: 'fill', target, text, ...more });
const select = (target: string, text: string, more?: More): Step => ({
  action: 'select',
  target,
  text,
  ...more,
});
const tick = (within: string): Step => ({ action: 'click', role: 'checkbox', within });
/** The one control in the row that has this text. */
const only = (within: string): Step => ({ action: 'click', target: '*', within });
const editCell = (target: string, text: string, more?: More): Step[] => [
  click(target, { double_click: true, ...more }),
  fill('Enter cell value...', text, { role: 'textbox' }),
  click('Save', { role: 'button' }),
];

/** By application, and by the task's id in its `real-tasks.json`. The agent has opened the front page. */
export const TASKS: Record<string, Record<string, (agent: Agent) => Promise<void>>> = {
  gmail: {
    async task_h1(agent) {
      agent.sees('Q1 Product Roadmap Review');
      await agent.do(click('Create new label'));
      await agent.do(
        fill('Enter label name', 'Q1 Priority'),
        select('Nest under', 'Work'),
        click('Create'),
        tick('Q1 Product Roadmap Review'),
      );
      await agent.do(click('Labels'));
      await agent.do(click('*', { role: 'checkbox', within: 'Q1 Priority' }), click('Apply'));
    },
    async task_h2(agent) {
      await agent.do(click('Settings'), click('Filters and Blocked Addresses'));
      agent.sees('alerts@datadog.com');
      await agent.do(click('edit', { within: '*alerts@datadog.com*' }));
      agent.sees('nate.patel@devops.tools');
      await agent.do(
        click('Skip the Inbox (Archive it)'),
        fill('email@example.com', 'priya.sharma@cloudnine.dev'),
        click('Update Filter'),
      );
      agent.sees('Forward to priya.sharma@cloudnine.dev');
    },
    async task_h3(agent) {
      const unread = [
        'Sarah Chen endorsed you for Cloud Architecture',
        '[techcorp/api-gateway] PR #847 merged',
        '[cloudnine/auth-service] Issue #312 assigned to you',
        'Dependabot: 3 security advisories',
      ];
      await agent.do(click('Social 4'));
      agent.sees(...unread);
      await agent.do(...unread.map((subject) => tick(`${subject}*`)));
      await agent.do(click('Archive', { nth: 1 }));
      agent.sees('4 conversation(s) archived');
    },
    async task_h5(agent) {
      await agent.do(click('Promotions 2'));
      agent.sees('Amazon', 'Nike', 'REI');
      await agent.do(...['Amazon', 'Nike', 'REI'].map(tick), click('Delete', { nth: 1 }));
      agent.sees('3 conversation(s) moved to Trash');
    },
    async task_h8(agent) {
      await agent.do(click('Settings'));
      agent.sees('Enable dynamic email', 'Send cancellation period');
      await agent.do(
        select('Default ▾', 'Dark'),
        click('Compact'),
        click('Disable hover actions'),
        select('5 seconds ▾', '20 seconds'),
        tick('Enable dynamic email'),
        click('Save Changes'),
      );
      agent.sees('Settings saved');
    },
    async task_h10(agent) {
      await agent.do({ action: 'find', text: 'Sprint Retro' });
      agent.sees('Priya Sharma', 'Work Projects');
      await agent.do(click('*Sprint Retro Action It*'));
      await agent.do(click('Labels'));
      agent.sees('checked');
      await agent.do(...['Work', 'Projects', 'Waiting For Reply'].map(tick), click('Apply'));
    },
  },
  'linear-account-settings': {
    async task_h1(agent) {
      await agent.do(click('Preferences'));
      await agent.do(
        select('System', 'Light - Contrast'),
        select('Default', 'Small'),
        only('Use pointer cursor'),
        only('Convert text emoticons into emojis'),
      );
    },
    async task_h2(agent) {
      await agent.do(click('Security & Access'));
      await agent.do(click('Revoke all'));
      agent.sees('all except your current session');
      await agent.do(click('Revoke all sessions'));
      agent.sees('All other sessions revoked.');
    },
    async task_h6(agent) {
      const text = (value: string): Step => ({ action: 'fill', role: 'textbox', nth: 1, text: value });
      await agent.do(click('Edit Full name'));
      await agent.do(text('Sam Chen'), click('Save'), click('Edit Username'));
      await agent.do(text('schen'), click('Save'), click('Edit Email'));
      await agent.do(text('sam.chen@acmecorp.io'), click('Update email'));
      agent.sees('sam.chen@acmecorp.io');
    },
    async task_h17(agent) {
      await agent.do(click('Notifications'));
      await agent.do(click('Desktop'));
      agent.sees('Cycle updates');
      await agent.do(only('Cycle updates'));
    },
  },
  'figma-slides': {
    async task_h2(agent) {
      agent.sees(/MR\W+AT\W+TN\W+DP/);
      await agent.do(click('Share'));
      const offline = ["James O'Brien", 'Priya Sharma', 'Elena Kowalski'];
      agent.sees(...offline);
      await agent.do(...offline.map((within) => click('×', { within })));
    },
    async task_h7(agent) {
      await agent.do(click('12 Competitive Landscape'));
      agent.sees('Competitor A', 'Design Tokens');
      await agent.do(click('Plugin', { double_click: true }));
      await agent.do(
        fill('Enter cell value...', 'Native'),
        click('Save'),
        ...editCell('Planned', 'In Beta'),
        ...editCell('$15/user/mo', '$12/user/mo'),
      );
    },
  },
  'elation-patient-communication': {
    async task_h2(agent) {
      await agent.do(click('📨 Patient Letters*'));
      agent.sees('Christine Lee');
      await agent.do(click('Christine Lee*', { nth: 1 }));
      await agent.do(
        fill('Type your reply...', 'Please book a visit, so that we can talk about your sleep.'),
        click('Reply'),
        click('Sign Off & End Conversation'),
      );
      await agent.do(click('Confirm'));
      agent.sees('Conversation ended.');
    },
    async task_h5(agent) {
      await agent.do(click('📨 Patient Letters*'));
      agent.sees('Raymond Copeland');
      await agent.do(click('Raymond Copeland*', { nth: 1 }));
      await agent.do(fill('Type your reply...', 'Please send us a week of your readings.'), click('Reply'));
      agent.sees('Reply sent.');
    },
    async task_h9(agent) {
      agent.sees('Acknowledge');
      await agent.do(...Array.from({ length: 9 }, () => click('Acknowledge', { nth: 1 })));
      agent.sees('No pending reminders');
    },
    async task_h20(agent) {
      await agent.do(click('⚙ Settings'));
      await agent.do(click('Billing Codes'));
      const codes = ['99441', '99442', '99443'];
      agent.sees(...codes, 'Telephone E/M');
      const removals = codes.flatMap((within) => [click('Remove', { within }), click('Confirm')]);
      await agent.do(...removals, click('+ Add CPT Code'));
      await agent.do(
        fill('*', '99205', { role: 'textbox', nth: 1 }),
        fill('*', 'Office visit, new patient, high complexity', { role: 'textbox', nth: 2 }),
        click('Add Code'),
      );
      agent.sees('99205');
    },
  },
};
