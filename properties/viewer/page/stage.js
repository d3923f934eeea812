// A stage draws the network of one film at one time.
"use strict";

// scene has the film, the time, the node that acted, the selected node, the nodes to mark as
// different, the messages and the domains.
function drawStage(section, scene) {
  const canvas = section.querySelector("canvas"), c = sharpen(canvas, camera.width, camera.height);
  const r = camera.radius(), chip = Math.min(Math.max(r * .75, 2.5), 13), { film, time } = scene;
  const views = trace.names.map((_, v) => viewAt(film, v, time));
  const nodes = views.map((_, v) => v).filter(v => camera.at(v) && camera.sees(camera.at(v), 150));

  drawDomains(c, scene.domains, r);
  for (const [v, colour] of [[scene.marked.length ? NEVER : scene.actor, ACTOR], [scene.selected, "#c5d0e0"]]) {
    if (camera.at(v)) circle(c, ...camera.at(v), Math.max(r * 1.3 + 5, 11), colour + "cc");
  }
  for (const v of scene.marked) if (camera.at(v)) drawDifference(c, ...camera.at(v), r * 1.25 + 2);
  for (const v of nodes.filter(v => views[v].absent && wasThere(film, v, time))) {
    drawNode(c, ...camera.at(v), r, [], shortNames && r >= 7 ? trace.names[v] : "", true);
  }
  const carried = drawLinks(c, scene, r, chip);
  const present = nodes.filter(v => !views[v].absent);
  for (const v of present) drawNode(c, ...camera.at(v), r, views[v].signs ?? [], r < 7 ? "" : inscription(v, views[v]));
  if (!shortNames && r >= 6) drawNames(c, [scene.selected, scene.actor, ...nodes].filter(v => views[v] && !views[v].absent), r);
  for (const v of nodes) {
    let [x, y] = camera.at(v);
    x += trace.tree ? r * 1.3 + 1 : r * .8;
    y -= trace.tree ? 0 : r + chip / 2;
    for (const sign of (views[v].signs ?? []).filter(s => !onNode(s) && (shortNames || s.glyph !== "caption" || trace.tree))) {
      const w = chipWidth(sign, chip);
      if (trace.tree && camera.zoom === 1 && x + w + chip / 2 > camera.width) [x, y] = [camera.at(v)[0] + r * 1.3 + 1, y + 2.2 * chip]; // a second line
      drawChip(c, x + w / 2 + 1, y, chip, sign);
      x += w + chip / 3;
    }
  }
  for (const [point, sign] of carried) drawChip(c, ...point, chip * .9, sign);
  drawMessages(c, scene.messages, chip * .9);
  if (r < 5 && camera.at(scene.actor)) circle(c, ...camera.at(scene.actor), 12, null, INK, 2);
  tellWhiteboard(section.querySelector(".whiteboard"), scene.selected === NEVER ? scene.actor : scene.selected, views, scene);
}

// drawLinks returns the signs that stand on links, for drawing on top. A tangled graph has only the
// links of the nodes in focus, over a faint picture of its branches.
function drawLinks(c, { film, time, actor, selected }, r, chip) {
  const clear = (u, v) => !camera.tangled || u === actor || v === actor || u === selected || v === selected;
  const edges = trace.edges.filter(e => clear(e.a, e.b)), carried = [];
  for (const way of edges.map(e => camera.way(e.a, e.b)).filter(Boolean)) {
    c.beginPath();
    follow(c, way, 0, 1);
    paint(c, null, camera.tangled ? GREY : PALE, Math.min(r / 6 + .3, 1.5));
  }
  for (const v of trace.names.keys()) {
    for (const [peer, sign] of linksAt(film, v, time)) {
      const way = (clear(v, peer) || sign.glyph === "branch" || !alongLink(sign)) && camera.way(v, peer);
      c.globalAlpha = clear(v, peer) ? 1 : .15;
      if (way && alongLink(sign)) drawLink(c, way, r, sign);
      else if (way) carried.push([way(Math.min((r + 3 * chip) / way.span, .36)), sign]);
    }
  }
  c.globalAlpha = 1;
  if (r >= 11 && !camera.tangled) drawWeights(c, edges);
  return carried;
}

// Short names go inside their nodes. Long ones go beneath, and in a graph a caption takes their place.
const shortNames = trace.names.every(name => name.length <= 4);

function inscription(v, { signs = [] }) {
  return shortNames ? trace.names[v] : !trace.tree && signs.find(s => s.glyph === "caption")?.text;
}

// drawNames leaves out a name that would cover an earlier one.
function drawNames(c, nodes, r) {
  const size = Math.min(r + 2, 14), taken = [];
  for (const v of nodes.filter(v => camera.at(v))) {
    const [x, y] = camera.at(v), name = clip(trace.names[v], 18), half = name.length * size * .27;
    if (taken.some(t => Math.abs(t.x - x) < t.half + half && Math.abs(t.y - y) < size)) continue;
    taken.push({ x, y, half });
    write(c, name, x, y + r + size * .75, size, INK, { weight: "normal", halo: true });
  }
}

// A domain is a band over its nodes, tied to its host. Higher levels are wider, and lie underneath.
function drawDomains(c, domains, r) {
  c.lineCap = "round";
  for (const d of [...domains].sort((a, b) => b.level - a.level)) {
    const nodes = d.nodes ?? [], colour = DOMAINS[d.level % DOMAINS.length];
    const band = (path, width) => {
      c.beginPath();
      for (const way of path.slice(1).map((v, i) => camera.way(path[i], v)).filter(Boolean)) {
        c.moveTo(...way(0));
        follow(c, way, 0, 1);
      }
      paint(c, null, colour, width);
      if (camera.at(path[0])) circle(c, ...camera.at(path[0]), width / 2, colour);
    };
    band(nodes, r * (2.6 + .35 * d.level) + 3);
    if (nodes.length) band([nodes.at(-1), d.host], r * .7);
  }
  c.lineCap = "butt";
}

function drawWeights(c, edges) {
  if (trace.edges.every(e => e.weight === trace.edges[0].weight)) return;
  for (const e of edges) {
    const way = camera.way(e.a, e.b);
    if (!way || way.span < 70 || !camera.sees(way(.5), 0)) continue;
    const text = String(+e.weight.toPrecision(6));
    circle(c, ...way(.5), 9, "white");
    write(c, text, ...way(.5), 13, "#566171", { weight: "normal", halo: true });
  }
}

// Messages travel on their own side of a link, behind a point that shows the way. The oldest is in front.
function drawMessages(c, messages, size) {
  for (const queue of Map.groupBy(messages, m => `${m.from} ${m.to}`).values()) {
    const way = camera.way(queue[0].from, queue[0].to);
    if (!way || !camera.sees(way(.5), 50)) continue;
    if (queue[0].from === queue[0].to) { // notes to itself wait on a node's left
      const [x, y] = way(0);
      queue.slice(0, 4).forEach((m, i) => drawChip(c, x - camera.radius() * 1.3 - size * (1 + 1.6 * i), y, size * .75, trace.signs[m.sign]));
      continue;
    }
    const [ax, ay] = way(.5), [bx, by] = way(.5 + 1 / way.span), dx = (bx - ax) * size, dy = (by - ay) * size;
    [...queue.entries()].reverse().forEach(([i, m]) => {
      const sign = trace.signs[m.sign], [wx, wy] = way(.5 + ((queue.length - 1) / 2 - i) * Math.min(1.6 * size / way.span, .6 / queue.length));
      const x = wx + dy * 1.4, y = wy - dx * 1.4;
      c.beginPath();
      c.moveTo(x + dx * 1.8, y + dy * 1.8); c.lineTo(x + dy * .9, y - dx * .9); c.lineTo(x - dy * .9, y + dx * .9);
      paint(c, sign.glyph === "stop" ? RED : colourOf(sign.colour));
      drawChip(c, x, y, sign.text || sign.glyph !== "dot" ? size : size * .75, sign);
    });
  }
}

function tellWhiteboard(line, v, views, { film, time, domains }) {
  if (!views[v]) return line.replaceChildren("Click a node, or press ], to read its whiteboard.");
  const facts = [...views[v].facts ?? []];
  if (views[v].absent) facts.unshift(wasThere(film, v, time) ? "removed" : "does not exist");
  for (const d of domains) {
    if (d.nodes?.includes(v)) facts.push(`in the level-${d.level} domain of ${trace.names[d.host]}`);
    if (d.host === v && d.deleted) facts.push(`its level-${d.level} domain counts ${d.deleted} deleted`);
  }
  const otherwise = trace.described ? "nothing" : "this protocol does not describe its nodes";
  line.replaceChildren(element("b", "", `Node ${trace.names[v]}: `), facts.join("; ") || otherwise);
}

// steer lets the pointer zoom, drag, and select a node.
function steer(canvas, select, redraw) {
  let dragged = 0;
  canvas.onwheel = e => { e.preventDefault(); camera.magnify(e.deltaY < 0 ? 1.25 : .8, [e.offsetX, e.offsetY]); redraw(); };
  canvas.onpointerdown = e => { dragged = 0; canvas.setPointerCapture(e.pointerId); };
  canvas.onpointermove = e => {
    if (!e.buttons) return;
    dragged += Math.hypot(e.movementX, e.movementY);
    camera.pan(e.movementX, e.movementY);
    redraw();
  };
  canvas.onclick = e => {
    if (dragged > 4) return;
    const away = trace.names.map((_, v) => camera.at(v)).map(p => p ? Math.hypot(p[0] - e.offsetX, p[1] - e.offsetY) : Infinity);
    const least = Math.min(...away);
    select(least < camera.radius() + 8 ? away.indexOf(least) : NEVER);
  };
}
