// One node, found by its number or by a click: what it did, and its messages as a table.

const LISTED_MESSAGES = 12;
let ownMessages = []; // of the chosen node, in order of sending

function describeTraffic(verb, all, partners, link) {
    const {bytes} = run.messages, sums = new Map();
    all.forEach(i => sums.set(partners[i], (sums.get(partners[i]) ?? 0) + bytes[i]));
    const [most] = [...sums].sort((one, other) => other[1] - one[1]);
    const total = all.reduce((sum, i) => sum + bytes[i], 0);
    return `${verb} ${counted(all.length, "message")}` +
        (most ? ` of ${counted(total, "byte")}, ${sums.size > 1 ? "most" : "all"} ${link} ${rowName(most[0])}.` : ".");
}

// -1 chooses none.
function choose(row, message = -1) {
    Object.assign(chosen, {row, message});
    element("chosen").hidden = row < 0;
    element("find").value = row < 0 ? "" : rowLabel(row);
    if (row < 0) return;
    const {from, to, sent, count} = run.messages;
    ownMessages = [];
    for (let i = 0; i < count; i++) if (from[i] === row || to[i] === row) ownMessages.push(i);
    ownMessages.sort((one, other) => sent[one] - sent[other]);
    const marks = indices(0, run.marks.count).filter(i => run.marks.row[i] === row);
    element("chosen-name").textContent = rowName(row);
    element("chosen-facts").textContent = [
        describeShares(nodeShares[row], 0, 1).replaceAll("\n", ", "),
        describeTraffic("It sent", ownMessages.filter(i => from[i] === row), to, "to") + " " +
        describeTraffic("It was sent", ownMessages.filter(i => to[i] === row), from, "from"),
        ...marks.slice(-6).map(markText)].join("\n");
}

// Makes the chosen row tall enough to read, and scrolls to it.
function revealChosen() {
    const scroller = element("scroller");
    element("tall").checked = true;
    sizeRows();
    if (yOf(chosen.row) < rowHeight / 2 || yOf(chosen.row) > scroller.clientHeight - rowHeight / 2) {
        scroller.scrollTop += yOf(chosen.row) - scroller.clientHeight / 2;
    }
}

function listChosen() {
    if (chosen.row < 0) return;
    const {from, to, type, bytes, call, sent, arrived, delivered} = run.messages;
    const all = ownMessages.filter(i => sent[i] <= view.to && arrived[i] >= view.from);
    const first = Math.max(all.indexOf(chosen.message) - LISTED_MESSAGES + 1, 0);
    const table = element("chosen-messages");
    const addRow = (tag, texts) => {
        const row = table.insertRow();
        texts.forEach(text => row.appendChild(document.createElement(tag)).textContent = text);
        return row;
    };
    table.replaceChildren();
    if (all.length) addRow("th", ["from", "to", "type", "bytes", "sent by", "sent", "arrived", "then"]);
    for (const i of all.slice(first, first + LISTED_MESSAGES)) {
        addRow("td", [rowLabel(from[i]), rowLabel(to[i]), type[i] < FIRST_SYSTEM_TYPE ? type[i] : "global",
                      countText(bytes[i]), callNames[call[i]], momentText(sent[i]),
                      delivered[i] ? momentText(arrived[i]) : "", fateText(i)])
            .classList.toggle("shown", i === chosen.message);
    }
    element("chosen-note").textContent = `It has ${counted(all.length, "message")} in this stretch.` +
        (all.length > LISTED_MESSAGES ? " Zoom in or move to list the others." : "");
}

// The row that a user means, or -1.
function rowNamed(text) {
    if (/^\s*(the )?host\s*$/i.test(text)) return run.rows > run.nodes ? run.nodes : -1;
    const [, number] = text.match(/^\s*(?:node\s*)?(\d+)\s*$/i) ?? [];
    return number < run.nodes ? Number(number) : -1;
}
