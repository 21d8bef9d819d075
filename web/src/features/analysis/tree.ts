/** The moves tried so far, kept as the whole lines that they make. The first is the main line. */

import { useEffect, useRef, useState } from 'preact/hooks';
import type { RouteProps } from '../../app/routes';
import { replaceAddress } from '../../app/storage';
import type { Notes } from './api';
import { linesOf, useNotes } from './notes';

export type Path = readonly string[];

interface Tree {
  /** None is the beginning of another. */
  readonly lines: readonly Path[];
  /** The moves that lead to the position on show. */
  readonly at: Path;
}

/**
 * The main line, and as many side lines as a record holds. Past that, a new line takes the place of
 * the oldest side line on the board, and a saved game refuses it.
 */
export const MOST_LINES = 501;

/** How many moves two paths begin with in common. */
export function shared(one: Path, other: Path): number {
  const differs = one.findIndex((move, ply) => move !== other[ply]);
  return differs < 0 ? one.length : differs;
}

const passes = (line: Path, path: Path) => shared(path, line) === path.length;

function withLine(lines: readonly Path[], path: Path): readonly Path[] {
  if (lines.some((line) => passes(line, path))) return lines;
  const extended = lines.findIndex((line) => passes(path, line));
  if (extended >= 0) return lines.with(extended, path);
  return [...(lines.length < MOST_LINES ? lines : lines.toSpliced(1, 1)), path];
}

/** Add `path` if it is new, and show the position after so many of its moves. */
export function goTo({ lines }: Tree, path: Path, plies = path.length): Tree {
  return { lines: withLine(lines, path), at: path.slice(0, plies) };
}

/** The tree of these lines, at the position after `at`. */
export const grown = (paths: readonly Path[], at: Path): Tree =>
  goTo({ lines: paths.reduce(withLine, []), at }, at);

/** The line that stepping on follows: `preferred` if it passes here, or else the first that does. */
export function lineAhead({ lines, at }: Tree, preferred: Path = []): Path {
  const through = (path: Path) => lines.find((line) => passes(line, path));
  return (passes(preferred, at) && through(preferred)) || (through(at) ?? at);
}

/** Where the position on show left the main line, if it did. */
export function departure({ lines: [main = []], at }: Tree): Path | null {
  return passes(main, at) ? null : at.slice(0, shared(at, main));
}

export function promote(tree: Tree, preferred?: Path): Tree {
  const line = lineAhead(tree, preferred);
  return { ...tree, lines: [line, ...tree.lines.filter((other) => other !== line)] };
}

/** Forget the last move made, and all that follows it. */
export function prune({ lines, at }: Tree): Tree {
  const kept = lines.filter((line) => !passes(line, at));
  const before = at.slice(0, -1);
  const main = kept.findIndex((line) => passes(line, before));
  // If the main line was cut, what is left of it still comes first.
  if (lines[0] && passes(lines[0], at)) {
    return { lines: [kept[main] ?? before, ...kept.filter((_, n) => n !== main)], at: before };
  }
  return { lines: withLine(kept, before), at: before };
}

/**
 * The lines for an address, such as `r1 b3 U,1 g5`. A number is how many moves a line shares with
 * the one before. There is nothing to write if `at` says it all.
 */
export function write({ lines, at }: Tree): string | undefined {
  if (lines.every((line) => passes(at, line))) return undefined;
  const spell = (line: Path, n: number) => {
    const common = shared(line, lines[n - 1] ?? []);
    return [...(common ? [common] : []), ...line.slice(common)].join(' ');
  };
  return lines.map(spell).join(',');
}

export function read(text = '', at: Path = []): Tree {
  const lines: Path[] = [];
  let last: Path = [];
  for (const part of text.split(',', MOST_LINES)) {
    const words = part.split(' ').filter(Boolean);
    const common = /^\d+$/.test(words[0] ?? '') ? Number(words.shift()) : 0;
    last = [...last.slice(0, common), ...words];
    lines.push(last);
  }
  return grown(lines, at);
}

// Getting about in the tree of moves, which the address keeps, and so does any saved game.

/** Browsers refuse an address that changes too often, as it would under a held key. */
const ADDRESS_MS = 300;

export function useTree(route: RouteProps<'analyse'>['route'], opened?: Notes) {
  const notes = useNotes(opened);
  const { moves = [] } = route.source;
  const [tree, setTree] = useState(() =>
    opened ? grown(linesOf(opened), moves) : read(route.lines, moves),
  );
  /** The line last visited, which stepping back and on again keeps to. */
  const [visited, setVisited] = useState<Path>([]);
  const { at } = tree;
  // A resignation belongs to the moves that were played, and not to those that are tried.
  const source = { ...route.source, moves: at, departures: undefined, ending: undefined };
  const here = { page: 'analyse', source, lines: write(tree) } as const;

  const written = useRef(0);
  useEffect(() => {
    const { hash } = location;
    const keep = () => {
      if (location.hash !== hash || !hash.startsWith('#/analyse')) return; // the user has left
      written.current = Date.now();
      replaceAddress({ ...here, saved: notes.saved });
    };
    const wait = written.current + ADDRESS_MS - Date.now();
    if (wait <= 0) return keep();
    const timer = setTimeout(keep, wait);
    // A click may be on a link, after which Back must find this position.
    addEventListener('click', keep, { capture: true, once: true });
    return () => {
      clearTimeout(timer);
      removeEventListener('click', keep, { capture: true });
    };
  }, [tree, notes.saved]);

  function go(path: Path, plies?: number) {
    if (!tree.lines.some((line) => passes(line, path))) notes.change('add', path);
    setTree((before) => goTo(before, path, plies));
    setVisited((before) => (shared(path, before) === path.length ? before : path));
  }
  const fork = departure(tree);
  function promoteLine() {
    notes.change('promote', lineAhead(tree, visited));
    setTree(promote(tree, visited));
  }
  function pruneHere() {
    notes.change('delete', at);
    setTree(prune(tree));
    setVisited([]);
  }
  // The moves that a saved game has played stay, and stay first.
  const isPlayed = !fork && at.length <= notes.played;
  return {
    tree,
    notes,
    save: () => void notes.saveAs(source, tree.lines),
    source,
    here,
    ahead: lineAhead(tree, visited),
    go,
    play: (move: string) => go([...at, move]),
    /** Null on the main line. */
    sideLine: fork && {
      leave() {
        setTree(goTo(tree, fork));
        setVisited([]);
      },
      promote: fork.length >= notes.played ? promoteLine : null,
    },
    prune: isPlayed ? null : pruneHere,
  };
}

export type TreeCursor = ReturnType<typeof useTree>;
