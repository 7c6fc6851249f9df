# Runs commands in a Debian that has nothing but its base system and make.

# The host's own mirror, if the host is a Debian. Given none, debootstrap uses its default.
debian_mirror() (
    . /etc/os-release
    [ "$ID" != debian ] || apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: ${VERSION_CODENAME:-}" 'Component: main' | sed -n 1p
)

# bootstrap SUITE: leaves it in the cache, where it is only ever copied.
bootstrap() {
    [ ! -d "$cache/$1" ] || return 0
    apps/setup/packages install chroot
    local mirror=${DEBIAN_MIRROR:-$(debian_mirror)}
    as_root unshare --mount --pid --fork --kill-child \
        debootstrap --variant=minbase "$1" "$work/base" ${mirror:+"$mirror"}
    as_root mv -T "$work/base" "$cache/$1"
}

# in_bare_debian SUITE COMMANDS: runs them in a copy of the tree.
in_bare_debian() {
    local root=$work/root downloads=$cache/$1-packages status=0
    bootstrap "$1"
    as_root cp -a "$cache/$1" "$root"
    copy_tree "$work/src"
    as_root mv "$work/src" "$root/src"

    # It reaches the mirror as the host does, and need not survive a power cut.
    as_root cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc"
    apt-config dump | sed -nE '/^Acquire::(Check-|https?::Proxy)/p' |
        as_root tee "$root/etc/apt/apt.conf.d/host" >/dev/null
    as_root tee "$root/etc/dpkg/dpkg.cfg.d/unsafe-io" <<<force-unsafe-io >/dev/null

    mkdir -p "$downloads"
    link_packages "$downloads" "$root/var/cache/apt/archives"
    as_root "$HERE/enter" "$root" \
        "apt-get update -qq && apt-get install -qq -y make && cd /src/nxcube && export WERROR=1 && $2" ||
        status=$?
    link_packages "$root/var/cache/apt/archives" "$downloads"
    return $status
}

# link_packages FROM TO
link_packages() {
    as_root find "$1" -maxdepth 1 -name '*.deb' -exec cp -lf -t "$2" {} +
}
