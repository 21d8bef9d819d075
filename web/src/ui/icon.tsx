/** The icons, each a stroked path in a box of 24 by 24. */

const STROKES = {
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  first: 'M17 5l-7 7 7 7M6 5v14',
  last: 'M7 5l7 7-7 7M18 5v14',
  left: 'M19 12H5m6-6l-6 6 6 6',
  right: 'M5 12h14m-6-6l6 6-6 6',
  undo: 'M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3',
  redo: 'M15 14l5-5-5-5m5 5H10a5.5 5.5 0 0 0 0 11h3',
  clockwise: 'M19 12a7 7 0 1 1-2.5-5.4L19 9m0-5v5h-5',
  anticlockwise: 'M5 12a7 7 0 1 0 2.5-5.4L5 9m0-5v5h5',
  flip: 'M8 20V5M4 9l4-4 4 4m4-5v15m-4-4l4 4 4-4',
  hint: 'M9.5 21h5M9 17v-1.5a6.5 6.5 0 1 1 6 0V17z',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5',
  more: 'M4.5 12a.5.5 0 1 0 0-.1M11.5 12a.5.5 0 1 0 0-.1M18.5 12a.5.5 0 1 0 0-.1',
  close: 'M6 6l12 12M18 6L6 18',
  view: 'M4 9V5h4m8 0h4v4m0 6v4h-4m-8 0H4v-4m6-3a2 2 0 1 0 0-.1',
  enlarge: 'M14 4h6v6m0-6l-6 6M10 20H4v-6m0 6l6-6',
  grid: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z',
  sound: 'M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9a4.2 4.2 0 0 1 0 6m2.7-8.7a8 8 0 0 1 0 11.4',
  muted: 'M4 9.5h3.5L12 5v14l-4.5-4.5H4zM16 9.5l5 5m0-5l-5 5',
  moon: 'M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  link: 'M10 14l4-4m-3-3l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13m-4 4l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11',
  download: 'M12 4v11m-5-5l5 5 5-5M5 20h14',
  upload: 'M12 15V4M7 9l5-5 5 5M5 20h14',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  equal: 'M6 9h12M6 15h12',
  ask: 'M4 20l1.3-3.9A8.5 8.5 0 1 1 8.4 19zM10.2 9.6a2.4 2.4 0 1 1 3.3 2.2q-1 .4-1 1.2m0 2.7v.1',
  book: 'M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13',
  print: 'M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9v.1',
  learn: 'M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5',
  puzzle: 'M5 8h4a2.6 2.6 0 1 1 4 0h4v4a2.6 2.6 0 1 1 0 4v4H5z',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  analyse: 'M10.5 17a6.5 6.5 0 1 0-.1 0zM15.5 15.5L21 21',
  erase: 'M9 20l-5.5-5.5L14 4l6.5 6.5L11 20zM8 10l6.5 6.5M9 20h11',
  tick: 'M5 13l4.5 4.5L19 7',
  chart: 'M4 4v16h16M7 14l4-5 3 3 5-6',
  threat: 'M12 4l9 16H3zM12 10v4.5m0 2.5v.1',
  cube: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  friends:
    'M9 11a3.5 3.5 0 1 0-.1 0zM2.5 20a6.5 6 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4m2.5 4.3q3 1.6 3 5',
  computer: 'M5 8h14v11H5zM12 8V4M9 12.5v1.5m6-1.5v1.5M2 12v3m20-3v3',
  eye: 'M2 12q10-13 20 0-10 13-20 0zM12 14.5a2.5 2.5 0 1 0-.1 0z',
  clock: 'M12 21a9 9 0 1 0-.1 0zM12 7v5l3 2',
  plus: 'M12 5v14M5 12h14',
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
