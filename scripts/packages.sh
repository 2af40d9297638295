# shellcheck shell=bash disable=SC2034
# The Debian packages that Motes needs, and how to get them. Sourced by ./run and the other scripts.

build_packages=(
    g++ cmake ninja-build pkg-config python3-glad fonts-inter ffmpeg
    libglfw3-dev libglm-dev libimgui-dev libstb-dev libhwy-dev libtbb-dev libfmt-dev libcli11-dev
    libtomlplusplus-dev nlohmann-json3-dev libpng-dev libzip-dev libfast-float-dev libicu-dev
    libegl-dev libgl1 libgl1-mesa-dri libegl-mesa0 libglx-mesa0
)
test_packages=(catch2 xvfb xdotool libx11-dev glslang-tools mesa-vulkan-drivers)

install_missing() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -x ${root:-.}/build/release/motes ]]; then
            echo "There is no apt here, so nothing is installed for you. Motes needs your system's equivalents of" >&2
            echo "these Debian packages: $*" >&2
        fi
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        # Catch2 3 has another name.
        if [[ $package == catch2 ]] && is_installed libcatch2-dev; then continue; fi
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    # One broken source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if apt-cache show libcatch2-dev >/dev/null 2>&1; then missing=("${missing[@]/#catch2/libcatch2-dev}"); fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o Dpkg::Use-Pty=0 -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}
