/** The position as text, to copy or to paste over. */
import { useRef, useState } from 'preact/hooks';
import { explain } from '../api/use-loaded';
import { useWords } from '../preferences';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import type { Editor } from './use-editor';
import { useEditorWords } from './words';

export function TextDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const words = useWords();
  const own = useEditorWords();
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(editor.source.position ?? '');
  const [problem, setProblem] = useState('');
  const use = () =>
    editor
      .open({ ...editor.source, position: text })
      .then(onClose, (failure) => setProblem(explain(failure, words)));
  return (
    <Dialog title={own.textTitle} kind="position-text" onClose={onClose}>
      <label class="field">
        {own.textLabel}
        <textarea
          ref={field}
          rows={3}
          value={text}
          spellcheck={false}
          autocapitalize="off"
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="row end">
        <CopyButton key={text} field={field} />
        <Button kind="primary" off={!text.trim()} onClick={use}>
          {own.useText}
        </Button>
      </div>
    </Dialog>
  );
}
