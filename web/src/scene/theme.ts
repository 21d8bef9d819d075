/** The toys' own colours, on a light page and on a dark one. */

const LIGHT = {
  page: '#f6f3ec',
  frame: '#2f3544',
  core: '#8d97ab',
  lid: '#3f4657',
  tray: '#6f9cc4',
  rim: '#8fb2d0',
  grip: '#4b6584',
  post: '#b9c2cc',
  label: '#555b68',
  shadow: 0.5,
  /** For what is pointed at or previewed, against the cage and against the page. */
  accentOnCage: '#b6b0ff',
  accent: '#4a3fd1',
  /** For the last move, against the cage and against the page. */
  lastOnCage: '#ffffff',
  last: '#23262e',
  win: '#f0a800',
  threatOnCage: '#ff8a80',
  threat: '#c4231c',
  /** Round an arrow on the cage. */
  border: '#1b1f28',
};

export type Theme = Readonly<typeof LIGHT>;

const DARK: Theme = {
  ...LIGHT,
  page: '#14161c',
  frame: '#5a647c',
  core: '#363c4d',
  lid: '#485064',
  tray: '#7ea6d6',
  rim: '#56708f',
  grip: '#8aa3c4',
  post: '#6b7686',
  label: '#aab1c0',
  shadow: 0.9,
  accent: '#b6b0ff',
  last: '#ffffff',
  win: '#ffd24d',
  threat: '#ff7a70',
};

export const themeOf = (dark: boolean): Theme => (dark ? DARK : LIGHT);
