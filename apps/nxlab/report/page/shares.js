// Time shared out among activities, in columns. This is how millions of spans fit a screen.

const ACTIVITIES = activityNames.length;
const colourChannels = colours.map(channelsOf);
const GUTTER = 44;

const noShares = columns => new Float64Array(columns * ACTIVITIES);

// Adds to each column what `spans` does in it. A whole column counts as 1.
function addShares(shares, spans, from, to) {
    const columns = shares.length / ACTIVITIES, scale = columns / (to - from);
    const {begin, end, activity} = spans;
    let reached = 0;
    const fill = (time, what) => {
        const until = Math.min((time - from) * scale, columns);
        while (reached < until) {
            const column = Math.floor(reached), next = Math.min(column + 1, until);
            shares[column * ACTIVITIES + what] += next - reached;
            reached = next;
        }
    };
    for (let i = firstAfter(end, from); i < spans.count && reached < columns; i++) {
        fill(begin[i], COMPUTING);
        fill(end[i], activity[i]);
    }
    return shares;
}

// Stacks each column from the bottom up. A pixel that several activities share mixes them.
function paintShares(image, shares, whole, top, height) {
    const pixels = image.data;
    for (let x = 0; x < image.width; x++) {
        let activity = -1, left = 0;
        for (let y = top + height - 1; y >= top; y--) {
            let red = 0, green = 0, blue = 0, room = 1;
            while (room > 0) {
                while (left <= 0 && activity < ACTIVITIES) {
                    activity++;
                    left = activity < ACTIVITIES
                        ? shares[x * ACTIVITIES + activity] * height / whole : Infinity;
                }
                const part = Math.min(room, left);
                const colour = colourChannels[activity < ACTIVITIES ? activity : IDLE];
                red += part * colour[0];
                green += part * colour[1];
                blue += part * colour[2];
                room -= part;
                left -= part;
            }
            if (y >= 0 && y < image.height) {
                const at = 4 * (y * image.width + x);
                pixels[at] = red;
                pixels[at + 1] = green;
                pixels[at + 2] = blue;
                pixels[at + 3] = 255;
            }
        }
    }
}

const inDevice = length => Math.round(length * devicePixelRatio);

function describeShares(shares, column, whole) {
    return activityNames
        .map((name, activity) => [shares[column * ACTIVITIES + activity] / whole, name])
        .filter(([share]) => share >= 0.0005)
        .sort((one, other) => other[0] - one[0])
        .map(([share, name]) => `${percentText(share)} ${name}`).join("\n");
}

const nodeShares = run.lanes.map(lane => addShares(noShares(1), lane, 0, run.end));

function drawUtilisation() {
    const canvas = element("utilisation"), top = 8, height = 280;
    const pen = penFor(canvas, top + height + 22);
    const width = canvas.clientWidth - GUTTER, each = width / run.rows;
    const image = pen.createImageData(inDevice(width), inDevice(height));
    const shares = noShares(image.width);
    for (let x = 0; x < image.width; x++) {
        const first = Math.floor(x * run.rows / image.width);
        const rows = nodeShares.slice(
            first, Math.max(first + 1, Math.floor((x + 1) * run.rows / image.width)));
        for (const row of rows) {
            row.forEach((share, activity) => shares[x * ACTIVITIES + activity] += share / rows.length);
        }
    }
    paintShares(image, shares, 1, 0, image.height);
    pen.putImageData(image, inDevice(GUTTER), inDevice(top));
    for (let row = 0; row < run.rows; row++) {
        if (each >= 6) pen.clearRect(Math.round(GUTTER + (row + 1) * each) - 1, top, 2, height);
        if (row % labelStride(each, 30) === 0) {
            write(pen, rowLabel(row), GUTTER + (row + 0.5) * each, top + height + 12, "center");
        }
    }
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
        write(pen, `${100 * share}%`, GUTTER - 8, top + height * (1 - share), "right");
    }
}

addTip(element("utilisation"), x => {
    const row = Math.floor((x - GUTTER) / (element("utilisation").clientWidth - GUTTER) * run.rows);
    return nodeShares[row] && `${rowName(row)}\n${describeShares(nodeShares[row], 0, 1)}`;
}, () => {
    const each = (element("utilisation").clientWidth - GUTTER) / run.rows;
    return indices(0, run.rows).map(row => ({x: GUTTER + (row + 0.5) * each, y: 140}));
});
