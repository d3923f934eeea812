// Where each node is on a stage. The stages have one size, and zoom together.
"use strict";

const camera = {
  zoom: 1, x: 0, y: 0, // the point of the fitted picture that is in the middle

  // fit lays the nodes out in a frame: points, the gap between neighbours, and each node's strip.
  fit(width, height) {
    if (width === this.width && height === this.height) return;
    const layout = trace.tree ? foldTree(width, height) : fitGraph(width, height);
    Object.assign(this, layout, { width, height });
    this.reset();
  },

  reset() { Object.assign(this, { zoom: 1, x: this.width / 2, y: this.height / 2 }); },

  radius() { return Math.max(Math.min(this.gap * this.zoom * .32, 23), 1.5); },

  // A bushy tree's levels are far enough apart long before its leaves are.
  zoomY() { return Math.min(this.zoom, this.mostZoomY); },

  at(v) {
    const p = this.points[v];
    return p && [(p[0] - this.x) * this.zoom + this.width / 2, (p[1] - this.y) * this.zoomY() + this.height / 2];
  },

  sees([x, y], margin) { return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin; },

  // magnify keeps the point under (x, y) where it is.
  magnify(factor, [x, y]) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), Math.max(120 / this.gap, 1));
    this.pan(x - this.width / 2, y - this.height / 2);
    if (this.zoom === 1) this.reset();
  },

  pan(dx, dy) {
    this.x -= dx / this.zoom;
    this.y -= dy / this.zoomY();
  },

  reveal(v) {
    if (this.zoom > 1 && this.at(v) && !this.sees(this.at(v), -30)) [this.x, this.y] = this.points[v];
  },

  // way runs from u to v, and is null out of sight. In a tree, one that would graze a row goes round it.
  way(u, v) {
    const a = this.at(u), b = this.at(v);
    const beyond = (axis, size) => Math.max(a[axis], b[axis]) < -80 || Math.min(a[axis], b[axis]) > size + 80;
    if (!a || !b || beyond(0, this.width) || beyond(1, this.height)) return null;
    const across = Math.abs(b[0] - a[0]), down = Math.abs(b[1] - a[1]), strips = this.strips;
    if (!strips || across <= 6 * down) return polyline([a, b]);
    const turn = down < 1 ? this.radius() * 2 * (Math.min(strips[u], strips[v]) % 2 ? -1 : 1) : 0, y = (a[1] + b[1]) / 2 + turn;
    return polyline([a, [a[0], y], [b[0], y], b]);
  },
};

// A way is a function from [0, 1] to a point. It has a length, its span, and may have corners.
function polyline(points) {
  const lengths = [0];
  points.slice(1).forEach((p, i) => lengths.push(lengths[i] + (Math.hypot(p[0] - points[i][0], p[1] - points[i][1]) || 1e-6)));
  const span = lengths.at(-1), stops = lengths.map(length => length / span);
  const way = t => {
    const i = Math.max(stops.slice(0, -1).findLastIndex(stop => stop <= t), 0), share = (t - stops[i]) / (stops[i + 1] - stops[i]);
    return points[i].map((start, axis) => start + (points[i + 1][axis] - start) * share);
  };
  return Object.assign(way, { span, corners: stops.slice(1, -1) });
}

// foldTree puts the root at the top. A tree too deep for the frame runs down and up in strips.
function foldTree(width, height) {
  const ASPECT = 1.75, LARGEST = 105, columns = [];
  for (const [column, depth] of trace.places) if (depth >= 0) columns[depth] = Math.max(columns[depth] ?? 0, column + 1);
  let best = { gap: 0 };
  for (let count = 1; count <= Math.min(columns.length, 80); count++) {
    const rows = Math.ceil(columns.length / count), starts = [0];
    for (let top = 0; top < columns.length; top += rows) starts.push(starts.at(-1) + Math.max(...columns.slice(top, top + rows)));
    const dx = (width - 70) / starts.at(-1), dy = Math.min((height - 14) / (rows + (count > 1 ? 1 : 0)), LARGEST);
    const gap = Math.min(dx / ASPECT, dy);
    if (gap > best.gap * 1.15 && !(best.gap >= 25)) best = { gap, rows, starts, dx: Math.min(dx, 1.5 * LARGEST), dy };
  }
  const { gap, rows, starts, dx, dy } = best, strips = trace.places.map(([, depth]) => Math.floor(depth / rows));
  const left = (width - (starts.at(-1) - 1) * dx) / 2 - Math.min(dx / 4, 45) - 10, top = (height - (rows - 1) * dy) / 2;
  const points = trace.places.map(([column, depth], v) => depth < 0 ? null :
    [left + (starts[strips[v]] + column) * dx, top + (strips[v] % 2 ? rows - 1 - depth % rows : depth % rows) * dy]);
  return { points, strips, gap: Math.min(dx / 1.3, dy, gap * 1.3), mostZoomY: Math.max(LARGEST / dy, 1) };
}

// fitGraph turns the graph's long axis along the frame's, and stretches it to fill the frame. It is
// tangled if its edges would black that out.
function fitGraph(width, height) {
  const mean = f => trace.places.reduce((sum, p) => sum + f(p), 0) / trace.places.length;
  const mx = mean(p => p[0]), my = mean(p => p[1]);
  const angle = Math.atan2(2 * mean(p => (p[0] - mx) * (p[1] - my)), mean(p => (p[0] - mx) ** 2 - (p[1] - my) ** 2)) / 2;
  const turned = trace.places.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
  const [xs, ys] = [0, 1].map(axis => {
    const values = turned.map(p => p[width >= height ? axis : 1 - axis]), low = Math.min(...values), high = Math.max(...values);
    const room = axis ? height - 90 : width - 130, scale = Math.min(room / (high - low || 1), 260);
    return { scale, at: v => (axis ? height : width - 20) / 2 + (values[v] - (low + high) / 2) * scale };
  });
  const gap = Math.min(Math.sqrt(xs.scale * ys.scale) * .65, Math.sqrt(width * height / turned.length) * .4, 70);
  const points = turned.map((_, v) => [xs.at(v), ys.at(v)]);
  const ink = trace.edges.reduce((sum, { a, b }) => sum + Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]), 0);
  return { points, gap, mostZoomY: Infinity, tangled: ink > width * height / 6 };
}
