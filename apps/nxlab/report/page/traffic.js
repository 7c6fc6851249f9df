// The traffic matrix. In a large machine a cell stands for a group of nodes.

const CHART_HEIGHT = 500;
const groupSize = 2 ** Math.max(0, Math.ceil(Math.log2(run.nodes)) - 7);
const nodeGroups = Math.ceil(run.nodes / groupSize), groups = nodeGroups + run.rows - run.nodes;

const traffic = {bytes: new Float64Array(groups ** 2), messages: new Float64Array(groups ** 2)};
{
    const {from, to, bytes, count} = run.messages;
    const groupOf = row => row < run.nodes ? Math.floor(row / groupSize) : nodeGroups;
    for (let i = 0; i < count; i++) {
        const cell = groupOf(from[i]) * groups + groupOf(to[i]);
        traffic.bytes[cell] += bytes[i];
        traffic.messages[cell]++;
    }
}

function groupName(group) {
    const first = group * groupSize, last = Math.min(first + groupSize, run.nodes) - 1;
    return last > first ? `nodes ${first}-${last}` : rowName(first);
}

function matrixFrame() {
    const width = element("traffic").clientWidth;
    const side = Math.min(width - GUTTER, CHART_HEIGHT - 56);
    return {left: Math.round((width - side + GUTTER / 2) / 2), top: 22, side, cell: side / groups};
}

const largestOf = values => values.reduce((most, value) => Math.max(most, value), 0);

function drawTraffic() {
    const {left, top, side, cell} = matrixFrame(), measure = element("traffic-measure").value;
    const pen = penFor(element("traffic"), top + side + 34), most = largestOf(traffic[measure]);
    const edge = group => Math.round(group * cell), gap = cell >= 6 ? 1 : 0;
    traffic[measure].forEach((value, i) => {
        const from = Math.floor(i / groups), to = i % groups;
        pen.fillStyle = heat(value / most);
        pen.fillRect(left + edge(to), top + edge(from), edge(to + 1) - edge(to) - gap,
                     edge(from + 1) - edge(from) - gap);
    });
    for (let group = 0; group < groups; group += labelStride(cell, groupSize > 4 ? 36 : 26)) {
        const label = rowLabel(group * groupSize);
        write(pen, label, left + (group + 0.5) * cell, top - 10, "center");
        write(pen, label, left - 6, top + (group + 0.5) * cell, "right");
    }
    drawHeatKey(pen, left + side / 2, top + side + 22, `${countText(most)} ${measure}`);
}

addTip(element("traffic"), (x, y) => {
    const {left, top, cell} = matrixFrame();
    const from = Math.floor((y - top) / cell), to = Math.floor((x - left) / cell);
    return Math.min(from, to) >= 0 && Math.max(from, to) < groups &&
        `${groupName(from)} to ${groupName(to)}\n` +
        `${counted(traffic.messages[from * groups + to], "message")}, ` +
        counted(traffic.bytes[from * groups + to], "byte");
}, () => {
    const {left, top, cell} = matrixFrame(), values = traffic[element("traffic-measure").value];
    return indices(0, groups ** 2).filter(i => traffic.messages[i])
        .sort((one, other) => values[other] - values[one])
        .map(i => ({x: left + (i % groups + 0.5) * cell, y: top + (Math.floor(i / groups) + 0.5) * cell}));
});
element("traffic-measure").onchange = drawTraffic;
