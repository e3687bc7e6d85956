# shellcheck shell=bash
# Installs the Debian package of each PROGRAM:PACKAGE whose program is missing.
need_programs() {
    local pair missing=() as_root=()
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "The tests need these packages: ${missing[*]}" >&2
        return 1
    fi
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}
