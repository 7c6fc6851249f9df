// The machine's channels. cube.js and mesh.js say where each lies on the page.

let channelAt = () => -1, placeOfChannel = () => ({x: 0, y: 0});

const ends = channel => [Math.floor(channel / run.ways), run.channels.to[channel]];

// `linesOf(channel)` gives its lines. The busiest are drawn last, and `thickening` wider.
function drawLines(pen, shares, thickening, linesOf) {
    const lines = Array.from(shares).flatMap((share, channel) => {
        const [from, to] = ends(channel);
        return from === to ? [] : linesOf(channel).map(line => ({channel, share, ...line}));
    }).sort((one, other) => one.share - other.share);
    const least = thickening / 4;
    for (const {share, x0, y0, x1, y1} of lines) {
        pen.strokeStyle = share > 0 ? heat(share) : RULE;
        pen.lineWidth = 1 + (share > 0 ? least + share * (thickening - least) : 0);
        pen.beginPath();
        pen.moveTo(x0, y0);
        pen.lineTo(x1, y1);
        pen.stroke();
    }
    placeOfChannel = channel => {
        const [{x0, y0, x1, y1}] = linesOf(channel);
        return {x: (x0 + x1) / 2, y: (y0 + y1) / 2};
    };
    channelAt = (x, y) => {
        let nearest = -1, within = 5;
        for (const line of lines) {
            const distance = distanceTo(line, x, y);
            if (distance <= within) [nearest, within] = [line.channel, distance];
        }
        return nearest;
    };
}

// With their numbers, if those fit. A router that has no node is faint.
function drawRouters(pen, places, radius) {
    pen.lineWidth = 1;
    pen.font = `${radius > 9 && places.length <= 100 ? 11 : 9}px system-ui, sans-serif`;
    places.forEach(([x, y], router) => {
        pen.fillStyle = "#fff";
        pen.strokeStyle = router < run.nodes && radius > 2 ? FAINT : RULE;
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
        if (radius >= 8) write(pen, router, x, y + 0.5, "center", router < run.nodes ? INK : RULE);
    });
}

function drawChannels() {
    const canvas = element("channels"), isBusy = element("channels-measure").value === "busy";
    const draw = run.topology !== "hypercube" ? (isRound() ? drawAsRing : drawAsMesh)
        : run.ways <= MOST_DRAWN_DIMENSIONS ? drawAsCube : drawAsTable;
    const isWide = draw === drawAsMesh && run.routers > 64;
    for (const chart of [canvas, element("traffic")]) {
        chart.parentElement.classList.toggle("wide", isWide);
    }
    const {top, side} = matrixFrame();
    const height = isWide ? meshFrame(canvas.clientWidth, 2 * CHART_HEIGHT).height : top + side;
    const pen = penFor(canvas, height + 34);
    const values = isBusy ? run.channels.busy : run.channels.waited;
    // The busiest channel of a quiet machine should not look hot.
    const most = Math.max(largestOf(values), run.end * (isBusy ? 0.2 : 0.01));
    drawHeatKey(pen, canvas.clientWidth / 2, height + 22,
                isBusy ? `${percentText(most / run.end)} of the run` : timeText(most));
    element("channels-note").textContent =
        draw(pen, canvas.clientWidth, height, values.map(value => value / most));
}

function describeChannel(channel) {
    const all = run.channels, {busy, waited, messages, users} = all;
    const named = indices(0, Math.min(users[channel], NAMED_USERS)).map(i =>
        `\n${percentText(all[`busy${i}`][channel] / busy[channel] || 0)} ` +
        `${rowName(all[`from${i}`][channel])} to ${rowName(all[`to${i}`][channel])}`);
    return `from node ${ends(channel).join(" to node ")}\n` +
        `${counted(messages[channel], "message")}, busy for ` +
        `${percentText(busy[channel] / run.end)} of the run\n` +
        `waited for: ${timeText(waited[channel])}` + named.join("") +
        (users[channel] > NAMED_USERS ? `\nand ${counted(users[channel] - NAMED_USERS, "other pair")}` : "");
}

addTip(element("channels"), (x, y) => channelAt(x, y) >= 0 && describeChannel(channelAt(x, y)), () => {
    const values = run.channels[element("channels-measure").value === "busy" ? "busy" : "waited"];
    return indices(0, run.channels.count).filter(channel => run.channels.messages[channel])
        .sort((one, other) => values[other] - values[one]).slice(0, MOST_STOPS)
        .map(channel => ({...placeOfChannel(channel), text: () => describeChannel(channel)}));
});
element("channels-measure").onchange = drawChannels;
