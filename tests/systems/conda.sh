# conda-forge's GCCs, made to stand in for the system's.

# fetch_conda_gcc MAJOR
fetch_conda_gcc() {
    [ ! -e "$cache/gcc$1/complete" ] || return 0
    command -v micromamba >/dev/null || {
        echo "GCC $1 comes from conda-forge, which needs micromamba on the PATH."
        echo 'Install it, or name only the other systems in SYSTEMS.'
        return 1
    }
    micromamba create -q -y -p "$cache/gcc$1" --override-channels -c conda-forge \
        "gcc=$1" "gxx=$1" "gfortran=$1"
    touch "$cache/gcc$1/complete"
}

# wrap_conda_gcc MAJOR [OPTION...]: writes gcc, g++ and gfortran in $work/bin. They use the host's
# headers and libraries in place of conda's own, and have those options as their defaults.
wrap_conda_gcc() {
    fetch_conda_gcc "$1"
    mkdir "$work/bin"
    for name in gcc g++ gfortran; do
        printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "$cache/gcc$1/bin/$name" --sysroot=/ \
            -B/usr/lib/x86_64-linux-gnu -specs="$HERE/multiarch.specs" "${@:2}")" >"$work/bin/$name"
        chmod +x "$work/bin/$name"
    done
}

# require_hardening CC: a mistake in a specs file is silent, so look at what the compiler makes.
require_hardening() {
    "$1" -O2 -o "$work/hardened" -x c - -lm <<'END'
#if _FORTIFY_SOURCE != 3 || !__SSP_STRONG__ || __CET__ != 3 || !__PIE__
#error "Ubuntu's flags are not this compiler's defaults"
#endif
int main(void) { return 0; }
END
    readelf -d "$work/hardened" |
        awk '/BIND_NOW/ { now = 1 } /libm\.so/ { unneeded = 1 } END { exit !now || unneeded }' ||
        { echo "Ubuntu's flags are not this linker's defaults" && return 1; }
}
