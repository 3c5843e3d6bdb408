# shellcheck shell=sh
# Sourced by the scripts beside it, which set $root first. `prepare_venv plain` or
# `prepare_venv dev` makes .venv or brings it up to date. PYTHON names the interpreter to use.

venv=$root/.venv

prepare_venv() {
    wanted="$root $(cd "$root" && cat setup.cfg setup.py pyproject.toml gst/search/*.pyx | cksum)"
    is_installed "$1" && return
    # In a pipeline, stdin and stdout belong to the user, and two of us may start at once.
    (
        if command -v flock >/dev/null; then flock 9; fi
        is_installed "$1" || install_into_venv "$1"
    ) 9>>"$root/.venv.lock" </dev/null >&2
}

is_installed() {
    [ -x "$venv/bin/python" ] && [ "$(cat "$venv/installed-$1" 2>/dev/null)" = "$wanted" ]
}

install_into_venv() {
    echo "gst: installing into $venv; this happens once, and takes a minute or a few"
    # An interrupted first run may have left half a package, so it starts again from nothing.
    if [ ! -x "$venv/bin/python" ] || [ -e "$root/.venv.unfinished" ]; then
        python=$(find_python)
        touch "$root/.venv.unfinished"
        "$python" -m venv --clear "$venv"
    fi
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$venv/bin/python" -m ensurepip
    # Byte-compiling all of PyTorch would take longer than the rest of the install.
    if [ "$1" = dev ]; then target=".[dev]" compile=--no-compile; else target=. compile=--compile; fi
    cd "$root" || exit
    if ! "$venv/bin/python" -m pip install "$compile" -e "$target" >"$venv/pip.log" 2>&1; then
        tail -n 25 "$venv/pip.log"
        echo "gst: the install failed (the whole log is $venv/pip.log); run this again to retry"
        exit 1
    fi
    rm -f "$root/.venv.unfinished"
    printf '%s\n' "$wanted" | tee "$venv/installed-plain" >"$venv/installed-$1"
}

find_python() {
    for name in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "gst: Python 3.11 or newer is needed; install it, or name it in PYTHON" >&2
    return 1
}
