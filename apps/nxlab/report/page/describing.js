// What each mark of the timeline is, in words.

// Times of one message need more digits than their size suggests.
const momentText = time => timeText(time, Math.min(100, 10 ** Math.floor(Math.log10(time || 1) - 2)));
const typeText = type => type >= FIRST_SYSTEM_TYPE ? "part of a global operation" : `type ${type}`;

function fateText(i) {
    const {arrived, lay, fate} = run.messages;
    if (fate[i] === RECEIVED) return `received at ${momentText(arrived[i] + lay[i])}`;
    return fate[i] === ARRIVED ? "the trace does not say when it was received" : fateNames[fate[i]];
}

function describeMessage(i) {
    const {arrived, sent, from, to, type, bytes, call, waited, delivered, fate, lay} = run.messages;
    return [`${rowName(from[i])} to ${rowName(to[i])}: ${counted(bytes[i], "byte")}, ${typeText(type[i])}`,
            `sent at ${momentText(sent[i])} by ${callNames[call[i]]}`,
            delivered[i] && `arrived at ${momentText(arrived[i])}, after ${timeText(arrived[i] - sent[i])}`,
            waited[i] && `waited ${timeText(waited[i])} for channels`,
            fateText(i) + (fate[i] === RECEIVED && lay[i] ? `, after lying for ${timeText(lay[i])}` : "")]
        .filter(Boolean).join("\n");
}

function markText(i) {
    const {time, kind, text} = run.marks;
    const lead = {[LOADED]: "loaded with ", [UNFINISHED]: "unfinished, in ", [FAILED]: "failed: "};
    return `at ${timeText(time[i])}: ${lead[kind[i]] ?? ""}${markTexts[text[i]]}`;
}

const describeMark = i => `${rowName(run.marks.row[i])} ${markText(i)}`;

function distanceTo({x0, y0, x1, y1}, x, y) {
    const dx = x1 - x0, dy = y1 - y0;
    const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

function spanText(activity, length, call) {
    const link = activity === COMPUTING ? "before" : activity >= NODE_ACTIVITIES ? "sent by" : "in";
    return `${activityNames[activity]}, ${timeText(length)}` +
        (isEmpty(activity) ? "" : `\n${link} ${callNames[call]}`);
}

// One span, if the pixel at `x` is mostly that; otherwise the pixel's shares.
function describeSpans(spans, x) {
    const time = timeAt(x), i = firstAfter(spans.end, time);
    if (i >= spans.count) return "";
    const isGap = time < spans.begin[i];
    const length = isGap ? spans.begin[i] - (spans.end[i - 1] ?? 0) : spans.end[i] - spans.begin[i];
    return length < timeAt(x + 1) - time
        ? describeShares(addShares(noShares(1), spans, time, timeAt(x + 1)), 0, 1)
        : spanText(isGap ? COMPUTING : spans.activity[i], length, spans.call[i]);
}

function describeStep(i) {
    const {begin, end, from, to, activity, call, way, router} = run.path, owner = rowName(router[i]);
    const cause = ["", `\nat the port out of ${owner}`, `\nat the port into ${owner}`][way[i]] ??
        `\nat the channel from node ${router[i]} to node ${way[i] - 3}`;
    return `critical path: ${rowName(from[i])}${from[i] === to[i] ? "" : ` to ${rowName(to[i])}`}\n` +
        spanText(activity[i], end[i] - begin[i], call[i]) + cause;
}

function describePathAt(x) {
    const {begin, end, count} = run.path, i = firstAfter(end, timeAt(x));
    if (x < GUTTER || i >= count) return "";
    return end[i] - begin[i] < timeAt(x + 1) - timeAt(x) ? `critical path\n${describeSpans(run.path, x)}`
                                                         : describeStep(i);
}

const REACH = matchMedia("(pointer: coarse)").matches ? 8 : 3.5;

function nearest(things, distance, reach) {
    let found = null;
    for (const thing of things) {
        if (distance(thing) < reach) [found, reach] = [thing, distance(thing)];
    }
    return found;
}

const rowAt = y => Math.floor((y + element("scroller").scrollTop) / rowHeight);

function describeLanes(x, y) {
    const row = rowAt(y);
    if (!run.lanes[row]) return "";
    if (x < GUTTER - 4) return rowName(row);
    const mark = nearest(drawn.marks, each => Math.hypot(each.x - x, each.y - y), REACH + 4);
    const arrow = nearest(drawn.arrows, each => distanceTo(each, x, y), REACH);
    const step = nearest(drawn.path, each => distanceTo(each, x, y), REACH) && describePathAt(x);
    const alike = mark ? drawn.marks.filter(each => each.y === mark.y && Math.abs(each.x - mark.x) < 4) : [];
    return [...alike.slice(0, 4).map(each => describeMark(each.i)), arrow && describeMessage(arrow.i), step]
        .filter(Boolean).join("\n\n") || `${rowName(row)}\n${describeSpans(run.lanes[row], x)}`;
}

function spansInView(spans) {
    const first = firstAfter(spans.end, view.from);
    return indices(first, Math.min(firstAfter(spans.begin, view.to), first + MOST_STOPS));
}

const middleOf = (begin, end) => xOf((Math.max(begin, view.from) + Math.min(end, view.to)) / 2);

// What the chosen node does, or else the first in sight, and what it sends and suffers.
function laneStops() {
    const row = chosen.row >= 0 ? chosen.row : rowAt(rowHeight / 2), y = yOf(row);
    const lane = run.lanes[row], {begin, end, activity, call} = lane;
    const stop = (from, to, what, i) => to > Math.max(from, view.from) ? [{
        x: middleOf(from, to), y, text: () => `${rowName(row)}\n${spanText(what, to - from, call[i])}`}] : [];
    return [...spansInView(lane).flatMap(i => [...stop(end[i - 1] ?? 0, begin[i], COMPUTING, i),
                                               ...stop(begin[i], end[i], activity[i], i)]),
            ...drawn.arrows.filter(({i, x0}) => run.messages.from[i] === row && x0 >= GUTTER)
                .map(({i, x0}) => ({x: x0, y, text: () => describeMessage(i)})),
            ...drawn.marks.filter(({i}) => run.marks.row[i] === row)
                .map(({i, x}) => ({x, y, text: () => describeMark(i)}))]
        .sort((one, other) => one.x - other.x);
}

function describeOverview(x) {
    const [from, to] = [x, x + 1].map(each => (each - GUTTER) / plotWidth() * run.end);
    if (from < 0 || from >= run.end) return "";
    const shares = noShares(1);
    run.lanes.slice(0, run.nodes).forEach(lane => addShares(shares, lane, from, to));
    return `all nodes, at ${timeText(from)}\n${describeShares(shares, 0, run.nodes)}`;
}

addTip(element("lanes"), describeLanes, laneStops);
addTip(element("ruler"), describePathAt, () => spansInView(run.path).map(i => ({
    x: middleOf(run.path.begin[i], run.path.end[i]), y: 40, text: () => describeStep(i)})));
addTip(element("overview"), describeOverview, () => indices(0, 20).map(i => ({
    x: GUTTER + (i + 0.5) / 20 * plotWidth(), y: OVERVIEW_HEIGHT / 2})));
