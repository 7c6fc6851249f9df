// What is drawn over the nodes' rows: messages, the critical path, and what befell the programs.

const MOST_ARROWS = 1500, MOST_PATH_STEPS = 600;
const ASTRAY = styleOf("--astray");
const drawn = {arrows: [], path: [], marks: []};

const isAstray = fate => fate >= UNDELIVERED;
const astray = indices(0, run.messages.count).filter(i => isAstray(run.messages.fate[i]));

// `corners` are [x, y] from the centre; a null lifts the pen.
function trace(pen, x, y, corners) {
    pen.beginPath();
    corners.forEach((corner, i) => {
        if (corner) pen[corners[i - 1] ? "lineTo" : "moveTo"](x + corner[0], y + corner[1]);
    });
}

const CROSS = [[-4, -4], [4, 4], null, [-4, 4], [4, -4]];

function drawArrow(pen, {x0, y0, x1, y1}, fate) {
    pen.strokeStyle = pen.fillStyle = isAstray(fate) ? ASTRAY : INK;
    pen.setLineDash(isAstray(fate) ? [4, 3] : []);
    trace(pen, 0, 0, [[x0, y0], [x1, y1]]);
    pen.stroke();
    pen.setLineDash([]);
    if (fate > UNATTENDED) {
        trace(pen, x1, y1, CROSS);
    } else {
        pen.beginPath();
        if (fate !== UNDELIVERED) pen.arc(x1, y1, isAstray(fate) ? 4 : 2, 0, 2 * Math.PI);
    }
    isAstray(fate) ? pen.stroke() : pen.fill();
}

// By kind. An ordinary end needs no sign.
const SIGNS = [
    {name: "loaded", colour: INK, corners: [[-3, -5], [5, 0], [-3, 5], [-3, -5]]},
    null,
    {name: "failed", colour: "#b3122e", corners: [[0, -6], [6, 5], [-6, 5], [0, -6]]},
    {name: "killed or crashed", colour: "#b3122e", corners: [[-4, -4], [4, -4], [4, 4], [-4, 4], [-4, -4]]},
    {name: "unfinished", colour: "#e69f00", corners: [[4, -6], [-5, 0], [4, 6], [4, -6]]},
    {name: "scripted event", colour: "#5b3fb5", corners: [[0, -6], [5, 0], [0, 6], [-5, 0], [0, -6]]}];

const hasSign = i => SIGNS[run.marks.kind[i]] && (run.marks.kind[i] !== LOADED || run.marks.time[i] > 0);

function drawSign(pen, x, y, kind) {
    trace(pen, x, y, SIGNS[kind].corners);
    pen.strokeStyle = "#fff";
    pen.fillStyle = SIGNS[kind].colour;
    pen.lineWidth = 2;
    if (rowHeight >= 10) pen.stroke();
    pen.fill();
}

function strokePath(pen) {
    pen.lineJoin = "round";
    for (const [colour, width] of [["#ffffffcc", 4], [colours[BLOCKED], 2]]) {
        pen.strokeStyle = colour;
        pen.lineWidth = width;
        pen.stroke();
    }
}

// The messages in view, or null if they are too many to draw.
function messagesInView(isShown) {
    const {arrived, count, longest} = run.messages, found = [];
    for (let i = firstAfter(arrived, view.from - 1); i < count && arrived[i] <= view.to + longest; i++) {
        if (isShown(i) && found.push(i) > MOST_ARROWS) return null;
    }
    return found;
}

// False if they are too many. Those of the chosen node, and those gone astray, may still be drawn.
function drawMessages(pen, firstRow, lastRow) {
    const {arrived, sent, from, to, fate} = run.messages;
    const isShown = i => sent[i] <= view.to && arrived[i] >= view.from &&
        Math.max(from[i], to[i]) >= firstRow && Math.min(from[i], to[i]) <= lastRow;
    const isOwn = i => from[i] === chosen.row || to[i] === chosen.row;
    const all = messagesInView(isShown);
    const some = all ?? (chosen.row >= 0 && messagesInView(i => isOwn(i) && isShown(i)) || []);
    const found = new Set([...chosen.message >= 0 ? [chosen.message] : [],
                           ...astray.filter(isShown).slice(0, MOST_ARROWS), ...some]);
    drawn.arrows = Array.from(found, i => ({
        i, x0: xOf(sent[i]), y0: yOf(from[i]), x1: xOf(Math.min(arrived[i], run.end)), y1: yOf(to[i])}));
    const faint = clamp(4 / Math.sqrt(found.size), 0.16, 0.55);
    for (const arrow of drawn.arrows) {
        const stands = isAstray(fate[arrow.i]) || arrow.i === chosen.message;
        pen.globalAlpha = stands ? 1 : isOwn(arrow.i) ? 0.7 : faint;
        pen.lineWidth = arrow.i === chosen.message ? 3 : stands ? 1.5 : 1;
        drawArrow(pen, arrow, fate[arrow.i]);
    }
    pen.globalAlpha = 1;
    return all !== null;
}

// False if it has too many steps in view to draw. It runs under the calls' names.
function drawPath(pen) {
    const {begin, end, from, to, activity, message, count} = run.path;
    const isSameMessage = (i, j) => j >= 0 && j < count && activity[j] >= NODE_ACTIVITIES &&
        activity[i] >= NODE_ACTIVITIES && message[i] === message[j];
    const under = row => yOf(row) + Math.max(0, Math.min(rowHeight / 2 - 4, 10));
    let first = firstAfter(end, view.from), last = firstAfter(begin, view.to);
    if (last - first > MOST_PATH_STEPS) return false;
    while (isSameMessage(first, first - 1)) first--;
    while (isSameMessage(last - 1, last)) last++;
    const corners = [];
    for (let i = first; i < last; i++) {
        if (!isSameMessage(i, i - 1)) corners.push([xOf(begin[i]), under(from[i])]);
        if (!isSameMessage(i, i + 1)) corners.push([xOf(end[i]), under(to[i])]);
    }
    drawn.path = corners.slice(1).map(([x1, y1], i) => ({x0: corners[i][0], y0: corners[i][1], x1, y1}));
    trace(pen, 0, 0, corners);
    strokePath(pen);
    return true;
}

function drawMarks(pen, firstRow, lastRow) {
    const {time, row, kind} = run.marks;
    drawn.marks = indices(firstAfter(time, view.from - 1), firstAfter(time, view.to))
        .filter(i => row[i] >= firstRow && row[i] <= lastRow && hasSign(i))
        .map(i => ({i, x: xOf(time[i]), y: yOf(row[i])}));
    for (const {i, x, y} of drawn.marks) drawSign(pen, x, y, kind[i]);
}

// Returns what there is too much of to draw.
function drawOverlays(pen, height, firstRow, lastRow) {
    pen.rect(GUTTER - 4, 0, plotWidth() + 4 + MARGIN, height);
    pen.clip();
    drawn.arrows = drawn.path = [];
    const hasPath = !element("show-path").checked || drawPath(pen);
    const hasMessages = !element("show-messages").checked || drawMessages(pen, firstRow, lastRow);
    drawMarks(pen, firstRow, lastRow);
    return [...hasMessages ? [] : ["every message"], ...hasPath ? [] : ["the path"]];
}

// Each is a name, and how to draw its sample. Only what the run has is listed.
function overlayLegend() {
    const fates = new Set(run.messages.fate), line = {x0: 1, y0: 8, x1: 20, y1: 8};
    const has = (least, most) => [...fates].some(fate => fate >= least && fate <= most);
    const kinds = new Set(run.marks.kind.filter((_, i) => hasSign(i)));
    return [
        ["critical path: what the end had to wait for", pen => {
            trace(pen, 0, 8, [[1, 0], [24, 0]]);
            strokePath(pen);
        }],
        ...[["message, to where it arrived", RECEIVED, ARRIVED],
            ["never arrived", UNDELIVERED, UNDELIVERED], ["never received", UNRECEIVED, UNATTENDED],
            ["dropped or lost", UNATTENDED + 1, Infinity]].filter(([, least, most]) => has(least, most))
            .map(([name, fate]) => [name, pen => drawArrow(pen, line, fate)]),
        ...[...kinds].sort().map(kind => [SIGNS[kind].name, pen => drawSign(pen, 13, 8, kind)])];
}
