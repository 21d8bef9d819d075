/** Writing a comment on the position on show, and saying where the analysis is kept. */

import { useState } from 'preact/hooks';
import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { Button, Dialog } from '../../ui/controls';
import { Icon } from '../../ui/icon';
import type { TreeCursor } from './tree';
import { useAnalysisWords } from './words';

/** As the server has it. */
const LONGEST_COMMENT = 10_000;

function CommentDialog({ cursor, onClose }: { cursor: TreeCursor; onClose: () => void }) {
  const [words, own] = [useWords(), useAnalysisWords()];
  const { at } = cursor.tree;
  const [text, setText] = useState(cursor.notes.commentAt(at));
  const title = at.length > 0 ? own.commentOn(at.length, at.at(-1) ?? '') : own.commentOnStart;
  // Only Cancel drops what was typed: a stray tap beside the dialog does not.
  const keep = () => {
    cursor.notes.comment(at, text);
    onClose();
  };
  return (
    <Dialog title={title} onClose={keep}>
      <label class="field">
        <span class="hidden">{own.comment}</span>
        <textarea
          autofocus
          rows={4}
          dir="auto"
          maxLength={LONGEST_COMMENT}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="row end">
        <Button onClick={onClose}>{words.cancel}</Button>
        <Button kind="primary" onClick={keep}>
          {own.done}
        </Button>
      </div>
    </Dialog>
  );
}

export function Keeping({ cursor }: { cursor: TreeCursor }) {
  const own = useAnalysisWords();
  const [writing, setWriting] = useState(false);
  const { notes, tree } = cursor;
  const hasWork = Boolean(tree.lines[0]?.length || notes.commentAt([]));
  return (
    <div class="keeping">
      <Button kind="quiet small" icon="edit" onClick={() => setWriting(true)}>
        {own.comment}
      </Button>
      {!notes.saved && hasWork && (
        <Button kind="quiet small" icon="plus" off={notes.busy} onClick={cursor.save}>
          {own.save}
        </Button>
      )}
      {notes.saved && !notes.problem && (
        <a class="button quiet small" href={href({ page: 'game', id: notes.saved })}>
          <Icon name={notes.busy ? 'clock' : 'tick'} />
          {notes.busy ? own.saving : own.saved}
        </a>
      )}
      {notes.retry && (
        <Button kind="small" icon="redo" onClick={notes.retry}>
          {own.saveAgain}
        </Button>
      )}
      {notes.problem && (
        <p class="problem" role="alert">
          {own.notSaved} {notes.problem}
        </p>
      )}
      {writing && <CommentDialog cursor={cursor} onClose={() => setWriting(false)} />}
    </div>
  );
}
