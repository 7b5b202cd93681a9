// The rules of flip, for the game alone. A board or a set of presses is an array of 0 and 1.

function rowName(row) {
  return String.fromCharCode(65 + row);
}

function labelOf(move, size) {
  return rowName(Math.floor(move / size)) + ((move % size) + 1);
}

function toggled(bits, positions) {
  const result = bits.slice();
  for (const position of positions) result[position] ^= 1;
  return result;
}

// A board, with one set of presses that clears it, or null if none does.
class Position {
  constructor(size, tokens, presses, nullSpace) {
    Object.assign(this, { size, tokens, presses, nullSpace });
  }

  static startOf(puzzle) {
    const tokens = Array.from(puzzle.tokens, Number);
    const presses = puzzle.presses && toggled(tokens.map(() => 0), puzzle.presses);
    return new Position(puzzle.size, tokens, presses, puzzle.null_space);
  }

  after(move) {
    const { size } = this;
    const flipped = [move];
    if (move % size > 0) flipped.push(move - 1);
    if (move % size < size - 1) flipped.push(move + 1);
    if (move >= size) flipped.push(move - size);
    if (move < size * (size - 1)) flipped.push(move + size);
    const presses = this.presses && toggled(this.presses, [move]);
    return new Position(size, toggled(this.tokens, flipped), presses, this.nullSpace);
  }

  // Every solution is this one plus some null vectors, so try them all.
  optimalMoves() {
    if (!this.presses) return null;
    let solutions = [this.presses];
    for (const vector of this.nullSpace) {
      solutions = solutions.concat(solutions.map((presses) => toggled(presses, vector)));
    }
    return solutions
      .map((presses) => presses.flatMap((on, move) => (on ? [move] : [])))
      .reduce((best, moves) => (moves.length < best.length ? moves : best));
  }
}
