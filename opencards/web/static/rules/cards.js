// A card is its name, such as "3R" or "30R". A cell is 8 * rank + file, from 0, as in the Python referee.

export const SUITS = ["R", "Y", "G", "B"];
export const valueOf = (card) => card.charCodeAt(0) - 48;
export const suitOf = (card) => card[card.length - 1];
export const hasZero = (card) => card.length === 3;
/** The name that a card shares with its twin in the other deck. */
export const faceOf = (card) => card[0] + suitOf(card);

export const cellName = (cell) => (cell === null ? null : "abcdefgh"[cell & 7] + ((cell >> 3) + 1));
export const cellNamed = (name) => (name === null ? null : name.charCodeAt(0) - 97 + 8 * (name[1] - 1));
export const isCellName = (name) => /^[a-h][1-8]$/.test(name);
export const isDark = (cell) => ((cell >> 3) + (cell & 7)) % 2 === 0;

export const cellsOf = ({ files, ranks }) =>
  Array.from({ length: files * ranks }, (_, n) => 8 * Math.floor(n / files) + (n % files));

/** The cells beyond `cell` in one direction, nearest first. */
export function ray(cell, right, up) {
  const cells = [];
  for (let x = (cell & 7) + right, y = (cell >> 3) + up; x >= 0 && x < 8 && y >= 0 && y < 8; x += right, y += up) {
    cells.push(8 * y + x);
  }
  return cells;
}
