/** The panel for questions: beside the screen where there is room, and otherwise a sheet. */

import type { ComponentChildren } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ADVISED } from '../../api/game';
import { explain, useLoaded } from '../../app/loading';
import { useMedia, usePreferences, useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { Button, Dialog, ErrorMessage } from '../../ui/controls';
import { type Answer, type Citation, helpApi, presetOf, type Subject } from './api';
import { BookletSource } from './booklet-page';
import { RulingFigures } from './figures';
import { FollowsOn, Said } from './parts';
import { useHelpWords } from './words';

const WIDE = '(width >= 56rem) and (height >= 32rem)';
const LONG_ANSWER = 170;

interface Reply {
  readonly answer: Answer;
  /** The screen that it was asked on, and the position that was showing. */
  readonly address: string;
  readonly about: string;
  /** The id of the last answer that can be followed up, which a "thank you" is not. */
  readonly previous?: string;
}

/** The last reply, so that it is still there after a look at the rules. */
let kept: Reply | null = null;

export function forgetReply(): void {
  kept = null;
}

interface ChipsProps {
  readonly title: string;
  readonly untitled?: boolean;
  readonly kind?: string;
  readonly questions: readonly string[];
  readonly language: string;
  readonly onAsk: (question: string) => void;
}

function Chips({ title, untitled, kind = '', questions, language, onAsk }: ChipsProps) {
  if (questions.length === 0) return null;
  return (
    <div class={`chips ${kind}`}>
      {!untitled && <h3>{title}</h3>}
      <ul class="row" lang={language} aria-label={title}>
        {questions.map((question) => (
          <li key={question}>
            <button type="button" onClick={() => onAsk(question)}>
              {question}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

const letters = (text: string) => text.toLowerCase().replace(/\P{L}/gu, '');

/** A long answer is for reading, and only a short one is set as a headline. */
const manner = ({ declined, answer }: Answer) =>
  declined ? 'declined' : answer.length > LONG_ANSWER ? 'lengthy' : '';

function Conversation({ subject, over, aids }: Omit<AskPanelProps, 'onClose'>) {
  const { words, language } = usePreferences();
  const { ask, history, booklets } = useHelpWords();
  const about = JSON.stringify(subject);
  const common = useLoaded(() => helpApi.common(subject), `${subject.game} ${over} ${aids}`);
  const [text, setText] = useState('');
  const [reply, setReply] = useState(kept?.address === location.hash ? kept : null);
  const [waiting, setWaiting] = useState('');
  const [problem, setProblem] = useState('');
  const top = useRef<HTMLDivElement>(null);
  const latest = useRef(0);

  async function send(question: string) {
    if (!question.trim() || question === waiting) return;
    const [turn, address] = [++latest.current, location.hash];
    setWaiting(question);
    setProblem('');
    try {
      const answer = await helpApi.ask(subject, question, reply?.previous);
      if (answer.certainty || answer.ruling) dispatchEvent(new Event(ADVISED));
      if (turn !== latest.current) return;
      const previous = answer.context ? (answer.id ?? undefined) : reply?.previous;
      kept = { answer, address, about, previous };
      setReply(kept);
      setText((typed) => (typed === question ? '' : typed));
    } catch (failure) {
      if (turn !== latest.current) return;
      setProblem(explain(failure, words));
    }
    setWaiting('');
  }

  // The chip is about to go, and the answer will be at the top.
  function tap(question: string) {
    top.current?.focus({ preventScroll: true });
    void send(question);
  }
  useLayoutEffect(() => top.current?.scrollTo(0, 0), [waiting]);

  const answer = waiting || problem ? undefined : reply?.answer;
  const torn = Boolean(answer?.choices.length);
  const offered = (torn ? answer?.choices : answer?.related) ?? [];
  const [first] = offered;
  const related = answer && (
    <Chips
      title={torn ? ask.meant : answer.declined ? ask.nearest : ask.related}
      untitled={answer.declined && first !== undefined && answer.answer.includes(first)}
      kind={torn ? 'readings' : ''}
      questions={offered}
      language={answer.language}
      onAsk={tap}
    />
  );
  const ruled = answer?.ruling || answer?.sources.some(({ kind }) => kind === 'engine');
  return (
    <>
      <form
        class="question"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim() && matchMedia('(pointer: coarse)').matches)
            tap(text); // hides the keyboard
          else void send(text);
        }}
      >
        <input
          type="text"
          aria-label={ask.question}
          placeholder={ask.placeholder}
          enterKeyHint="send"
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          {ask.send}
        </button>
      </form>
      <div class="replies stack" ref={top} tabIndex={-1}>
        <ErrorMessage>{problem || (answer ? '' : common.problem)}</ErrorMessage>
        {(waiting || answer) && <p class="asked theirs">{waiting || answer?.question}</p>}
        {answer && <FollowsOn answer={answer} />}
        <div class="stack said" role="status">
          {waiting && <p class="late">{ask.looking}</p>}
          {answer && <Said answer={answer} kind={`answer ${manner(answer)}`} offered={offered} />}
        </div>
        {ruled && reply?.about !== about && <p class="soft">{ask.earlier}</p>}
        {(torn || answer?.declined) && related}
        {answer?.id && answer.sources.length > 0 && (
          <Chips
            title={ask.followUps}
            untitled
            questions={ask.doubts.filter((doubt) => letters(doubt) !== letters(answer.question))}
            language={language}
            onAsk={tap}
          />
        )}
        {answer && <Grounds key={answer.asked + answer.question} answer={answer} />}
        {answer?.unsaved && <p class="warn">{ask.unsaved(answer.unsaved)}</p>}
        {answer?.declined === false && !torn && related}
        {!waiting && !torn && (
          <Chips
            title={ask.common}
            questions={(common.value?.questions ?? []).filter(
              (question) => question !== answer?.question && !answer?.related.includes(question),
            )}
            language={language}
            onAsk={tap}
          />
        )}
        <div class="row onward">
          {subject.moves && (
            <a class="plain" href={href({ page: 'rules', game: subject.game })}>
              {ask.allRules}
            </a>
          )}
          <a class="plain" href={href({ page: 'questions' })}>
            {history.title}
          </a>
          <a class="plain" href={href({ page: 'about', name: presetOf(subject.game) })}>
            {booklets.title}
          </a>
        </div>
      </div>
    </>
  );
}

function Beside(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const words = useWords();
  const id = useId();
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.querySelector('input')?.focus({ preventScroll: true });
    return () => opener?.focus({ preventScroll: true });
  }, []);
  return (
    <aside
      class="ask card"
      ref={panel}
      aria-labelledby={id}
      onKeyDown={({ key, target }) => {
        if (key === 'Escape' && !(target as Element).closest('dialog')) props.onClose();
      }}
    >
      <div class="spread">
        <h2 id={id}>{props.title}</h2>
        <Button kind="quiet" icon="close" label={words.close} onClick={props.onClose} />
      </div>
      {props.children}
    </aside>
  );
}

interface AskPanelProps {
  readonly subject: Subject;
  /** Whether the game on show has ended, which changes what people ask. */
  readonly over?: boolean;
  /** Whether a room allows advice, which changes what is offered. */
  readonly aids?: boolean;
  readonly onClose: () => void;
}

export function AskPanel({ subject, over = false, aids, onClose }: AskPanelProps) {
  const { title } = useHelpWords().ask;
  const conversation = <Conversation subject={subject} over={over} aids={aids} />;
  return useMedia(WIDE) ? (
    <Beside title={title} onClose={onClose}>
      {conversation}
    </Beside>
  ) : (
    <Dialog kind="ask" title={title} onClose={onClose}>
      {conversation}
    </Dialog>
  );
}

// What stands behind an answer: the position, and each passage with the way to check it.

function Cited({ answer, source }: { answer: Answer; source: Citation }) {
  const { ask, kinds, rules } = useHelpWords();
  const { kind, title, section, passage, rule } = source;
  if (kind === 'booklet') return <BookletSource source={source} />;
  const game = answer.context?.game ?? answer.game;
  const ruling = kind === 'engine' && answer.ruling;
  const factual = rule === 'about' || rule === 'relatives'; // these are on the game's page
  return (
    <li class={`passage ${kind}`}>
      <span class="tag">{answer.certainty ? ask.analysis : kinds[kind]}</span>
      {ruling && <RulingFigures ruling={ruling} />}
      {!(ruling && answer.answer.includes(passage)) && (
        <blockquote lang={answer.language}>{passage}</blockquote>
      )}
      <div class="spread">
        <cite>
          <span lang={answer.language}>{title}</span>
          {kind === 'published' && section && ` · ${rules.section(section)}`}
        </cite>
        {rule && (
          <a
            class="plain"
            href={href(
              factual ? { page: 'about', name: presetOf(game) } : { page: 'rules', game, rule },
            )}
          >
            {factual ? rules.about : ask.readRule}
          </a>
        )}
      </div>
    </li>
  );
}

export function Grounds({ answer }: { answer: Answer }) {
  const { ask } = useHelpWords();
  return (
    <>
      {answer.ruling && !answer.sources.some(({ kind }) => kind === 'engine') && (
        <RulingFigures ruling={answer.ruling} />
      )}
      {answer.sources.length > 0 && (
        <ul class="stack" aria-label={ask.sources}>
          {answer.sources.map((source) => (
            <Cited key={source.kind + source.passage} answer={answer} source={source} />
          ))}
        </ul>
      )}
    </>
  );
}
