# Shared by the scripts: installs the Debian packages that are missing, or names them on other systems.
# shellcheck shell=bash

# What the program needs to build, and to draw with no graphics card.
# shellcheck disable=SC2034
BUILD_PACKAGES=(gcc libc6-dev libvulkan1 mesa-vulkan-drivers)
# What it loads when it opens a window.
# shellcheck disable=SC2034
WINDOW_PACKAGES=(libfontconfig1 libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0 libwayland-client0)

need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. You need what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_rust() {
    command -v cargo >/dev/null || { echo "snowhill needs Rust 1.95 or later: see https://rustup.rs" >&2; exit 1; }
}

# Builds tests, with arguments as for `cargo test`, and prints each executable as a kind, such as bin or test, and a path.
build_tests() {
    cargo test --locked --no-run --message-format=json-render-diagnostics "$@" |
        sed -n 's/.*"kind":\["\([a-z]*\)"\].*"executable":"\([^"]*\)".*/\1 \2/p'
}

# Builds the release binary, and sets `snowhill` to its path. Call it with `root` set to the checkout.
build_release() {
    need_rust
    cargo build --release --locked --manifest-path "${root:?}/Cargo.toml"
    snowhill=${CARGO_TARGET_DIR:-$root/target}/release/snowhill
}
