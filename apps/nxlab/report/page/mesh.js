// A mesh, a torus or a ring. Two channels join neighbours, and each keeps to the right of its way.

const COMPASS = [[1, 0], [-1, 0], [0, 1], [0, -1]]; // of a router's ways, as in topology.h
const LONGEST_STRAIGHT_LINE = 128;
const KEEPING_RIGHT = "Traffic keeps to the right: ";

// A ring, or a single row or column that is too long to draw straight.
const isRound = () => run.routers > 2 && (run.topology === "ring" ||
    (run.routers > LONGEST_STRAIGHT_LINE && [1, run.routers].includes(run.columns)));

function lane([x0, y0], [x1, y1], aside) {
    const scale = aside / Math.hypot(x1 - x0, y1 - y0);
    const dx = (y0 - y1) * scale, dy = (x1 - x0) * scale;
    return {x0: x0 + dx, y0: y0 + dy, x1: x1 + dx, y1: y1 + dy};
}

// `step` is the distance between neighbours. The margin holds the numbers of rows and columns.
function meshFrame(width, mostHeight) {
    const rows = run.routers / run.columns, margin = 36;
    const step = Math.min((width - 2 * margin) / run.columns, (mostHeight - margin) / rows, 110);
    return {rows, step, height: Math.ceil(rows * step + margin)};
}

function drawAsMesh(pen, width, height, shares) {
    const {rows, step} = meshFrame(width, height);
    const left = (width - step * run.columns) / 2, top = (height - step * rows) / 2 + 8;
    const places = Array.from({length: run.routers}, (_, router) => [
        left + step * (router % run.columns + 0.5),
        top + step * (Math.floor(router / run.columns) + 0.5)]);
    const radius = step >= 44 ? clamp(step / 5, 10, 12) : step / 6;
    const aside = clamp(step / 10, 0.8, 4.5);
    drawLines(pen, shares, 1.7 * aside - 1, channel => {
        const [from, to] = ends(channel).map(router => places[router]);
        const way = COMPASS[channel % run.ways];
        const beyond = (place, steps) => place.map((at, axis) => at + steps * step * way[axis]);
        const wraps = Math.hypot(to[0] - from[0], to[1] - from[1]) > 1.5 * step;
        return wraps ? [lane(from, beyond(from, 0.5), aside), lane(beyond(to, -0.5), to, aside)]
                     : [lane(from, to, aside)];
    });
    for (let column = 0; radius < 8 && column < run.columns; column += labelStride(step, 26)) {
        write(pen, column, places[column][0], top - 10, "center");
    }
    for (let row = 0; radius < 8 && row < rows; row += labelStride(step, 16)) {
        write(pen, row * run.columns, left - 4, places[row * run.columns][1], "right");
    }
    drawRouters(pen, places, radius);
    return KEEPING_RIGHT + "the lower line of a pair runs east, and the left one south." +
        (run.topology === "torus" ? " A line that leaves one edge comes in at the other." : "") +
        (radius < 8 ? " The numbers are those of the first row and column of nodes." : "");
}

function drawAsRing(pen, width, height, shares) {
    const size = Math.min(width, height) / 2 - 34, step = 2 * Math.PI * size / run.routers;
    const placeOf = (router, distance) => [Math.sin, angle => -Math.cos(angle)].map((wave, axis) =>
        [width, height][axis] / 2 + distance * wave(2 * Math.PI * router / run.routers));
    const places = Array.from({length: run.routers}, (_, router) => placeOf(router, size));
    const radius = step >= 30 ? 11 : Math.min(step / 5, 3);
    drawLines(pen, shares, 6, channel => [lane(...ends(channel).map(router => places[router]), 5)]);
    const stride = labelStride(step, 56);
    for (let router = 0; radius < 8 && router + 40 / step <= run.routers; router += stride) {
        write(pen, router, ...placeOf(router, size + 23), "center");
    }
    drawRouters(pen, radius >= 1 ? places : [], radius);
    return KEEPING_RIGHT + "the inner lines run clockwise, and the outer ones back." +
        (run.topology === "mesh" ? " The mesh is one line, which is bent to fit." : "");
}
