# Shared by the scripts that need a headless X11 desktop: Openbox and picom on a 1920x1080 Xvfb, in a home of its own.
# Source it after packages.sh. It sets `work` and `snowhill`; SNOWHILL names a binary to use instead of building one.
# shellcheck shell=bash disable=SC2034

need_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" xvfb openbox picom hsetroot wmctrl x11-utils xdotool
if [ -n "${SNOWHILL:-}" ]; then snowhill=$SNOWHILL; else build_release; fi
await() { for _ in $(seq 3000); do "$@" >/dev/null 2>&1 && return; sleep 0.1; done; echo "timed out: $*" >&2; exit 1; }

work=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
server=$!
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
await test -s "$work/display"
unset RUST_BACKTRACE WAYLAND_DISPLAY SNOWHILL_CONFIG XDG_CONFIG_HOME XDG_STATE_HOME
DISPLAY=:$(<"$work/display")
export DISPLAY HOME=$work XDG_RUNTIME_DIR=$work NO_AT_BRIDGE=1
hsetroot -add '#1d3350' -add '#5a7c93' -gradient 0 >/dev/null
openbox --sm-disable 2>/dev/null &
await wmctrl -m
picom --backend xrender --config /dev/null 2>/dev/null &
compositor=$!
await sh -c 'xwininfo -root -tree | grep picom'
