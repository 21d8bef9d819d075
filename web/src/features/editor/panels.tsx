/** The editor’s controls around the board. */

import { useRef, useState } from 'preact/hooks';
import { explain, useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { range } from '../../app/util';
import { capital, cellName, gameTitle, moveName } from '../../i18n/describe';
import {
  Button,
  Choice,
  CopyButton,
  Dialog,
  ErrorMessage,
  OurRuling,
  Select,
} from '../../ui/controls';
import { PRESETS } from '../../ui/drawing';
import { Icon } from '../../ui/icon';
import { Token } from '../../ui/pieces';
import { HouseRule, Options, Swatches } from '../../ui/setup/form';
import { PLAYER_COUNTS, type Plan } from '../../ui/setup/plan';
import type { Finding, Fix } from './api';
import { type Editor, type EditorState, EMPTY, seatCount, sourceOf } from './state';
import { useEditorWords } from './words';

// Choosing the game, its players and its options.

interface DialogProps {
  readonly editor: Editor;
  readonly onClose: () => void;
}

/** However it is closed, what was chosen is applied. Undo takes it back. */
function OptionsDialog({ editor, onClose }: DialogProps) {
  const words = useWords();
  const own = useEditorWords();
  const loaded = useLoaded(editor.plan);
  const [changed, setPlan] = useState<Plan>();
  const [problem, setProblem] = useState('');
  const plan = changed ?? loaded.value;
  const apply = (fail: (failure: unknown) => void) =>
    changed ? editor.follow(changed).then(onClose, fail) : onClose();
  const dismiss = () =>
    apply((failure) => {
      editor.fail(failure);
      onClose();
    });
  const done = () => apply((failure) => setProblem(explain(failure, words)));
  return (
    <Dialog title={own.options} onClose={dismiss}>
      {plan ? (
        <div class="stack setup">
          {plan.seats.map((_, index) => (
            <div key={index} class="spread owner">
              {words.player(index + 1)}
              <Swatches plan={plan} onChange={setPlan} index={index} />
            </div>
          ))}
          <HouseRule plan={plan} onChange={setPlan} />
          <Options plan={plan} onChange={setPlan} />
          <ErrorMessage>{problem}</ErrorMessage>
          <Button kind="primary" onClick={done}>
            {own.apply}
          </Button>
        </div>
      ) : (
        <p class="problem">{loaded.problem}</p>
      )}
    </Dialog>
  );
}

export function GameChoice({ editor }: { editor: Editor }) {
  const words = useWords();
  const own = useEditorWords();
  const [choosing, setChoosing] = useState(false);
  const { board } = editor.work;
  const players = seatCount(board);
  const change = (preset: string, count: number) =>
    editor.changeGame(preset, count).catch(editor.fail);
  return (
    <div class="which">
      <Select
        label={own.game}
        value={board.preset}
        choices={PRESETS.map((preset) => [preset, gameTitle(words, preset)])}
        onChange={(preset) => change(preset, players)}
      />
      <Select
        label={words.setup.players}
        value={String(players)}
        choices={PLAYER_COUNTS.map((count) => [String(count), own.players(count)])}
        onChange={(count) => change(board.preset, Number(count))}
      />
      <Button onClick={() => setChoosing(true)}>{own.colours}</Button>
      {choosing && <OptionsDialog editor={editor} onClose={() => setChoosing(false)} />}
    </div>
  );
}

// The colour that a tap puts in, with how many of each are in already.

/** The cage's box has every colour, whoever plays. A grid has only its players' pieces. */
export const offered = ({ board, stock }: EditorState) =>
  stock.filter(({ player }) => player || board.family === 'cage');

interface PaletteProps {
  readonly work: EditorState;
  readonly brush: string;
  readonly onPick: (key: string) => void;
}

export function Palette({ work, brush, onPick }: PaletteProps) {
  const words = useWords();
  const own = useEditorWords();
  return (
    <fieldset class="palette" aria-label={own.palette}>
      {offered(work).map(({ key, colour, player, limit }) => {
        const count = work.draft.cells.split(key).length - 1;
        const owner = player ? words.player(player) : own.nobody;
        const label = capital(own.stocked(words.colours[colour], owner, count, limit));
        const over = player ? count > (limit ?? count) : count > 0;
        return (
          <button
            key={key}
            type="button"
            class={player ? '' : 'spare'}
            aria-label={label}
            title={label}
            aria-pressed={key === brush}
            onClick={() => onPick(key)}
          >
            <Token colour={colour} round={work.board.family === 'grid'} />
            <span class={over ? 'warn' : ''}>{limit ? `${count}/${limit}` : count}</span>
          </button>
        );
      })}
      <button type="button" aria-pressed={brush === EMPTY} onClick={() => onPick(EMPTY)}>
        <Icon name="erase" />
        <span>{own.erase}</span>
      </button>
    </fieldset>
  );
}

// What the rules make of the work: each fault with its rule, and the ways to mend it.

interface FindingItemProps {
  readonly editor: Editor;
  readonly finding: Finding;
  readonly onFix: (fix: Fix) => void;
}

function FindingItem({ editor, finding, onFix }: FindingItemProps) {
  const words = useWords();
  const own = useEditorWords();
  const { board } = editor.work;
  const { verdict, reason, advice, rule, rule_title: title, ours, cells, fixes } = finding;

  function label({ kind, draft, colours }: Fix): string {
    if (kind === 'turn') {
      // As the finding calls them: by their colour, if they have just one.
      const [only, other] = board.pieces.filter(({ player }) => player === draft.to_move);
      const name = only && !other ? capital(words.colours[only.colour]) : null;
      return words.play.turnOf(name ?? words.player(draft.to_move));
    }
    if (kind === 'starter') return capital(own.started(words.colours[colours?.[0] ?? 'r']));
    if (kind !== 'last') return own.fixes[kind];
    return own.lastWas(draft.last ? moveName(words, board, draft.last) : own.added[board.family]);
  }

  return (
    <li class={`finding ${verdict}`}>
      <p>
        <strong>{reason}</strong> {advice}
      </p>
      {cells.length > 0 && (
        <p class="hidden">{own.where(cells.map((at) => cellName(words, board, at)).join('; '))}</p>
      )}
      <div class="row">
        {fixes.map((fix) => (
          <Button key={label(fix)} onClick={() => onFix(fix)}>
            {label(fix)}
          </Button>
        ))}
        <a href={href({ page: 'rules', game: board.game, rule })}>{own.rule(title)}</a>
        {ours && <OurRuling />}
      </div>
    </li>
  );
}

export function Findings({ editor }: { editor: Editor }) {
  const words = useWords();
  const own = useEditorWords();
  const box = useRef<HTMLDivElement>(null);
  const { examination, current, problem, work } = editor;
  const findings = examination?.findings;
  const offBoard = Object.keys(work.offBoard ?? {}).length;
  const empty = /^\.+$/.test(work.draft.cells);

  function mend({ kind, draft, colours }: Fix) {
    if (!current) return; // it would bring back the board of a tap ago
    box.current?.focus({ preventScroll: true }); // the button is about to go
    const source = sourceOf({ board: work.board, draft });
    editor.mend({ ...source, colours: colours ?? undefined }, kind).catch(editor.fail);
  }

  return (
    <div class="findings" ref={box} tabIndex={-1} role="status" aria-busy={!current && !problem}>
      {problem && (
        <div class="finding impossible">
          <p>{problem}</p>
          <div class="row">
            <Button onClick={editor.retry}>{words.retry}</Button>
          </div>
        </div>
      )}
      {findings?.length === 0 && (
        <p class="finding sound">
          <Icon name={empty ? 'edit' : 'tick'} />
          {empty ? own.begin : own.sound}
        </p>
      )}
      {findings?.[0] && (
        <ul>
          {findings.map((finding, index) => (
            <FindingItem key={index} editor={editor} finding={finding} onFix={mend} />
          ))}
        </ul>
      )}
      {offBoard > 0 && <p class="soft off-board">{own.offBoard(offBoard)}</p>}
    </div>
  );
}

// Whose turn it is, what the last move was, and what that rules out.

/** Turning two layers leaves the same cage as turning the third, so it is not asked about. */
const oneLayer = (move: string) => !move.includes('w');

export function Turn({ editor: { work, edit, examination } }: { editor: Editor }) {
  const words = useWords();
  const own = useEditorWords();
  const { board, twists, draft } = work;
  const barred = examination?.barred.filter(({ move }) => oneLayer(move)) ?? [];
  return (
    <div class="turn card stack">
      <fieldset>
        <legend>{own.whoseTurn}</legend>
        <div class="movers">
          {range(seatCount(board)).map((seat) => (
            <button
              key={seat}
              type="button"
              aria-pressed={draft.to_move === seat + 1}
              onClick={() => edit({ kind: 'turn', player: seat + 1 })}
            >
              {words.player(seat + 1)}
              {board.pieces
                .filter(({ player }) => player === seat + 1)
                .map(({ colour }) => (
                  <span key={colour} role="img" aria-label={words.colours[colour]}>
                    <Token colour={colour} round={board.family === 'grid'} />
                  </span>
                ))}
            </button>
          ))}
        </div>
      </fieldset>
      {twists.length > 0 && (
        <Choice
          kind="field"
          label={own.lastMove}
          value={draft.last ?? ''}
          choices={[
            ['', capital(own.added[board.family])],
            ...twists
              .filter((move) => oneLayer(move) || move === draft.last)
              .map((move) => [move, capital(moveName(words, board, move))] as const),
          ]}
          onChange={(move) => edit({ kind: 'last', move: move || null })}
        />
      )}
      {barred.length > 0 && (
        <ul class="soft">
          {barred.map(({ move, ours }) => (
            <li key={move}>
              {own.barred(moveName(words, board, move))} {ours && <OurRuling />}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

// The position as text, to copy or to paste over.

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
      <ErrorMessage>{problem}</ErrorMessage>
      <div class="row end">
        <CopyButton key={text} field={field} />
        <Button kind="primary" off={!text.trim()} onClick={use}>
          {own.useText}
        </Button>
      </div>
    </Dialog>
  );
}
