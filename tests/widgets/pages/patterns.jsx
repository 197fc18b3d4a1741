/** The patterns of the W3C's ARIA Authoring Practices, with the roles, states and keys that it prescribes. */
import { root, widget } from '../data.js';
import * as choosing from './patterns/choosing.js';
import * as menus from './patterns/menus.js';
import * as pressing from './patterns/pressing.js';
import * as ranges from './patterns/ranges.js';
import * as structures from './patterns/structures.js';

({ ...choosing, ...menus, ...pressing, ...ranges, ...structures })[widget()](root());
