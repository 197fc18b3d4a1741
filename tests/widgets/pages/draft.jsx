import 'draft-js/dist/Draft.css';
import { Editor, EditorState } from 'draft-js';
import { useState } from 'react';
import { report } from '../data.js';
import { show } from '../react.jsx';

function Message({ tools }) {
  const [state, setState] = useState(() => EditorState.createEmpty());
  report(state.getCurrentContent().getPlainText());
  return (
    <div>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: pages do this, since no label can name the editor */}
      {tools ? <label>Message</label> : <div>Message</div>}
      <div style={{ border: '1px solid', padding: 8 }}>
        {tools && <button type="button">Bold</button>}
        <Editor editorState={state} onChange={setState} placeholder="Write here" />
      </div>
    </div>
  );
}

show({ editor: () => <Message />, toolbar: () => <Message tools /> });
