# shellcheck shell=bash disable=SC2034 # The scripts that source this file use its lists.
# Functions that the other scripts share, mostly for installing the packages that are missing. The
# scripts source this file from the top folder.

# These are the packages that building the game needs. Each entry gives Debian's name and then
# Homebrew's, where "-" means that macOS needs no package.
build_packages=(
    gcc:- libc6-dev:- cmake:cmake ninja-build:ninja pkg-config:pkgconf libuv1-dev:libuv
    libmsgpack-dev:msgpack libncurses-dev:ncurses libsqlite3-dev:sqlite libssl-dev:openssl@3
    libjansson-dev:jansson libutf8proc-dev:utf8proc uthash-dev:uthash
    libmicrohttpd-dev:libmicrohttpd libcurl4-openssl-dev:- libhttp-parser-dev:llhttp
    libwslay-dev:wslay libqrencode-dev:qrencode
)

browser_packages=(chromium-headless-shell chromium-sandbox)
release_packages=(git libinih-dev) # These build release 1.0.0, which used inih.
sanitizer_packages=(clang libclang-rt-dev lld)

# These are the further Debian packages that the tests need. Installing sshd or nginx also starts it,
# and lintian is large, so outside CI their tests run only where they are installed already.
test_packages=(
    libcmocka-dev tmux screen ncurses-term procps python3-pytest python3-pytest-xdist python3-msgpack
    python3-pytest-timeout python3-numpy openssl openssh-client dpkg-dev file groff-base
    python3-wsproto zbar-tools ${CI:+openssh-server lintian nginx-light}
    "${browser_packages[@]}" "${release_packages[@]}"
)

# Succeeds if the package is installed, or if an installed package provides that name.
debian_has() {
    dpkg-query -W -f='${db:Status-Status} ${Package}, ${Provides}\n' |
        grep -E "^installed (.*, )?$1( |,|$)" >/dev/null
}

# Prints the name that a package has in this release of Debian or Ubuntu.
debian_name() {
    case $1 in
    libmsgpack-dev) debian_has "$1" || ! debian_knows libmsgpack-c-dev || set -- libmsgpack-c-dev ;;
    libclang-rt-dev) debian_knows "$1" || set -- clang ;; # Older releases put it in clang.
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

# install_packages [DEBIAN_PACKAGE...]
# Installs the packages that the build needs and, on Debian or Ubuntu, those named too.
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

# build_preset PRESET [CMAKE_ARGUMENT...]
# Configures and builds, and shows everything but the lines of progress.
build_preset() {
    cmake --preset "$1" --log-level=WARNING >/dev/null
    cmake --build --preset "$@" | { grep -v '^\[' || true; }
}

# run_end_to_end_tests PROGRAM_FOLDER [PYTEST_ARGUMENT...]
# Only Debian's own python3 sees Debian's Python packages. Most tests wait more than they work, so
# three run on each core. The timeout turns a test that hangs into a failure with its name.
run_end_to_end_tests() {
    /usr/bin/python3 tests/e2e/releases.py
    # Compiling the tests takes seconds, so it is done once here and not again by every worker.
    env -u PYTHONDONTWRITEBYTECODE /usr/bin/python3 -m pytest -p no:cacheprovider --collect-only \
        tests/e2e >/dev/null || true # The run below reports any error.
    TERRARIUM_BIN=$1 /usr/bin/python3 -m pytest -q -rfEs -p no:cacheprovider --timeout 300 \
        --numprocesses "$((3 * $(nproc)))" tests/e2e "${@:2}"
}
