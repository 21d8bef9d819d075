/** The comments, and sending each change to the saved game that the board was opened from. */

import { useRef, useState } from 'preact/hooks';
import { ApiError } from '../../api/client';
import type { Source } from '../../api/types';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { analysisApi, type Note, type Notes } from './api';

type Path = readonly string[];
type Comments = readonly (readonly [moves: string, comment: string])[];

/** The status of a change that will never be accepted, as when it is past a limit. */
const REFUSED = [400, 413, 422];

/** Each line of a saved game from its start, the game's own first. */
export const linesOf = ({ game, variations }: Notes): Path[] =>
  [game, ...variations].map(({ ply, moves }) => [...game.moves.slice(0, ply), ...moves]);

export function commentsOf(notes: Notes): Comments {
  const all = [notes.game, ...notes.variations];
  return linesOf(notes).flatMap((line, n) =>
    Object.entries(all[n]?.comments ?? {}).map(
      ([plies, comment]) => [line.slice(0, Number(plies)).join(' '), comment] as const,
    ),
  );
}

const note = (action: Note['action'], moves: Path, comment = '', replaces = ''): Note => ({
  action,
  moves: [...moves],
  comment,
  replaces,
});

export function useNotes(opened: Notes | undefined) {
  const words = useWords();
  const [saved, setSaved] = useState(opened);
  const [stored, setStored] = useState(() => opened && commentsOf(opened));
  const [unsaved, setUnsaved] = useVisitState<Comments>('comments', () => []);
  const [progress, setProgress] = useState<{ busy?: boolean; problem?: string }>({});
  /** The changes that have not been stored yet. They go one at a time, in order. */
  const waiting = useRef<Note[]>([]).current;
  const sending = useRef(false);
  const comments = new Map(stored ?? unsaved);
  const setComments = stored ? setStored : setUnsaved;

  async function flush() {
    if (!saved || sending.current) return;
    sending.current = true;
    setProgress({ busy: true });
    let problem: string | undefined;
    for (let next = waiting[0]; next; next = waiting[0]) {
      try {
        await analysisApi.note(saved.id, next);
      } catch (failure) {
        problem = explain(failure, words);
        if (!(failure instanceof ApiError && REFUSED.includes(failure.status))) break;
      }
      waiting.shift();
    }
    sending.current = false;
    setProgress({ problem });
  }

  function send(change: Note) {
    if (!saved) return;
    waiting.push(change);
    void flush();
  }

  return {
    ...progress,
    /** The saved game's id, and how many moves it has. */
    saved: saved?.id,
    played: saved?.game.moves.length ?? 0,
    retry: progress.problem && waiting.length > 0 ? flush : undefined,
    commentAt: (path: Path) => comments.get(path.join(' ')) ?? '',
    comment(path: Path, text: string) {
      const [key, said] = [path.join(' '), text.trim()];
      const before = comments.get(key) ?? '';
      if (said === before) return;
      setComments([...comments.set(key, said)].filter(([, each]) => each));
      send(note('comment', path, said, before));
    },
    change(action: 'add' | 'promote' | 'delete', path: Path) {
      const gone = `${path.join(' ')} `;
      if (action === 'delete') {
        setComments([...comments].filter(([key]) => !`${key} `.startsWith(gone)));
      }
      send(note(action, path));
    },
    /** Keep `lines` as a new game, whose own moves are those of the first. */
    async saveAs(source: Source, [moves = [], ...others]: readonly Path[]) {
      const notes = [
        ...others.map((line) => note('add', line)),
        ...unsaved.map(([key, said]) => note('comment', key.split(' ').filter(Boolean), said)),
      ];
      setProgress({ busy: true });
      try {
        const made = await analysisApi.save({ ...source, moves: [...moves] }, notes);
        setSaved(made);
        setStored(commentsOf(made));
        setUnsaved([]);
        setProgress({});
      } catch (failure) {
        setProgress({ problem: explain(failure, words) });
      }
    },
  };
}

export type NoteKeeper = ReturnType<typeof useNotes>;
