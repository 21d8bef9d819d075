/** The buttons, fields, dialogs and messages that every screen is built from. */

import type { ComponentChildren, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fetchFile } from '../api/client';
import type { Seat } from '../api/types';
import { explain } from '../app/loading';
import { useWords } from '../app/preferences';
import { href, type Route } from '../app/routes';
import { isShortcut } from '../app/util';
import { Icon, type IconName } from './icon';

interface ButtonProps {
  readonly onClick: () => void;
  readonly icon?: IconName;
  /** The name of a button that shows only its icon. */
  readonly label?: string;
  readonly kind?: string;
  /** Unlike a disabled button, one that is off keeps the keyboard's focus. */
  readonly off?: boolean;
  /** Whether a switch is on, and whether what a button opens is open. */
  readonly pressed?: boolean;
  readonly expanded?: boolean;
  readonly children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { onClick, icon, label, kind = '', off = false, pressed, expanded, children } = props;
  return (
    <button
      type="button"
      class={`button ${kind} ${label ? 'square' : ''}`}
      aria-label={label}
      title={label}
      aria-disabled={off}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={() => off || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

interface LinkButtonProps {
  readonly to: Route;
  readonly icon?: IconName;
  readonly kind?: string;
  readonly children: ComponentChildren;
}

/** A link to one of the page's screens, which looks like a button. */
export function LinkButton({ to, icon, kind = '', children }: LinkButtonProps) {
  return (
    <a class={`button ${kind}`} href={href(to)}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Render it even while it is empty, so that a screen reader notices when it is filled. */
export function ErrorMessage({ children }: { children?: string }) {
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

/** Copies what a text field holds. */
export function CopyButton({
  field,
}: {
  field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>;
}) {
  const { play } = useWords();
  const [copied, setCopied] = useState(false);
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(field.current?.value ?? '');
      setCopied(true);
    } catch {
      // Over plain HTTP there is no clipboard API, and this older way is all there is.
      setCopied(document.execCommand('copy'));
    }
  }
  return <Button onClick={copy}>{copied ? play.copied : play.copy}</Button>;
}

/** A browser may ask where to save a file before it reads it. */
const KEPT_MS = 600_000;

interface DownloadButtonProps {
  /** The file's path in the API, and what to post there if it is not only to be fetched. */
  readonly path: string;
  readonly body?: object;
  readonly kind?: string;
  /** The name of a button that shows only its icon. */
  readonly label?: string;
  readonly children?: ComponentChildren;
}

/** Saves a file from the server. A plain link would ask for it without the owner's key. */
export function DownloadButton({ path, body, kind, label, children }: DownloadButtonProps) {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  async function save() {
    setBusy(true);
    try {
      const file = await fetchFile(path, undefined, body);
      const link = document.createElement('a');
      link.href = URL.createObjectURL(file);
      link.download = file.name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
    } catch (failure) {
      setProblem(explain(failure, words));
    }
    setBusy(false);
  }
  return (
    <>
      <Button icon="download" kind={kind} label={label} off={busy} onClick={save}>
        {children}
      </Button>
      {problem && (
        <Dialog title="cubeline" onClose={() => setProblem('')}>
          <ErrorMessage>{problem}</ErrorMessage>
        </Dialog>
      )}
    </>
  );
}

/** Those with a `group` come after the rest, under that heading. */
export type Choices = readonly (readonly [value: string, label: string, group?: string])[];

interface SelectProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly choices: Choices;
  readonly onChange: (value: string) => void;
  readonly kind?: string;
}

/** A drop-down list whose label is only for screen readers. */
export function Select({
  label,
  value,
  choices,
  onChange,
  kind,
}: Omit<SelectProps, 'label'> & { label?: string }) {
  const groups = [...new Set(choices.flatMap(([, , group]) => group ?? []))];
  const options = (heading?: string) =>
    choices
      .filter(([, , group]) => group === heading)
      .map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ));
  return (
    <select
      class={kind}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options()}
      {groups.map((group) => (
        <optgroup key={group} label={group}>
          {options(group)}
        </optgroup>
      ))}
    </select>
  );
}

/** A drop-down list with its label in view. */
export function Choice({ label, kind = 'choice', ...list }: SelectProps) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Select` is the control
    <label class={kind}>
      <span>{label}</span>
      <Select {...list} />
    </label>
  );
}

const DIRECTIONS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centre(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** A key handler for a group of buttons: arrows move to the nearest one that way, as laid out. */
export function focusByArrow(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  if (!direction || isShortcut(event)) return;
  event.preventDefault();
  const [dx, dy] = direction;
  const [fromX, fromY] = centre(event.target as Element);
  let nearest: { button: HTMLElement; cost: number } | undefined;
  for (const button of (event.currentTarget as Element).querySelectorAll('button')) {
    const [x, y] = centre(button);
    const along = (x - fromX) * dx + (y - fromY) * dy;
    const aside = Math.abs((x - fromX) * dy + (y - fromY) * dx);
    const cost = along + 5 * aside;
    if (along > 1 && cost < (nearest?.cost ?? Infinity)) nearest = { button, cost };
  }
  nearest?.button.focus();
}

interface DialogProps {
  readonly title: string;
  readonly kind?: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. On a phone it is a sheet at the bottom. */
export function Dialog({ title, kind, onClose, children }: DialogProps) {
  const words = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too, through `cancel`
    <dialog
      ref={dialog}
      class={kind}
      aria-labelledby={id}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet">
        <div class="spread">
          <h2 id={id}>{title}</h2>
          <Button kind="quiet" icon="close" label={words.close} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmDialogProps {
  readonly title: string;
  /** The label of the button that agrees. */
  readonly confirm: string;
  /** If this fails, the dialog stays open and says why. */
  readonly action: () => Promise<unknown>;
  readonly onClose: () => void;
  /** Called in place of `onClose` once the action has succeeded. */
  readonly onDone?: () => void;
  readonly children?: ComponentChildren;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog(props: ConfirmDialogProps) {
  const { title, confirm, action, onClose, onDone = onClose, children } = props;
  const words = useWords();
  const [problem, setProblem] = useState('');
  const agree = () => action().then(onDone, (failure) => setProblem(explain(failure, words)));
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <ErrorMessage>{problem}</ErrorMessage>
      <div class="row end">
        <Button onClick={onClose}>{words.cancel}</Button>
        <Button kind="danger" onClick={agree}>
          {confirm}
        </Button>
      </div>
    </Dialog>
  );
}

/** A shorter name never pushes out the rest of a line. */
const LONG = 6;

/** A sentence on one line. Where it does not fit, the player's name in it gives way. */
export function FittedText({ text, seats }: { text: string; seats: readonly Seat[] }) {
  const [name = ''] = seats
    .map((seat) => seat.name)
    .filter((each) => each.length > LONG && text.includes(each))
    .sort((one, other) => other.length - one.length);
  if (!name) return <span class="fitted plain">{text}</span>;
  const at = text.indexOf(name);
  return (
    <span class="fitted" title={text}>
      <span>{text.slice(0, at)}</span>
      <bdi>{name}</bdi>
      <span>{text.slice(at + name.length)}</span>
    </span>
  );
}

export function OurRuling() {
  const words = useWords();
  return (
    <span class="tag" title={words.ourRulingMeans}>
      {words.ourRuling}
    </span>
  );
}
