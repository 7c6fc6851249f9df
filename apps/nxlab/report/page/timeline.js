// The timeline: the whole run at the top, and below it the stretch that `view` chooses.

// The rows fit in the window, under the controls and the two other charts.
const MOST_LANES_HEIGHT = clamp(innerHeight - 260, 240, 640);
const TALL_ROW = 16, MARGIN = 8;
const OVERVIEW_HEIGHT = 72;
const fittingHeight = clamp(Math.floor(MOST_LANES_HEIGHT / run.rows), 2, 30);
let rowHeight = fittingHeight;
const view = {from: 0, to: run.end};
let overviewImage = null;
const chosen = {row: -1, message: -1};

const plotWidth = () => element("lanes").clientWidth - GUTTER - MARGIN;
const xOf = time => GUTTER + (time - view.from) / (view.to - view.from) * plotWidth();
const yOf = row => (row + 0.5) * rowHeight - Math.round(element("scroller").scrollTop);
const timeAt = x => view.from + (x - GUTTER) / plotWidth() * (view.to - view.from);

function drawOverview() {
    const pen = penFor(element("overview"), OVERVIEW_HEIGHT), width = plotWidth();
    if (overviewImage?.width !== inDevice(width)) {
        overviewImage = pen.createImageData(inDevice(width), inDevice(OVERVIEW_HEIGHT));
        const shares = noShares(overviewImage.width);
        run.lanes.slice(0, run.nodes).forEach(lane => addShares(shares, lane, 0, run.end));
        paintShares(overviewImage, shares, run.nodes, 0, overviewImage.height);
    }
    pen.putImageData(overviewImage, inDevice(GUTTER), 0);
    write(pen, "all", GUTTER - 8, OVERVIEW_HEIGHT / 2 - 7, "right");
    write(pen, "nodes", GUTTER - 8, OVERVIEW_HEIGHT / 2 + 7, "right");
    if (view.to - view.from < run.end) {
        const [left, right] = [view.from, view.to].map(time => GUTTER + time / run.end * width);
        pen.fillStyle = "#ffffff99";
        pen.fillRect(GUTTER, 0, left - GUTTER, OVERVIEW_HEIGHT);
        pen.fillRect(right, 0, GUTTER + width - right, OVERVIEW_HEIGHT);
        pen.strokeStyle = INK;
        pen.lineWidth = 1.5;
        pen.strokeRect(left, 0.75, right - left, OVERVIEW_HEIGHT - 1.5);
    }
}

function drawRuler() {
    const pen = penFor(element("ruler"), 58), width = plotWidth();
    const rough = (view.to - view.from) * 130 / width, power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
    for (let tick = Math.ceil(view.from / step); tick * step <= view.to; tick++) {
        const x = Math.round(xOf(tick * step));
        const text = timeText(tick * step, step, view.to);
        pen.fillStyle = FAINT;
        pen.fillRect(x, 16, 1, 14);
        if (x + pen.measureText(text).width < GUTTER + width - 5) write(pen, text, x + 5, 22, "left");
    }
    const image = pen.createImageData(inDevice(width), inDevice(20));
    const shares = addShares(noShares(image.width), run.path, view.from, view.to);
    paintShares(image, shares, 1, 0, image.height);
    pen.putImageData(image, inDevice(GUTTER), inDevice(30));
    write(pen, "critical", GUTTER - 4, 35, "right");
    write(pen, "path", GUTTER - 4, 46, "right");
}

const isEmpty = activity => activity === IDLE || activity === DEAD;

function labelSpans(pen, lane, y) {
    const first = firstAfter(lane.end, view.from), last = firstAfter(lane.begin, view.to);
    for (let i = first; i < last && last - first < 400; i++) {
        const left = Math.max(xOf(lane.begin[i]), GUTTER);
        const room = Math.min(xOf(lane.end[i]), GUTTER + plotWidth()) - left - 8;
        if (room < 24 || isEmpty(lane.activity[i])) continue;
        const name = callNames[lane.call[i]];
        const text = [name, name.split(" ")[0]].find(each => pen.measureText(each).width <= room);
        const [red, green, blue] = colourChannels[lane.activity[i]];
        const lightness = (red + green + blue) / 3;
        const colour = lightness < 110 ? "#fff" : lightness > 220 ? FAINT : INK;
        if (text) write(pen, text, left + 4, y, "left", colour);
    }
}

// Returns what there is too much of to draw.
function drawLanes() {
    const canvas = element("lanes"), scrolled = Math.round(element("scroller").scrollTop);
    const height = Math.min(run.rows * rowHeight, MOST_LANES_HEIGHT);
    const pen = penFor(canvas, height);
    const firstRow = Math.floor(scrolled / rowHeight);
    const lastRow = Math.min(Math.ceil((scrolled + height) / rowHeight), run.rows) - 1;
    const image = pen.createImageData(inDevice(plotWidth()), canvas.height);
    const gap = rowHeight >= 14 ? 2 : rowHeight >= 5 ? 1 : 0;
    for (let row = firstRow; row <= lastRow; row++) {
        const top = inDevice(row * rowHeight - scrolled);
        paintShares(image, addShares(noShares(image.width), run.lanes[row], view.from, view.to), 1,
                    top, inDevice((row + 1) * rowHeight - scrolled - gap) - top);
    }
    pen.putImageData(image, inDevice(GUTTER), 0);
    for (let row = firstRow; row <= lastRow; row++) {
        if (row === chosen.row) {
            pen.fillStyle = INK;
            pen.fillRect(0, yOf(row) - 7, GUTTER - 5, 14);
            write(pen, rowLabel(row), GUTTER - 8, yOf(row), "right", "#fff");
        } else if (row % labelStride(rowHeight, 14) === 0 &&
                   (chosen.row < 0 || Math.abs(row - chosen.row) * rowHeight >= 14)) {
            write(pen, rowLabel(row), GUTTER - 8, Math.max(yOf(row), 6), "right");
        }
        if (rowHeight >= 14) labelSpans(pen, run.lanes[row], yOf(row));
    }
    return drawOverlays(pen, height, firstRow, lastRow);
}

function sizeRows() {
    element("scroller").style.maxHeight = `${MOST_LANES_HEIGHT}px`;
    rowHeight = element("tall").checked ? Math.max(fittingHeight, TALL_ROW) : fittingHeight;
    element("lanes").parentNode.style.height = `${run.rows * rowHeight}px`;
}

function drawTimeline() {
    const hidden = drawLanes();
    drawRuler();
    drawOverview();
    const length = view.to - view.from;
    const [from, to] = [view.from, view.to].map(time => timeText(time, length / 100, view.to));
    element("showing").value = `${from} to ${to} (${timeText(length)})` +
        (hidden.length ? ` · zoom in to see ${hidden.join(" and ")}` : "");
    listChosen();
    refreshTip();
}
