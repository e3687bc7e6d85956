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

# Puts each of these programs from PyPI on the path, in a virtual environment under the build folder.
need_python_tools() {
    local tool tools
    tools=$(realpath -m "${CARGO_TARGET_DIR:-target}/python")
    PATH=$tools/bin:$PATH
    for tool in "$@"; do
        [[ -x $tools/bin/$tool ]] && continue
        python3 -c 'import ensurepip' 2>/dev/null || need_programs ensurepip:python3-venv
        python3 -m venv "$tools"
        "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
    done
}
