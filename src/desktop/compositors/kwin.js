// Runs inside KWin 5 or 6. It cannot be asked anything, so it calls snowhill at LISTENER whenever a window changes.

const FOLLOWED = [
    "frameGeometry", "stackingOrder", "minimized", "fullScreen", "desktop", "desktops", "activities", "output",
    "hidden", "hiddenByShowDesktop",
];
const isSix = workspace.windowList !== undefined;
const all = () => (isSix ? workspace.windowList() : workspace.clientList());

function isShown(window) {
    // From Plasma 6.7 each screen can show a desktop of its own.
    const isPerScreen = workspace.currentDesktopForScreen !== undefined && window.output;
    const current = isPerScreen ? workspace.currentDesktopForScreen(window.output) : workspace.currentDesktop;
    const isHere = window.onAllDesktops || (isSix ? window.desktops.includes(current) : window.desktop === current);
    const isInActivity = window.activities.length === 0 || window.activities.includes(workspace.currentActivity);
    const isOwnSurface = window.pid === OWN_PID || `${window.resourceName}` === "snowhill" && window.skipTaskbar;
    const takesSnow = window.normalWindow || window.dialog || window.utility || window.dock;
    const isHidden = window.minimized || window.hidden || window.hiddenByShowDesktop;
    return isHere && isInActivity && takesSnow && !isOwnSurface && !isHidden;
}

function report(gone) {
    const shown = all().filter((window) => window !== gone && isShown(window));
    const windows = shown.sort((a, b) => a.stackingOrder - b.stackingOrder).map((window) => {
        const { x, y, width, height } = window.frameGeometry;
        return { id: `${window.internalId}`, x, y, width, height, dock: window.dock, full: window.fullScreen };
    });
    callDBus(LISTENER, "/", "org.snowhill.Windows", "Report", JSON.stringify(windows));
}

function follow(window) {
    for (const what of FOLLOWED) {
        // Each version of KWin lacks some of them.
        const signal = window[`${what}Changed`];
        if (signal !== undefined) {
            signal.connect(() => report());
        }
    }
}

all().forEach(follow);
(isSix ? workspace.windowAdded : workspace.clientAdded).connect((window) => {
    follow(window);
    report();
});
(isSix ? workspace.windowRemoved : workspace.clientRemoved).connect(report);
workspace.currentDesktopChanged.connect(() => report());
workspace.currentActivityChanged.connect(() => report());
report();
