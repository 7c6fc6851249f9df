// The run, as pack.c wrote it. Times are nanoseconds, and the host is the row after the nodes.

// As in timeline.h. A node has the first NODE_ACTIVITIES of them, and a message has the rest.
const COMPUTING = 0, IDLE = 7, NODE_ACTIVITIES = 8;
const BLOCKED = 10, DEAD = 11; // the last is the page's own: no program, after a bad end
const LOADED = 0, EXITED = 1, FAILED = 2, KILLED = 3, UNFINISHED = 4, SCRIPTED = 5;
const RECEIVED = 0, ARRIVED = 1, UNDELIVERED = 2, UNRECEIVED = 3, UNATTENDED = 4; // as in fate.h
const NAMED_USERS = 3; // as in tally.h
const TOPOLOGIES = ["hypercube", "mesh", "torus", "ring"]; // as in machine.h
const FIRST_SYSTEM_TYPE = 2000000000;

const element = id => document.getElementById(id);
const namesIn = id => Array.from(element(id).children, item => item.textContent);
const activityNames = [...namesIn("activities"), "killed or failed"];
const callNames = namesIn("calls"), fateNames = namesIn("fates"), markTexts = namesIn("marks");

function numberReader(text) {
    const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const values = new Uint8Array(128);
    Array.from(letters).forEach((letter, value) => values[letter.charCodeAt(0)] = value);
    let at = 0;
    return () => {
        let number = 0;
        for (let scale = 1; ; scale *= 32) {
            const value = values[text.charCodeAt(at++)];
            number += (value & 31) * scale;
            if (!(value & 32)) return number;
        }
    };
}

// An object with a typed array for each column.
function readTable(next, count, kinds) {
    const columns = Object.values(kinds).map(Kind => new Kind(count));
    for (let i = 0; i < count; i++) {
        for (let column = 0; column < columns.length; column++) columns[column][i] = next();
    }
    return Object.fromEntries([["count", count],
                               ...Object.keys(kinds).map((name, i) => [name, columns[i]])]);
}

// Between one span and the next, the node computes.
function readSpans(next, moreKinds) {
    const spans = readTable(next, next(), {
        begin: Float64Array, end: Float64Array, activity: Uint8Array, call: Uint32Array,
        ...moreKinds});
    const {begin, end} = spans;
    for (let i = 0, time = 0; i < spans.count; i++) {
        begin[i] = time += begin[i];
        end[i] = time += end[i];
    }
    return spans;
}

function readMessages(next) {
    const messages = readTable(next, next(), {
        arrived: Float64Array, sent: Float64Array, waited: Float32Array, from: Uint16Array,
        to: Uint16Array, type: Uint32Array, bytes: Uint32Array, call: Uint32Array,
        delivered: Uint8Array, fate: Uint8Array, lay: Float64Array});
    const {arrived, sent} = messages;
    let longest = 0;
    for (let i = 0, time = 0; i < messages.count; i++) {
        longest = Math.max(longest, sent[i]);
        arrived[i] = time += arrived[i];
        sent[i] = time - sent[i];
    }
    return {...messages, longest};
}

function readMarks(next, lanes) {
    const marks = readTable(next, next(), {
        time: Float64Array, row: Uint16Array, kind: Uint8Array, text: Uint32Array});
    marks.kind.forEach((kind, i) => {
        if (kind !== FAILED && kind !== KILLED) return;
        const {begin, activity} = lanes[marks.row[i]], span = firstAfter(begin, marks.time[i]) - 1;
        if (begin[span] === marks.time[i] && activity[span] === IDLE) activity[span] = DEAD;
    });
    return marks;
}

function readRun(next) {
    const end = Math.max(next(), 1), nodes = next(), rows = next();
    const lanes = Array.from({length: rows}, () => readSpans(next));
    const path = readSpans(next, {
        from: Uint16Array, to: Uint16Array, message: Uint32Array, way: Uint16Array, router: Uint16Array});
    const messages = readMessages(next);
    const marks = readMarks(next, lanes);
    const topology = TOPOLOGIES[next()], columns = next(), routers = next(), ways = next();
    const channels = readTable(next, routers * ways, {
        to: Uint16Array, busy: Float64Array, waited: Float64Array, messages: Float64Array,
        users: Uint32Array, ...Object.fromEntries(Array.from({length: NAMED_USERS}, (_, i) => [
            [`from${i}`, Uint16Array], [`to${i}`, Uint16Array], [`busy${i}`, Float64Array]]).flat())});
    return {end, nodes, rows, lanes, path, messages, marks,
            topology, columns, routers, ways, channels};
}

const run = readRun(numberReader(element("data").textContent));
element("data").remove();

// The index of the first of some rising times that is past `time`.
function firstAfter(times, time) {
    let low = 0;
    for (let high = times.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (times[middle] <= time) low = middle + 1; else high = middle;
    }
    return low;
}

const rowLabel = row => row < run.nodes ? String(row) : "host";
const rowName = row => row < run.nodes ? `node ${row}` : "the host";
const countText = count => Math.round(count).toLocaleString("en");
const counted = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
const indices = (first, last) => Array.from({length: Math.max(last - first, 0)}, (_, i) => first + i);
const percentText = share => `${(100 * share).toFixed(1)}%`;

// With enough digits to tell it from a time `step` away.
function timeText(time, step = 10 ** Math.floor(Math.log10(time || 1) - 2), size = time) {
    const [unit, name] = size >= 1e9 ? [1e9, "s"] : size >= 1e6 ? [1e6, "ms"] : [1e3, "us"];
    const decimals = Math.ceil(Math.log10(unit / Math.max(step, 1)) - 1e-9);
    return time ? `${(time / unit).toFixed(Math.max(decimals, 0))} ${name}` : "0";
}
