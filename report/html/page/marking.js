// The lines of someone's own file around the current one, with each finding on its line.
// report/html/marked_runs.py makes `run.marking`. A line is [number, step, quote, remarks].

const LINES_AROUND = 3;

// In a solution file, the quote of a line with a board is its label.
const hasLabels = (run) => run.algorithm === "solution";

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
  const { lines } = run.marking;
  const at = lines.indexOf(lineOf(run, step.number));
  const first = Math.max(0, Math.min(at - LINES_AROUND, lines.length - 2 * LINES_AROUND - 1));
  const columns = columnsOf(run);
  const headings = ["line", "board", ...(hasLabels(run) ? ["label"] : []), ...columns.map(([text]) => text), "h*"];
  const heading = (text) => html("th", { scope: "col", class: "number" }, text);
  const rows = lines.slice(first, first + 2 * LINES_AROUND + 1).map((line) => lineRows(run, step, line, headings.length));
  return [
    html("h4", {}, "The file", nextFindingButton(run, step, goTo)),
    html("table", { class: "file" }, html("thead", {}, html("tr", {}, headings.map(heading))), rows),
  ];
}

function lineRows(run, current, [line, number, quote, remarks], width) {
  const node = number && run.stepAt(number).node;
  const cell = (content, name) => html("td", { class: classes("number", name) }, content);
  const cells = node
    ? [
        cell(pictureOf(node.state)),
        hasLabels(run) && cell(quote),
        columnsOf(run).map(([, field]) => cell(numberOf(node, field), field)),
        cell(distanceText(node.state)),
      ]
    : html("td", { colspan: width - 1 }, html("code", {}, quote || "(no board)"));
  const finding = ([code, severity, message]) => html("p", { class: `finding ${severity}` }, html("b", {}, code), `: ${message}`);
  const remark = (one) => html("tr", {}, html("td", { colspan: width }, finding(one)));
  return html(
    "tbody",
    { class: classes(number === current.number && "current"), "data-line": line },
    html("tr", {}, html("th", { scope: "row", class: "number" }, grouped(line)), cells),
    remarks.map(remark),
  );
}

// The steps that have a finding in view. A line without a board is shown with the step before it.
function faultySteps({ lines }) {
  let latest = 1;
  return lines.flatMap(([, step, , remarks]) => {
    latest = step ?? latest;
    return remarks.some(([code]) => code !== "follows") ? [latest] : [];
  });
}

// After a file's last finding, it goes on to the next file that has one, and at last round again.
function nextFindingButton(run, current, goTo) {
  if (!findingLinks().length) return null;
  const button = html("button", { class: "next-finding" }, "Next finding");
  button.addEventListener("click", async () => {
    const lists = button.closest(".lists");
    const later = faultySteps(run.marking).find((step) => step > current.number);
    if (later) goTo(later);
    else await follow(nextFaultyFile(run)).then(remember);
    (later ? lists : section).querySelector(".next-finding").focus({ preventScroll: true });
  });
  return button;
}

function findingLinks() {
  return [...document.querySelectorAll("#findings a")];
}

// The address of the first finding in the next file.
function nextFaultyFile(run) {
  const own = { puzzle: Number(picker.value), run: run.problem.runs.findIndex((one) => one.name === run.name) };
  const byFile = (a, b) => a.puzzle - b.puzzle || a.run - b.run;
  const addresses = findingLinks().map((link) => readAddress(link.hash));
  addresses.sort((a, b) => byFile(a, b) || a.step - b.step);
  return addresses.find((address) => byFile(address, own) > 0) ?? addresses[0];
}
