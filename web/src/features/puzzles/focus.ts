/** Where the keyboard goes during an attempt. */

import { useEffect, useRef } from 'preact/hooks';

/** The keyboard goes to what comes next, and after a wrong move back to where it was. */
export function useFocus(phase: string) {
  const bar = useRef<HTMLDivElement>(null);
  const before = useRef<Element | null>(null);
  useEffect(() => {
    const onward = bar.current?.querySelector<HTMLElement>('.primary');
    if (phase === 'judging') before.current = document.activeElement;
    else if (onward) onward.focus();
    else if (document.activeElement === document.body) {
      const back = before.current?.isConnected ? before.current : document.querySelector('h1');
      (back as HTMLElement | null)?.focus();
    }
  }, [phase]);
  return bar;
}
