// The space-time diagram: a lane for each node, a row for each delivery, and time running down.
"use strict";

const spacetime = document.getElementById("spacetime");
const overview = () => spacetime.classList.contains("overview");

// storyOf tells a step: first what was delivered, then what came of it.
function storyOf(step) {
  const m = messageOf(step), name = v => clip(trace.names[v], 24);
  const delivery = !m ? "the start" : `${m.from === ENVIRONMENT ? "at" : name(m.from) + " →"} ${name(m.to)}: ${trace.texts[m.text]}`;
  return [delivery, ...(trace.steps[step].lines ?? []).map(line => trace.texts[line])];
}

// gather joins lines that open alike, so that a request is named once.
function gather(lines) {
  const out = [];
  for (const line of lines) {
    const opening = line.slice(0, line.indexOf(": ") + 2);
    if (line.includes(": ") && out.at(-1)?.startsWith(opening)) out.push(`${out.pop()}; ${line.slice(opening.length)}`);
    else out.push(line);
  }
  return out;
}

function stepRow(step) {
  if (overview()) return element("li");
  const MOST = 5, [delivery, ...lines] = storyOf(step);
  if (lines.length > MOST) lines.splice(MOST - 2, lines.length - MOST + 1, `… ${lines.length - MOST + 1} more: press ?`);
  return element("li", "", element("span", "time", step), element("p", "", delivery),
    ...gather(lines).map(line => element("p", "told", line)), ...brokenAt("step", step));
}

// A small network has all its lanes. A large one has those of the nodes that act in the rows on show.
const ALL_LANES = 12;
const byPlace = (u, v) => trace.tree ? trace.places[u][1] - trace.places[v][1] || u - v : u - v;
const receivers = steps => [...new Set(steps.map(messageOf).filter(Boolean).map(m => m.to))];
const everyNode = [...new Set([...[...trace.names.keys()].filter(v => !trace.tree || trace.places[v][1] >= 0), ...receivers([...trace.steps.keys()])])];
const longestName = Math.min(Math.max(...trace.names.map(name => name.length)), 11), HEAD = Math.max(12 + 7 * longestName, 26);

function drawSpacetime(rows, now) {
  const frame = spacetime.querySelector(".frame"), few = everyNode.length <= ALL_LANES;
  const width = overview() ? frame.clientWidth : Math.min(few ? 30 + 62 * everyNode.length : Infinity, frame.clientWidth * .4);
  const pitch = Math.min(Math.max(Math.floor((frame.clientHeight - HEAD - 2) / (lastStep + 1)), 8), 26);
  frame.style.cssText = `--lanes: ${width}px; --head: ${HEAD}px; --row: ${pitch}px`;
  rows.draw(now);

  const steps = [...rows.rows.keys()], first = steps[0], last = steps.at(-1), bottom = frame.clientHeight;
  const lanes = (few ? everyNode : receivers(steps)).sort(byPlace), gap = (width - 24) / lanes.length;
  const x = new Map(lanes.map((v, i) => [v, 22 + gap * (i + .5)]));
  const y = new Map(steps.map(s => [s, HEAD + rows.rows.get(s).offsetTop + (overview() ? pitch / 2 : 13)]));
  const parts = [];
  const line = (x1, y1, x2, y2, stroke, more) => parts.push(shape("line", { x1, y1, x2, y2, stroke, ...more }));

  for (const v of lanes) {
    const at = x.get(v), name = clip(trace.names[v], longestName);
    if (gap >= 8 * longestName) parts.push(shape("text", { x: at, y: HEAD - 8, "text-anchor": "middle" }, name));
    else if (gap >= 9) parts.push(shape("text", { transform: `translate(${at + 4} ${HEAD - 5}) rotate(-90) scale(${Math.min(gap / 13, 1)})` }, name));
    // A lane is thick while its node is locked, and dashed while there is no such node.
    const changes = [first, ...steps.filter(s => s > first && messageOf(s).to === v)];
    changes.forEach((s, i) => {
      const view = viewAt(trace.execution, v, s), lock = view.signs?.find(sign => sign.glyph === "ring");
      const from = i || messageOf(s)?.to === v ? y.get(s) : HEAD, to = y.get(changes[i + 1]) ?? bottom;
      line(at, i ? from : HEAD, at, to, PALE, view.absent ? { "stroke-dasharray": "2 5" } : { "stroke-width": 2 });
      if (lock) line(at, from, at, to, colourOf(lock.colour), { "stroke-width": Math.min(gap * .6, 9), opacity: .3 });
    });
  }

  // A message whose other end is not on show is a stub.
  const stub = Math.min(gap * .7, 20), dot = overview() && pitch < 12 ? 2.5 : 4;
  for (const m of trace.messages) {
    const arrives = y.has(m.delivered), leaves = y.has(m.sent) && m.from !== ENVIRONMENT && x.has(m.from);
    if (!arrives && !(leaves && few)) continue;
    const sign = trace.signs[m.sign], colour = sign.glyph === "stop" ? RED : sign.colour ? colourOf(sign.colour) : "#566171";
    const style = { "stroke-width": sign.glyph === "box" ? 3 : 1.6, opacity: (arrives ? m.delivered : m.sent) > now ? .35 : 1 };
    if (!arrives) {
      line(x.get(m.from), y.get(m.sent), (x.get(m.from) + x.get(m.to)) / 2, bottom, colour, { ...style, "stroke-dasharray": "5 3" });
      continue;
    }
    const x2 = x.get(m.to), y2 = y.get(m.delivered);
    const [x1, y1] = leaves ? [x.get(m.from), y.get(m.sent)] : m.from === ENVIRONMENT ? [x2 - stub - 6, y2] :
      few ? [(x.get(m.from) + x2) / 2, HEAD] : [x2 + (byPlace(m.from, m.to) < 0 ? -12 : 12), y2 - 12];
    line(x1, y1, x2, y2, colour, leaves || m.from === ENVIRONMENT ? style : { ...style, "stroke-dasharray": "5 3" });
    const angle = Math.atan2(y2 - y1, x2 - x1) * 180 / Math.PI;
    parts.push(shape("path", { d: `M${-dot} 0 l${-2 * dot} ${-dot} v${2 * dot}z`, fill: colour, opacity: style.opacity, transform: `translate(${x2} ${y2}) rotate(${angle})` }),
      shape("circle", { cx: x2, cy: y2, r: dot, fill: colour, opacity: style.opacity }));
  }
  spacetime.querySelector("svg").replaceChildren(...parts);
  spacetime.querySelector("small").textContent = `steps ${first} to ${last}${few ? "" : ", active nodes only"}`;
}
