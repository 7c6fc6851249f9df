// Draws the page.

function swatch(activity) {
    const mark = document.createElement("i");
    mark.className = "swatch";
    mark.style.background = colours[activity];
    return mark;
}

const pathShares = addShares(noShares(1), run.path, 0, run.end);
activityNames.forEach((name, activity) => {
    if (pathShares[activity] > 0 || nodeShares.some(shares => shares[activity] > 0)) {
        element("legend").appendChild(document.createElement("li")).append(swatch(activity), name);
    }
});
for (const [name, draw] of overlayLegend()) {
    const sample = document.createElement("canvas");
    element("legend").appendChild(document.createElement("li")).append(sample, name);
    draw(penFor(sample, 16));
}
for (const heading of document.querySelectorAll("section > h2")) {
    const link = element("contents").appendChild(document.createElement("a"));
    link.href = `#${heading.parentElement.id}`;
    link.textContent = heading.firstChild.textContent.trim();
}
element("tall-choice").hidden = fittingHeight >= TALL_ROW;
for (const cell of element("path").querySelectorAll("td:first-child")) {
    const activity = activityNames.indexOf(cell.textContent);
    if (activity >= 0) cell.prepend(swatch(activity));
}

function drawAll() {
    drawTimeline();
    drawUtilisation();
    drawChannels(); // which may widen the traffic
    drawTraffic();
}

sizeRows();
drawAll();
readAddress();
redraw();
addEventListener("resize", drawAll);
