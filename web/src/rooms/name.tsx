import { recall, remember } from '../remember';
import { LONGEST_NAME } from '../setup/seats';
import { useRoomWords } from './words';

export const usualName = () => recall('name') ?? '';

interface Props {
  readonly name: string;
  readonly onInput: (name: string) => void;
  readonly onBlur?: () => void;
}

/** The name that one goes by in rooms, which this browser remembers. */
export function NameField({ name, onInput, onBlur }: Props) {
  const { yourName } = useRoomWords();
  return (
    <input
      type="text"
      aria-label={yourName}
      placeholder={yourName}
      autocomplete="nickname"
      maxLength={LONGEST_NAME}
      value={name}
      onInput={(event) => {
        const typed = event.currentTarget.value.replace(/\p{Cc}/gu, ' ');
        remember('name', typed);
        onInput(typed);
      }}
      onBlur={onBlur}
    />
  );
}
