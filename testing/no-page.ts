/** What an import with `?script` gives a unit test. It has no page to run one in, and compiling them takes seconds. */
export default '';
