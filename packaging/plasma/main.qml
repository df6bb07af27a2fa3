// Snowhill as a wallpaper of Plasma 6: a small Wayland compositor, whose one window is the program's.

import QtQuick
import QtWayland.Compositor
import QtWayland.Compositor.XdgShell
import org.kde.plasma.plasmoid
import org.kde.plasma.plasma5support as Plasma5Support
import org.kde.taskmanager as TaskManager

WallpaperItem {
    id: wallpaper

    readonly property string command: COMMAND
    property bool isCovered: false

    function lookAtWindows() {
        const has = (row, role) => windows.data(windows.index(row, 0), role);
        const roles = TaskManager.AbstractTasksModel;
        const fillsScreen = (row) => has(row, roles.IsMaximized) || has(row, roles.IsFullScreen);
        const isOnDesktop = Qt.application.name === "plasmashell";
        isCovered = isOnDesktop && Array.from({ length: windows.count }, (_, row) => row).some(fillsScreen);
    }

    TaskManager.VirtualDesktopInfo { id: desktops }
    TaskManager.TasksModel {
        id: windows
        groupMode: TaskManager.TasksModel.GroupDisabled
        filterMinimized: true
        filterByVirtualDesktop: true
        virtualDesktop: desktops.currentDesktop
        filterByScreen: true
        screenGeometry: Qt.rect(wallpaper.Screen.virtualX, wallpaper.Screen.virtualY, wallpaper.Screen.width, wallpaper.Screen.height)
        onCountChanged: wallpaper.lookAtWindows()
        onDataChanged: wallpaper.lookAtWindows()
    }

    Plasma5Support.DataSource { id: runner; engine: "executable" }
    WaylandQuickItem { id: picture; anchors.fill: parent; inputEventsEnabled: false; focusOnClick: false }

    // The lock screen puts this item in a window only later, and an output cannot change its window.
    Loader {
        active: wallpaper.Window.window !== null && wallpaper.width > 0
        onLoaded: runner.connectSource(`exec env -u DISPLAY -u WAYLAND_SOCKET WAYLAND_DISPLAY=${item.socketName} ${wallpaper.command}`)
        sourceComponent: WaylandCompositor {
            socketName: `snowhill-${Math.random().toString(36).slice(2)}`

            // The program draws no frame that it has not been asked for.
            WaylandOutput {
                window: wallpaper.Window.window
                sizeFollowsWindow: true
                automaticFrameCallback: !wallpaper.isCovered
                onAutomaticFrameCallbackChanged: picture.update()
            }
            XdgShell {
                onToplevelCreated: (toplevel, shell) => {
                    picture.surface = shell.surface;
                    toplevel.sendFullscreen(Qt.size(wallpaper.width, wallpaper.height));
                }
            }
        }
    }
}
