export type Meaning = any;
