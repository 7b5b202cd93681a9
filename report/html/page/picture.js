// A state, drawn from its text. The text of a grid is its rows of 0 and 1, joined.

function pictureOf(state) {
  if (state.grid) return gridPicture(state);
  const lines = state.text.split("\n");
  const longest = Math.max(1, ...lines.map((line) => line.length));
  const shape = lines.length > 1 ? "lines" : "line";
  const style = `--letters: ${longest}; --lines: ${lines.length}`;
  return html("span", { class: `picture ${shape}`, "data-state": state.text, title: state.text, style }, state.text);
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
