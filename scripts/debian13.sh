# Shared by the scripts that test on Debian 13, whose Mesa and desktops are newer. They need root.
# Source it after packages.sh, in the checkout.
# shellcheck shell=bash

debian13=$(realpath -m "${DEBIAN13_ROOT:-${CARGO_TARGET_DIR:-target}/debian13}")
[ "$(id -u)" = 0 ] || { echo "These tests make a Debian 13 system in $debian13, which needs root." >&2; exit 1; }

# Makes the system if need be, from the archive that apt already uses, and installs packages in it.
need_debian13() {
    if [ ! -e "$debian13/.ready" ]; then
        need_packages debootstrap eatmydata
        local archive
        # shellcheck disable=SC2016
        archive=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | head -1)
        eatmydata debootstrap --variant=minbase --include=eatmydata trixie "$debian13" ${archive:+"$archive"} >/dev/null
        # No package may start a service.
        printf '#!/bin/sh\nexit 101\n' | install -m755 /dev/stdin "$debian13/usr/sbin/policy-rc.d"
        printf 'path-exclude=/usr/share/%s/*\n' doc man locale >"$debian13/etc/dpkg/dpkg.cfg.d/lean"
        cp /etc/hosts "$debian13/etc/"
        chroot "$debian13" useradd --create-home tester
        chroot "$debian13" apt-get update -qq
        touch "$debian13/.ready"
    fi
    in_debian13 root env DEBIAN_FRONTEND=noninteractive eatmydata apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Runs a command there as a user. The checkout and its builds have the same paths inside, and all that the command
# starts or mounts ends with it.
in_debian13() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child --mount-proc="$debian13/proc" bash -ec '
        root=$1 builds=$2 user=$3
        shift 3
        mount --rbind /dev "$root/dev"
        mount -t tmpfs -o mode=1777 tmpfs "$root/tmp"
        mkdir -m1777 "$root/tmp/.X11-unix"
        for folder in "$PWD" "$builds"; do
            mkdir -p "$root$folder"
            mount --bind "$folder" "$root$folder"
        done
        chroot --userspec="$user:$user" "$root" env -i -C "$PWD" HOME=/tmp LANG=C.UTF-8 PATH=/usr/bin:/usr/sbin "$@"
    ' - "$debian13" "$(realpath "${CARGO_TARGET_DIR:-target}")" "$@"
}
