/** The longest URL that a goal's result gives in a list. */
export const MAX_URL = 300;

/** A fragment by which a script tells its pages apart, such as `#/prices`. */
export const ROUTE: RegExp = /#!?\/|#!/;

/** A part of a file's text, such as a page of a PDF. */
export interface Section {
  label?: string;
  text: string;
}

/** A heading, definition term, table header or list lead-in: what the text under it is about. */
export interface Label {
  text: string;
  /** The index of the label above it, or -1. */
  parent: number;
}

/** A paragraph, list item, table row or heading. */
export interface Block {
  text: string;
  /** The index of its nearest label, or -1. A heading's label is itself. */
  label: number;
  kind: 'text' | 'heading' | 'row';
  /** How many of its characters are link text. */
  linked: number;
  /** It stands in a menu, side bar, footer or the like. */
  margin?: true;
  /** In a list or table: the index of the block that introduces it. */
  lead?: number;
}

export interface Link {
  url: string;
  text: string;
  /** The index of the block that holds it, or -1 for a link in a closed menu. */
  block: number;
  rel?: string;
  /** Its markup says that it changes something. */
  acts?: boolean;
}

/** A search box. With `url`, adding the parameter to it runs the search; without, it must be typed in. */
export interface SearchForm {
  url?: string;
  parameter: string;
}

export interface Opener {
  name: string;
  /** Each click adds more, as with "Load more". */
  repeats: boolean;
}

/** All that a goal needs to know of one document. */
export interface PageContent {
  url: string;
  title: string;
  /** The language that it declares, such as `de-CH`. */
  language?: string;
  labels: Label[];
  blocks: Block[];
  links: Link[];
  search?: SearchForm;
  /** The nodeIds of its frames. */
  frames: number[];
  /** Tabs and buttons whose content is not on the page until they are clicked. */
  openers: Opener[];
  scripted: boolean;
  /** Scrolling may load more of it. */
  mayGrow: boolean;
  /** It has a form to sign in with. Of HTML that was only fetched: any password field. */
  asksForPassword: boolean;
  /** The document is past the limits, and only its start was read. */
  truncated: boolean;
}
