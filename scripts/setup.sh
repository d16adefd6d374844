# shellcheck shell=bash
# Installs what a script needs and does not find. Sourced by the other scripts, from the top folder.

# Debian's name, then Homebrew's, for everything that building the game needs.
build_packages=(
    gcc:- libc6-dev:- cmake:cmake ninja-build:ninja pkg-config:pkgconf libuv1-dev:libuv
    libmsgpack-dev:msgpack libncurses-dev:ncurses libsqlite3-dev:sqlite libssl-dev:openssl@3
    libjansson-dev:jansson libutf8proc-dev:utf8proc libinih-dev:inih uthash-dev:uthash
    libmicrohttpd-dev:libmicrohttpd
)

# Also true for a name that an installed package provides.
debian_has() {
    dpkg-query -W -f='${db:Status-Status} ${Package}, ${Provides}\n' |
        grep -E "^installed (.*, )?$1( |,|$)" >/dev/null
}

# Two packages go by other names in some releases.
debian_name() {
    case $1 in
    libmsgpack-dev) debian_has "$1" || ! debian_knows libmsgpack-c-dev || set -- libmsgpack-c-dev ;;
    libclang-rt-dev) debian_knows "$1" || set -- clang ;; # There it comes with clang.
    esac
    echo "$1"
}

debian_knows() {
    debian_has "$1" || [[ -n $(apt-cache madison "$1") ]]
}

# Prints those of the packages named that are not installed.
debian_missing() {
    local package
    for package in "$@"; do
        debian_has "$package" || package=$(debian_name "$package")
        debian_has "$package" || echo "$package"
    done
}

install_with_apt() {
    local missing as_root=()
    mapfile -t missing < <(debian_missing "$@")
    ((${#missing[@]} > 0)) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    mapfile -t missing < <(debian_missing "$@") # The fresh lists may know newer names.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_with_brew() {
    local package wanted=()
    for package in "$@"; do
        [[ $package == - ]] || brew list "$package" &>/dev/null || wanted+=("$package")
    done
    if ((${#wanted[@]} > 0)); then
        echo "Installing with Homebrew: ${wanted[*]}" >&2
        brew install "${wanted[@]}" >&2
    fi
    # Homebrew keeps these two out of the default search path.
    PKG_CONFIG_PATH="$(brew --prefix ncurses)/lib/pkgconfig:$(brew --prefix sqlite)/lib/pkgconfig:${PKG_CONFIG_PATH:-}"
    export PKG_CONFIG_PATH
}

# install_packages [DEBIAN_PACKAGE...]: the build's packages, and on Debian or Ubuntu these too.
install_packages() {
    if command -v apt-get >/dev/null; then
        install_with_apt "${build_packages[@]%:*}" "$@"
    elif command -v brew >/dev/null; then
        install_with_brew "${build_packages[@]#*:}"
    elif [[ ! -e build/build.ninja ]]; then
        echo "Neither apt-get nor Homebrew is here. If the build fails, install your system's" >&2
        echo "equivalents of: ${build_packages[*]%:*} $*" >&2
    fi
}
