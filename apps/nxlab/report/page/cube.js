// The cube's channels: drawn as a cube while that can be read, and beyond that as a table.

const MOST_DRAWN_DIMENSIONS = 6;
// Where each dimension leads on the page. No two are parallel, so no channel hides another.
const DIRECTIONS = [[1, 0], [0, 1], [0.46, -0.4], [2.35, 0.28], [-0.28, 2.1], [4.3, -0.75]];

function placeRouters(width, height) {
    const places = Array.from({length: run.routers}, (_, router) => [0, 1].map(axis =>
        DIRECTIONS.reduce((sum, direction, way) => sum + (router >> way & 1) * direction[axis], 0)));
    return places.map(place => [width, height].map((room, axis) => {
        const all = places.map(each => each[axis]), least = Math.min(...all);
        const extent = Math.max(...all) - least, scale = Math.min((room - 32) / extent, 260);
        return room / 2 + (place[axis] - least - extent / 2) * scale;
    }));
}

// Each half of a line is the channel that leaves the node at that end.
function drawAsCube(pen, width, height, shares) {
    const places = placeRouters(width, height), radius = run.ways > 5 ? 8 : 11;
    drawLines(pen, shares, radius / (run.ways > 3 ? 5 : 2), channel => {
        const [[x0, y0], [x, y]] = ends(channel).map(router => places[router]);
        return [{x0, y0, x1: (x0 + x) / 2, y1: (y0 + y) / 2}];
    });
    drawRouters(pen, places, radius);
    return "Each half of a line is the channel that leaves the node at that end.";
}

function drawAsTable(pen, width, height, shares) {
    const cellWidth = (width - GUTTER) / run.ways, top = 22;
    const bands = Math.min(run.routers, 128), each = run.routers / bands;
    const cellHeight = (height - top) / bands;
    const worstIn = (band, dimension) =>
        Array.from({length: each}, (_, i) => (band * each + i) * run.ways + dimension)
            .reduce((worst, channel) => shares[channel] > shares[worst] ? channel : worst);
    const edge = band => Math.round(top + band * cellHeight);
    for (let dimension = 0; dimension < run.ways; dimension++) {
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
    placeOfChannel = channel => ({x: GUTTER + (channel % run.ways + 0.5) * cellWidth,
                                  y: top + (Math.floor(channel / run.ways / each) + 0.5) * cellHeight});
    channelAt = (x, y) => x < GUTTER || y < top || y >= height ? -1 : worstIn(
        Math.floor((y - top) / cellHeight),
        Math.min(Math.floor((x - GUTTER) / cellWidth), run.ways - 1));
    return "Nodes down the side, and their channels by dimension along the top." +
        (each > 1 ? ` A cell shows the worst of ${each} nodes.` : "");
}
