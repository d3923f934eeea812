// The serial order, and the ties from each answer in the diagram to its place in that order.
"use strict";

function turnRow(k) {
  const turn = trace.turns[k];
  if (k === 0) return element("li", "", element("p", "", "the start"));
  const MOST = 8, row = element("li", turn.distributed && "differs", element("h3", "", `${k}. ${turn.name}`));
  const tell = lines => (lines.length > MOST ? [...lines.slice(0, MOST - 2), "…", lines.at(-1)] : lines).map(line => element("p", "", line));
  row.style.setProperty("--colour", colourOf(turn.colour));
  if (turn.distributed) {
    row.append(element("p", "broken", "Sequentially, in this order:"), ...tell(turn.serial),
      element("p", "broken", `Distributed (step ${turn.step}):`), ...tell(turn.distributed));
  } else {
    row.append(...tell(turn.serial));
  }
  row.append(...brokenAt("turn", k));
  return row;
}

function drawTies(svg, steps, turns) {
  const { top, width } = svg.getBoundingClientRect(), ties = [];
  for (const [k, row] of turns.rows) {
    const answer = k > 0 && steps.rows.get(trace.turns[k].step);
    if (!answer) continue;
    const [from, to] = [answer, row].map(e => e.getBoundingClientRect()).map(box => box.top - top + Math.min(box.height / 2, 14));
    ties.push(shape("path", { d: `M0 ${from} C${width * .6} ${from} ${width * .4} ${to} ${width} ${to}`, stroke: colourOf(trace.turns[k].colour) }));
  }
  svg.replaceChildren(...ties);
}
