import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { useWords } from '../preferences';
import { Button } from './button';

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
