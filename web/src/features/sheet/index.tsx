/** A sheet of puzzles to print for the real toy, with the answers on a page of their own. */

import { call, query } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { range } from '../../app/util';
import { gameTitle } from '../../i18n/describe';
import { Button, Choice, type Choices } from '../../ui/controls';
import { LoadingScreen, Page, Title } from '../../ui/page';
import { svgAddress } from '../../ui/pictures';
import { useSheetWords } from './words';
import './sheet.css';

type Sheet = Schemas['SheetView'];
type Puzzle = Schemas['PrintedPuzzleView'];

/** An empty `grade` is all of them. */
type Chosen = Readonly<Record<'game' | 'grade' | 'number', string>>;

const GRADES = 5;

async function load(chosen: Chosen) {
  const { grade, ...rest } = chosen;
  return { chosen, sheet: await call<Sheet>('GET', `sheet?${query(grade ? chosen : rest)}`) };
}

function Key({ label, pieces }: { label: string; pieces: Puzzle['own'] }) {
  return (
    <p class="key">
      <b>{label}</b>
      {pieces.map(({ picture, name }) => (
        <span key={name}>
          <img src={svgAddress(picture)} alt="" />
          {name}
        </span>
      ))}
    </p>
  );
}

function Problem({ puzzle, number }: { puzzle: Puzzle; number: number }) {
  const own = useSheetWords();
  return (
    <li>
      <div>
        <h3>
          {number}. {puzzle.task}
        </h3>
        <p>{own.gradeOf(puzzle.grade, GRADES)}</p>
        <Key label={own.you} pieces={puzzle.own} />
        <Key label={own.they} pieces={puzzle.theirs} />
        {puzzle.barred && <p>{puzzle.barred}</p>}
      </div>
      <a href={`#/puzzle/${puzzle.id}`}>
        <img src={svgAddress(puzzle.diagram)} alt={own.diagram(number)} />
      </a>
    </li>
  );
}

function Answer({ puzzle, number }: { puzzle: Puzzle; number: number }) {
  return (
    <li>
      <h3>
        {number}. {puzzle.task}
      </h3>
      <p>
        {puzzle.line.map((move, ply) => (
          <span key={ply}>
            {ply > 0 && ' → '}
            {ply % 2 ? <i>{move}</i> : <b>{move}</b>}
          </span>
        ))}
      </p>
      {puzzle.remarks && <p>{puzzle.remarks}</p>}
    </li>
  );
}

function Paper({ chosen, sheet }: { chosen: Chosen; sheet: Sheet }) {
  const [words, own] = [useWords(), useSheetWords()];
  const grade = chosen.grade && own.gradeOf(Number(chosen.grade), GRADES);
  const name = [gameTitle(words, chosen.game), grade, own.sheetOf(chosen.number, sheet.sheets)]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <article class="paper">
        <h2>{name}</h2>
        <p>
          {own.yourTurn} {sheet.setup}
        </p>
        <ol class="problems">
          {sheet.puzzles.map((puzzle, n) => (
            <Problem key={puzzle.id} puzzle={puzzle} number={n + 1} />
          ))}
        </ol>
      </article>
      <article class="paper">
        <h2>
          {own.answers} · {name}
        </h2>
        <p>{own.reading}</p>
        <ol>
          {sheet.puzzles.map((puzzle, n) => (
            <Answer key={puzzle.id} puzzle={puzzle} number={n + 1} />
          ))}
        </ol>
      </article>
    </>
  );
}

export default function SheetScreen() {
  const [words, own] = [useWords(), useSheetWords()];
  const [chosen, choose] = useVisitState<Chosen>('sheet', () => ({
    game: 'cage',
    grade: '',
    number: '1',
  }));
  const { value, problem, reload } = useLoaded(() => load(chosen), query(chosen));
  if (!value) return <LoadingScreen problem={problem} reload={reload} />;
  const numbers = (count: number): Choices => range(count).map((n) => [`${n + 1}`, `${n + 1}`]);
  const menus: [keyof Chosen, Choices][] = [
    ['game', value.sheet.games.map((game) => [game, gameTitle(words, game)])],
    ['grade', [['', own.mixed], ...numbers(GRADES)]],
    ['number', numbers(value.sheet.sheets)],
  ];
  return (
    <Page kind="printable">
      <div class="preamble">
        <Title>{own.title}</Title>
        <p class="soft">{own.lead}</p>
        <div class="row">
          {menus.map(([key, choices]) => (
            <Choice
              key={key}
              kind="field"
              label={own[key]}
              value={chosen[key]}
              choices={choices}
              onChange={(to) => choose({ ...chosen, number: '1', [key]: to })}
            />
          ))}
          <Button kind="primary" icon="print" onClick={() => print()}>
            {own.print}
          </Button>
        </div>
      </div>
      <Paper {...value} />
    </Page>
  );
}
