// A state, drawn from its text. The text of a flip board is its rows of 0 and 1, joined.

const SMALL_DRAWING = { lines: 4, letters: 11 };

function extentOf(state) {
  const lines = state.text.split("\n");
  return { lines: lines.length, letters: Math.max(1, ...lines.map((line) => line.length)) };
}

// Such a drawing could not be read in a list or a tree. There it has only its number.
function isLargeDrawing(state) {
  const { lines, letters } = extentOf(state);
  return !state.goalTiles && lines > 1 && (lines > SMALL_DRAWING.lines || letters > SMALL_DRAWING.letters);
}

function pictureOf(state) {
  if (state.grid) return gridPicture(state);
  if (state.goalTiles) return tilesPicture(state);
  const text = isLargeDrawing(state) ? `#${state.number}` : state.text;
  const { lines, letters } = extentOf({ text });
  const isWhole = /^#?[\d,.-]{1,7}$/.test(text); // A number in two halves would read as two.
  const look = { class: classes("picture", lines > 1 ? "lines" : "line", isWhole && "whole"), style: `--letters: ${letters}; --lines: ${lines}` };
  return html("span", { ...look, "data-state": state.text, title: state.text }, text);
}

// The current state and the next in full, if they are too large to be drawn anywhere else.
function largeDrawings(run, step) {
  const figure = (node, role) =>
    node &&
    isLargeDrawing(node.state) &&
    html("figure", {}, html("figcaption", {}, `#${node.state.number}, ${role}`), html("pre", { class: role }, node.state.text));
  return [figure(step.node, "current"), figure(run.nextNode(step), "next")];
}

function gridPicture({ text, grid }) {
  const square = (at) => `M${(at % grid) + 0.06} ${Math.floor(at / grid) + 0.06}h.88v.88h-.88z`;
  const squares = (token) => Array.from(text, (own, at) => (own === token ? square(at) : "")).join("");
  return svg(
    "svg",
    { class: "picture grid", viewBox: `0 0 ${grid} ${grid}`, role: "img", "aria-label": text, "data-state": text },
    svg("path", { class: "white", d: squares("0") }),
    svg("path", { class: "black", d: squares("1") }),
  );
}

// A sliding puzzle's text is its numbers in rows, with _ for the blank.
function tilesPicture({ text, goalTiles }) {
  const side = Math.sqrt(goalTiles.length);
  const tile = (number, at) =>
    svg(
      "g",
      { class: classes("tile", Number(number) === goalTiles[at] && "home"), transform: `translate(${(at % side) * 20} ${Math.floor(at / side) * 20})` },
      svg("rect", { x: 0.6, y: 0.6, width: 18.8, height: 18.8, rx: 2.5 }),
      svg("text", { x: 10, y: 15 }, number),
    );
  const tiles = text.match(/\S+/g).flatMap((number, at) => (number === "_" ? [] : [tile(number, at)]));
  const look = { class: "picture tiles", style: `--side: ${side}`, viewBox: `0 0 ${side * 20} ${side * 20}` };
  return svg("svg", { ...look, role: "img", "aria-label": text, "data-state": text }, ...tiles);
}
