// The open list and the closed list, once a step is over.

const SHOWN_ENTRIES = 8;

// With `isLong`, all the entries that the page has are shown. `toggle` switches that.
function listsView(run, step, isLong, toggle) {
  const { lists } = step;
  if (!lists) return [];
  const order = run.stack ? "top of the stack first" : "smallest f first";
  const shown = isLong ? Infinity : SHOWN_ENTRIES;
  const button = html("button", { class: "show-more", "aria-expanded": isLong }, isLong ? "Show fewer" : "Show more");
  button.addEventListener("click", toggle);
  const isCut = lists.open.length < lists.open_count || lists.closed.length < lists.closed_count;
  const rest = `The page keeps no more of these lists. ${commandNote(run, "--trace search.json", "writes every entry")}`;
  return [
    html("h4", { class: "open-count" }, `Open: ${grouped(lists.open_count)} waiting`, html("small", {}, order)),
    lists.open_count > 0 && openTable(run, step, shown),
    html("h4", { class: "closed-count" }, `Closed: ${grouped(lists.closed_count)}`, html("small", {}, "oldest first")),
    closedList(lists, shown),
    Math.max(lists.open.length, lists.closed.length) > SHOWN_ENTRIES && button,
    isLong && isCut && html("p", { class: "more" }, rest),
  ];
}

function openTable(run, step, shown) {
  const columns = columnsOf(run);
  const head = step.lists.open.slice(0, shown);
  const more = step.lists.open_count - head.length;
  const heading = (text) => html("th", { scope: "col", class: "number" }, text);
  const headings = [html("th", { scope: "col" }, "node"), columns.map(([text]) => heading(text)), heading("h*"), html("td")];
  return [
    html(
      "table",
      { class: "open" },
      html("thead", {}, html("tr", {}, headings)),
      html("tbody", {}, head.map((node) => openRow(run, step, node, columns))),
    ),
    more > 0 && html("p", { class: "more" }, `and ${grouped(more)} more behind these`),
  ];
}

function openRow(run, step, node, columns) {
  const isNext = node === run.nextNode(step);
  const change = node.parent === step.node && node.change;
  const cell = ([, field]) => html("td", { class: `number ${field}` }, numberOf(node, field));
  return html(
    "tr",
    { class: classes(isNext && "next") },
    html("th", { scope: "row" }, html("span", { class: "entry" }, pictureOf(node.state), isDrawing(node.state) && node.move)),
    columns.map(cell),
    html("td", { class: "number distance" }, breakable(distanceText(node.state))),
    html("td", { class: "tags" }, isNext && tag("next"), change && tag(change)),
  );
}

function tag(word) {
  return html("span", { class: `tag ${word.replace(" ", "-")}` }, word);
}

function closedList({ closed, closed_count: count }, shown) {
  const latest = closed.slice(-shown);
  const earlier = count - latest.length;
  return html(
    "ol",
    { class: "closed" },
    earlier > 0 && html("li", { class: "more" }, `${grouped(earlier)} earlier`),
    latest.map((state) => html("li", {}, pictureOf(state))),
  );
}
