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

// An answer that is scrolled out of sight is tied, with dashes, to the edge that it lies beyond.
function drawTies(svg, steps, turns) {
  const { top, width } = svg.getBoundingClientRect(), list = steps.list.getBoundingClientRect(), ties = [];
  const heightOf = row => (box => box.top + Math.min(box.height / 2, 14))(row.getBoundingClientRect());
  for (const [k, row] of turns.rows) {
    const { step, colour } = trace.turns[k], answer = steps.rows.get(step);
    if (step <= 0) continue; // the start, or never answered
    const from = (answer ? heightOf(answer) : step < steps.first ? list.top : list.bottom) - top, to = heightOf(row) - top;
    const d = `M0 ${from} C${width * .6} ${from} ${width * .4} ${to} ${width} ${to}`;
    ties.push(shape("path", { d, stroke: colourOf(colour), "stroke-dasharray": answer ? "none" : "2 4" }));
  }
  svg.replaceChildren(...ties);
}
