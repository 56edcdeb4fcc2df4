# shellcheck shell=bash
# What `.ci/run` and `.ci/cross` share. They read it from the repository's root.

target=${CARGO_TARGET_DIR:-$PWD/target}

ARM=aarch64-unknown-linux-gnu
WASM=wasm32-unknown-unknown
DESKTOPS=(x86_64-pc-windows-msvc aarch64-apple-darwin)

# Installs those of the named Debian packages that are missing.
install_packages() {
    local as_root=()
    dpkg -s "$@" &>/dev/null && return
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" >/dev/null
}

install_npm_tools() {
    npm --prefix "$1" ci --no-audit --no-fund --loglevel error
}

install_browser_tools() {
    command -v "${CHROMIUM:-chromium}" >/dev/null || install_packages chromium
    command -v ps >/dev/null || install_packages procps
    install_npm_tools morris-board
}

# Switches to the oldest supported Rust, with the other platforms' standard libraries.
use_oldest_rust() {
    local version prefix targets=("$ARM" "$WASM" "${DESKTOPS[@]}")
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    prefix=${CROSS_RUST:-$target/rust-$version}
    if [[ ! -x $prefix/bin/cargo ]] && command -v micromamba >/dev/null; then
        micromamba create -qy -p "$prefix" -c conda-forge "rust=$version" "rust-src=$version" \
            "${targets[@]/#/rust-std-}"
    fi
    if [[ -x $prefix/bin/cargo ]]; then
        export PATH=$prefix/bin:$PATH
    else
        rustup toolchain install "$version" --profile minimal -c clippy -c rustfmt -c rust-src \
            "${targets[@]/#/--target=}"
        export RUSTUP_TOOLCHAIN=$version
    fi
    export CARGO_TARGET_DIR=$target/cross CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
}

# Calls the function `check_PART` of each part until one fails, and prints how long each took.
run_parts() {
    local part started times='' known
    known=$(compgen -A function check_ | sed 's/^check_//' | paste -sd ' ')
    for part; do
        [[ " $known " == *" $part "* ]] && continue
        echo "$0: there is no part '$part'. The parts are: $known" >&2
        return 2
    done
    for part; do
        echo "== $0 $part"
        started=$SECONDS
        # In an `if` or before `||`, a part would go on after a failed command.
        (
            set -x
            "check_$part"
        )
        times+=$(printf '\n%-10s %5d s' "$part" $((SECONDS - started)))
        echo "== $0 $part passed in $((SECONDS - started)) s"
    done
    (($# == 1)) || printf '%s\n%-10s %5d s\n' "$times" total "$SECONDS"
}
