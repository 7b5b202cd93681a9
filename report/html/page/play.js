// The board that the reader plays.

// Fills a container with coordinates and tokens, and returns the tokens.
function buildBoard(container, size) {
  const coordinate = (text) => html("span", { "aria-hidden": "true" }, text);
  const tokens = [];
  container.style.setProperty("--size", size);
  container.replaceChildren(coordinate(""));
  for (let column = 1; column <= size; column++) container.append(coordinate(String(column)));
  for (let move = 0; move < size * size; move++) {
    if (move % size === 0) container.append(coordinate(rowName(move / size)));
    tokens.push(container.appendChild(html("button")));
  }
  return tokens;
}

// Some browsers give a page that is a file no storage. Then a game lasts as long as the page.
const games = new Map();

function keep(key, moves) {
  games.set(key, moves);
  try {
    sessionStorage.setItem(key, JSON.stringify(moves));
  } catch {}
}

function recalled(key) {
  try {
    return games.get(key) ?? JSON.parse(sessionStorage.getItem(key)) ?? [];
  } catch {
    return [];
  }
}

class Game {
  constructor(section) {
    const find = (id) => section.querySelector(`#${id}`);
    this.board = find("play-board");
    this.status = find("play-status");
    find("hint").addEventListener("click", () => this.show(true));
    find("undo").addEventListener("click", () => this.rewind(Math.max(1, this.history.length - 1)));
    find("reset").addEventListener("click", () => this.rewind(1));
  }

  // The moves are kept for this tab, so that Back or a reload does not wipe a game.
  load(start) {
    this.key = `boardproof ${location.pathname} ${start.tokens.map(Number).join("")}`;
    this.tokens = buildBoard(this.board, start.size);
    this.tokens.forEach((token, move) => {
      token.tabIndex = move === 0 ? 0 : -1;
      token.addEventListener("click", () => this.touch(move));
      token.addEventListener("keydown", (event) => this.moveFocus(event, move));
    });
    this.history = [start];
    this.moves = recalled(this.key);
    for (const move of this.moves) this.history.push(this.history.at(-1).after(move));
    this.show(false);
  }

  touch(move) {
    this.history.push(this.history.at(-1).after(move));
    this.moves.push(move);
    this.show(false);
  }

  rewind(length) {
    this.history.length = length;
    this.moves.length = length - 1;
    this.show(false);
  }

  // The board is one stop for Tab, and the arrow keys move inside it.
  moveFocus(event, move) {
    const { size } = this.history[0];
    const change = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
    if (!change) return;
    event.preventDefault();
    const next = this.tokens[move + change];
    if (!next) return;
    for (const token of this.tokens) token.tabIndex = token === next ? 0 : -1;
    next.focus();
  }

  show(withHint) {
    keep(this.key, this.moves);
    const position = this.history.at(-1);
    const moves = position.optimalMoves();
    const hint = withHint ? moves?.[0] : undefined;
    this.tokens.forEach((token, move) => {
      token.className = classes("token", position.tokens[move] && "black", move === hint && "marked");
      token.ariaLabel = `${labelOf(move, position.size)}, ${position.tokens[move] ? "black" : "white"}`;
    });
    this.status.textContent = this.describe(moves, hint);
  }

  describe(moves, hint) {
    const [start] = this.history;
    const played = counted(this.history.length - 1, "move");
    if (!moves) return `${played} played. This board is unsolvable, so no touch helps.`;
    const optimum = start.optimalMoves().length;
    if (!moves.length) return `Solved in ${played}. The optimum is ${optimum}.`;
    const advice = hint === undefined ? "" : ` Hint: touch ${labelOf(hint, start.size)}.`;
    return `${played} played, and at least ${moves.length} to go.${advice}`;
  }
}
