// The rules, and the drawing of a board. A board or a set of presses is an array of 0 and 1.

function rowName(row) {
  return String.fromCharCode(65 + row);
}

function labelOf(move, size) {
  return rowName(Math.floor(move / size)) + ((move % size) + 1);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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

  static startOf(puzzle, nullSpace) {
    const tokens = Array.from(puzzle.tokens, Number);
    const presses = puzzle.presses && toggled(tokens.map(() => 0), puzzle.presses);
    return new Position(puzzle.size, tokens, presses, nullSpace);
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

// Fills a container with coordinates and tokens, and returns the tokens.
function buildBoard(container, size, tag) {
  const coordinate = (text) => {
    const span = document.createElement("span");
    span.textContent = text;
    span.ariaHidden = "true";
    return span;
  };
  const tokens = [];
  container.style.setProperty("--size", size);
  container.replaceChildren(coordinate(""));
  for (let column = 1; column <= size; column++) container.append(coordinate(column));
  for (let move = 0; move < size * size; move++) {
    if (move % size === 0) container.append(coordinate(rowName(move / size)));
    tokens.push(container.appendChild(document.createElement(tag)));
  }
  return tokens;
}

function paintBoard(elements, position, markedMove) {
  elements.forEach((element, move) => {
    element.className = "token";
    element.classList.toggle("black", position.tokens[move] === 1);
    element.classList.toggle("marked", move === markedMove);
  });
}
