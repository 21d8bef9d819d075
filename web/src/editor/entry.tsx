/** The position editor: copying the toy on the table. */
import { useState } from 'preact/hooks';
import { useLoaded } from '../api/use-loaded';
import { useKept } from '../detour';
import { capital, cellName } from '../i18n/describe';
import { Ask } from '../lazy-help';
import { useWords } from '../preferences';
import { type At, go } from '../routes';
import { Button } from '../ui/button';
import { TopBar, Waiting } from '../ui/page';
import { type Examination, examine } from './api';
import { EditorBoards } from './boards';
import { Findings } from './findings';
import { GameChoice } from './game-choice';
import { offered, Palette } from './palette';
import { TextDialog } from './text-dialog';
import { Turn } from './turn';
import { type Editor, useEditor } from './use-editor';
import { useEditorWords } from './words';
import { EMPTY } from './work';
import './editor.css';

function Tools({ editor }: { editor: Editor }) {
  const { play } = useWords();
  const own = useEditorWords();
  const [texting, setTexting] = useState(false);
  const { history, edit } = editor;
  return (
    <div class="toolbar">
      <Button
        kind="quiet"
        icon="undo"
        off={!history.past[0]}
        onClick={() => edit({ kind: 'undo' })}
      >
        {play.undo}
      </Button>
      <Button
        kind="quiet"
        icon="redo"
        off={!history.future[0]}
        onClick={() => edit({ kind: 'redo' })}
      >
        {play.redo}
      </Button>
      <Button kind="quiet" icon="bin" onClick={() => edit({ kind: 'clear' })}>
        {own.clear}
      </Button>
      <Button kind="quiet" icon="list" onClick={() => setTexting(true)}>
        {own.text}
      </Button>
      {texting && <TextDialog editor={editor} onClose={() => setTexting(false)} />}
    </div>
  );
}

function Editing({ loaded }: { loaded: Examination }) {
  const words = useWords();
  const own = useEditorWords();
  const editor = useEditor(loaded);
  const { work, source, examination, current } = editor;
  const [picked, pick] = useKept('brush', () => '');
  const [asking, setAsking] = useKept('asking', () => false);
  const [news, setNews] = useState('');
  const keys = [...offered(work).map(({ key }) => key), EMPTY];
  const brush = keys.find((key) => key === picked) ?? keys[0] ?? EMPTY;

  const verdicts = examination?.findings.map(({ verdict }) => verdict);
  const possible = verdicts !== undefined && !verdicts.includes('impossible');
  const over = verdicts?.includes('finished') ?? false;
  const leave = (page: 'analyse' | 'new') => current && go({ page, source });

  function tap(cell: number) {
    const put = work.stock.find(({ key }) => key === brush && key !== work.draft.cells[cell]);
    const holds = put ? words.colours[put.colour] : words.say.empty;
    setNews(capital(words.say.holds(cellName(words, work.board, cell), holds)));
    editor.edit({ kind: 'paint', cell, piece: brush });
  }

  return (
    <div class={`editor ${asking ? 'asking' : ''}`}>
      <TopBar title={words.learn.edit.title} />
      <main>
        <GameChoice editor={editor} />
        <EditorBoards
          key={JSON.stringify(work.board)}
          work={work}
          findings={examination?.findings}
          onTap={tap}
        />
        <div class="kit">
          <Palette work={work} brush={brush} onPick={pick} />
          <Tools editor={editor} />
        </div>
        <Findings editor={editor} />
        <Turn editor={editor} />
        <div class="onward">
          <Button
            kind="primary"
            icon="analyse"
            off={!possible || over}
            onClick={() => leave('analyse')}
          >
            {own.analyse}
          </Button>
          <Button icon="ask" off={!possible && !asking} onClick={() => setAsking(!asking)}>
            {words.play.ask}
          </Button>
          <Button icon="next" off={!possible || over} onClick={() => leave('new')}>
            {own.playOn}
          </Button>
        </div>
        {asking && <Ask subject={source} over={over} onClose={() => setAsking(false)} />}
        <p class="hidden" role="log">
          {news}
        </p>
      </main>
    </div>
  );
}

export default function EditorScreen({ route }: At<'edit'>) {
  const loaded = useLoaded(() => examine(route.source));
  // A change of language loads again, and if that fails the work must stay.
  const [first, setFirst] = useState(loaded.value);
  if (loaded.value && !first) setFirst(loaded.value);
  return first ? <Editing loaded={first} /> : <Waiting {...loaded} />;
}
