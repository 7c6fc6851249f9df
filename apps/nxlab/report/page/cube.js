// The cube's channels: drawn as a cube while that can be read, and beyond that as a grid.

const MOST_DRAWN_DIMENSIONS = 6;
// Where each dimension leads on the page. No two are parallel, so no channel hides another.
const DIRECTIONS = [[1, 0], [0, 1], [0.46, -0.4], [2.35, 0.28], [-0.28, 2.1], [4.3, -0.75]];
const routers = 1 << run.dimensions;
let channelAt = () => -1;

const ends = channel => {
    const router = Math.floor(channel / run.dimensions);
    return [router, router ^ 1 << channel % run.dimensions];
};

function placeRouters(width, height) {
    const places = Array.from({length: routers}, (_, router) => [0, 1].map(axis => DIRECTIONS.reduce(
        (sum, direction, dimension) => sum + (router >> dimension & 1) * direction[axis], 0)));
    return places.map(place => [width, height].map((room, axis) => {
        const all = places.map(each => each[axis]), least = Math.min(...all);
        const extent = Math.max(...all) - least, scale = Math.min((room - 32) / extent, 260);
        return room / 2 + (place[axis] - least - extent / 2) * scale;
    }));
}

// Each half of a line is the channel that leaves the node at that end.
function drawAsCube(pen, width, height, shares) {
    const places = placeRouters(width, height), radius = run.dimensions > 5 ? 8 : 11;
    const halves = Array.from(shares, (share, channel) => {
        const [[x0, y0], [x, y]] = ends(channel).map(router => places[router]);
        return {channel, share, x0, y0, x1: (x0 + x) / 2, y1: (y0 + y) / 2};
    }).sort((one, other) => one.share - other.share);
    for (const {share, x0, y0, x1, y1} of halves) {
        pen.strokeStyle = share > 0 ? heat(share) : RULE;
        pen.lineWidth = 1 + share * radius / (run.dimensions > 3 ? 5 : 2);
        pen.beginPath();
        pen.moveTo(x0, y0);
        pen.lineTo(x1, y1);
        pen.stroke();
    }
    pen.lineWidth = 1;
    pen.font = `${radius > 8 ? 11 : 9}px system-ui, sans-serif`;
    places.forEach(([x, y], router) => {
        pen.fillStyle = "#fff";
        pen.strokeStyle = router < run.nodes ? FAINT : RULE;
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
        write(pen, router, x, y + 0.5, "center", router < run.nodes ? INK : RULE);
    });
    channelAt = (x, y) => halves.findLast(half => distanceTo(half, x, y) < 4)?.channel ?? -1;
    return "Each half of a line is the channel that leaves the node at that end.";
}

function drawAsGrid(pen, width, height, shares) {
    const cellWidth = (width - GUTTER) / run.dimensions, top = 22;
    const bands = Math.min(routers, 128), each = routers / bands, cellHeight = (height - top) / bands;
    const worstIn = (band, dimension) =>
        Array.from({length: each}, (_, i) => (band * each + i) * run.dimensions + dimension)
            .reduce((worst, channel) => shares[channel] > shares[worst] ? channel : worst);
    const edge = band => Math.round(top + band * cellHeight);
    for (let dimension = 0; dimension < run.dimensions; dimension++) {
        const left = GUTTER + dimension * cellWidth;
        write(pen, dimension, left + cellWidth / 2, top - 10, "center");
        for (let band = 0; band < bands; band++) {
            pen.fillStyle = heat(shares[worstIn(band, dimension)]);
            pen.fillRect(left, edge(band), cellWidth - 2, edge(band + 1) - edge(band));
        }
    }
    for (let band = 0; band < bands; band += 16) {
        write(pen, band * each, GUTTER - 8, edge(band) + 2, "right");
    }
    channelAt = (x, y) => x < GUTTER || y < top || y >= height ? -1 : worstIn(
        Math.floor((y - top) / cellHeight),
        Math.min(Math.floor((x - GUTTER) / cellWidth), run.dimensions - 1));
    return "Nodes down the side, and their channels by dimension along the top." +
        (each > 1 ? ` A cell shows the worst of ${each} nodes.` : "");
}

function drawCube() {
    const canvas = element("cube"), {top, side} = matrixFrame(), height = top + side;
    const pen = penFor(canvas, height + 34), isBusy = element("cube-measure").value === "busy";
    const values = isBusy ? run.channels.busy : run.channels.waited;
    // The busiest channel of a quiet cube should not look hot.
    const most = Math.max(largestOf(values), run.end * (isBusy ? 0.2 : 0.01));
    drawHeatKey(pen, canvas.clientWidth / 2, height + 22,
                isBusy ? `${percentText(most / run.end)} of the run` : timeText(most));
    const draw = run.dimensions <= MOST_DRAWN_DIMENSIONS ? drawAsCube : drawAsGrid;
    element("cube-note").textContent =
        draw(pen, canvas.clientWidth, height, values.map(value => value / most));
}

addTip(element("cube"), (x, y) => {
    const channel = channelAt(x, y), {busy, waited, messages} = run.channels;
    return channel >= 0 && `from node ${ends(channel).join(" to node ")}\n` +
        `${countText(messages[channel])} messages, busy for ` +
        `${percentText(busy[channel] / run.end)} of the run\n` +
        `waited for: ${timeText(waited[channel])}`;
});
element("cube-measure").onchange = drawCube;
