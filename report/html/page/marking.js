// The lines of someone's own file around the current one, with each finding on its line.
// report/marked_runs.py makes `run.marking`. A line is [number, step, quote, codes].

const LINES_AROUND = 3;

function lineOf(run, number) {
  return run.marking.lines.find(([, step]) => step === number);
}

function aboutLine(run, { number, node }) {
  const place = `Line ${grouped(lineOf(run, number)[0])} of ${run.marking.file}`;
  if (node.state.text === run.problem.game.tokens && !node.parent) return `${place} is the puzzle's board.`;
  if (!node.parent) return `${place} is not ${number === 1 ? "the puzzle's board" : "one touch from any earlier board"}.`;
  const earlier = lineOf(run, node.parent.searched_at);
  const from = earlier ? `line ${grouped(earlier[0])}` : "an earlier line";
  return node.move === "?" ? `${place} is not one touch from ${from}.` : `${place} is one touch, ${node.move}, from ${from}.`;
}

function linesView(run, step, goTo) {
  const { lines, labels } = run.marking;
  const at = lines.indexOf(lineOf(run, step.number));
  const first = Math.max(0, Math.min(at - LINES_AROUND, lines.length - 2 * LINES_AROUND - 1));
  const columns = columnsOf(run);
  const headings = ["line", "board", ...(labels ? ["label"] : []), ...columns.map(([text]) => text), "h*"];
  const heading = (text) => html("th", { scope: "col", class: "number" }, text);
  const rows = lines.slice(first, first + 2 * LINES_AROUND + 1).map((line) => lineRows(run, step, line, headings.length));
  return [
    html("h4", {}, "The file", nextFindingButton(run, step, goTo)),
    html("table", { class: "file" }, html("thead", {}, html("tr", {}, headings.map(heading))), rows),
  ];
}

function lineRows(run, current, [line, number, quote, codes], width) {
  const { labels } = run.marking;
  const node = number && run.stepAt(number).node;
  const cell = (content, name) => html("td", { class: classes("number", name) }, content);
  const cells = node
    ? [
        cell(pictureOf(node.state)),
        labels && cell(labels[line]),
        columnsOf(run).map(([, field]) => cell(numberOf(node, field), field)),
        cell(distanceText(node.state)),
      ]
    : html("td", { colspan: width - 1 }, html("code", {}, quote ?? "(no board)"));
  const remark = (code) => html("tr", {}, html("td", { colspan: width }, findingOn(run, line, code)));
  return html(
    "tbody",
    { class: classes(number === current.number && "current"), "data-line": line },
    html("tr", {}, html("th", { scope: "row", class: "number" }, grouped(line)), cells),
    codes.map(remark),
  );
}

// A finding's message is about the first line that has it.
function findingOn(run, line, code) {
  const { severity, line: first, message } = run.marking.findings[code];
  const words = first === line || !first ? `: ${message}` : `, as on line ${grouped(first)}`;
  return html("p", { class: `finding ${severity}` }, html("b", {}, code), words);
}

// The steps that have a finding in view. A line without a board is shown with the step before it.
function faultySteps({ lines }) {
  let latest = 1;
  return lines.flatMap(([, step, , codes]) => {
    latest = step ?? latest;
    return codes.length ? [latest] : [];
  });
}

// After the last line with a finding, it goes round to the first.
function nextFindingButton(run, current, goTo) {
  const faulty = faultySteps(run.marking);
  if (!faulty.length) return null;
  const button = html("button", { class: "next-finding" }, "Next finding");
  button.addEventListener("click", () => {
    const lists = button.closest(".lists");
    goTo(faulty.find((step) => step > current.number) ?? faulty[0]);
    lists.querySelector(".next-finding").focus();
  });
  return button;
}
