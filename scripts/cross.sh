# Shared by the scripts that build for other systems. Source it after packages.sh, with `root` set to the checkout.
# shellcheck shell=bash

# Holds the builds, a Wine prefix and, if need be, a private copy of the toolchain.
cross_cache=$(realpath -m "${CROSS_CACHE:-${root:?}/target/cross}")

# Runs a cargo command for another target, such as: cross aarch64-apple-darwin check
cross() {
    local target=$1
    shift
    local runtime=panic_unwind
    [[ $target != wasm32-* ]] || runtime=panic_abort
    set -- "$1" --locked --target "$target" --target-dir "$cross_cache/target" --manifest-path "$root/Cargo.toml" "${@:2}"
    if [ ! -d "$cross_cache/rust" ] && rustup target add "$target" >&2; then
        cargo "$@"
        return
    fi
    # Where rustup cannot add a target, its standard library is built from conda-forge's copy of the source.
    if [ ! -d "$cross_cache/rust" ]; then
        command -v micromamba >/dev/null || { echo "Neither rustup nor micromamba can supply $target." >&2; exit 1; }
        micromamba create --yes --quiet --no-deps --prefix "$cross_cache/source" --channel conda-forge \
            "rust-src=$(rustc --version | awk '{ print $2 }')" >&2
        mkdir -p "$cross_cache/unfinished"
        cp -a "$(rustc --print sysroot)/." "$cross_cache/unfinished"
        cp -a "$cross_cache/source/lib/rustlib/src" "$cross_cache/unfinished/lib/rustlib"
        mv "$cross_cache/unfinished" "$cross_cache/rust"
    fi
    PATH=$cross_cache/rust/bin:$PATH RUSTC_BOOTSTRAP=1 cargo "$1" "-Zbuild-std=std,$runtime" "${@:2}"
}
