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

readAddress();
drawAll();
addEventListener("resize", drawAll);
