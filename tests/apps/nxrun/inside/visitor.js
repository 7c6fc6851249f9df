// Uses a report's page as a visitor would, and adds what it saw to the page, a line for each thing.
addEventListener("load", async () => {
    const seen = [];
    const say = (name, value) => seen.push(`${name}: ${String(value).replaceAll("\n", " | ")}`);
    const byId = id => document.getElementById(id);
    // A browser that only dumps the page draws no frames.
    window.requestAnimationFrame = draw => setTimeout(draw);
    const settle = () => new Promise(done => setTimeout(done, 20));
    const point = (id, Kind, type, x, y, more) => {
        const box = byId(id).getBoundingClientRect();
        byId(id).dispatchEvent(new Kind(type, {clientX: box.left + x, clientY: box.top + y, ...more}));
    };
    const tipAt = (id, x, y) => {
        point(id, PointerEvent, "pointermove", x, y);
        return byId("tip").textContent;
    };
    const colourAt = (id, x, y) => byId(id).getContext("2d").getImageData(x, y, 1, 1).data.join();
    const coloursIn = canvas => new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;

    say("heading", document.querySelector("h1").textContent);
    say("finding", document.querySelector(".findings b").textContent);
    say("images", document.images.length);
    say("requests", performance.getEntriesByType("resource").length);
    say("blank", [...document.querySelectorAll("canvas")].filter(each => coloursIn(each) < 8).length);
    say("whole", byId("showing").value);
    byId("zoom-in").click();
    await settle();
    say("zoomed", byId("showing").value);
    byId("lanes").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
    await settle();
    say("moved", byId("showing").value);

    location.hash = "#5000-35000";
    byId("show-path").click();
    byId("show-messages").click();
    await settle();
    const middle = byId("lanes").clientWidth / 2;
    say("linked", byId("showing").value);
    say("lane", tipAt("lanes", middle, 5.5 * rowHeight));
    say("lane colour", colourAt("lanes", middle, 5.2 * rowHeight));
    say("path", tipAt("ruler", middle, 40));
    say("path colour", colourAt("ruler", middle, 40));
    const {left, top, cell} = matrixFrame();
    say("traffic", tipAt("traffic", left + 14.5 * cell, top + 5.5 * cell));
    const places = placeRouters(byId("channels").clientWidth, byId("channels").clientHeight - 34);
    say("cube", tipAt("channels", ...[0, 1].map(axis => 0.7 * places[4][axis] + 0.3 * places[6][axis])));
    say("share", tipAt("utilisation", byId("utilisation").clientWidth - 2, 100));

    const report = document.body.appendChild(document.createElement("script"));
    report.type = "text/plain";
    report.textContent = `\n${seen.map(line => `seen ${line}`).join("\n")}\n`;
});
