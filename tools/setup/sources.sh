# shellcheck shell=bash
# The libraries for a target that has no packages of them. Needs common.sh. See tools/cmake/dependencies.cmake.

# debian_source <source package> <folder>: unpacks it from the system's mirrors, and leaves apt's own state alone.
debian_source() {
    [[ ! -d $2 ]] || return 0
    say "fetching the source of $1"
    local work
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial" "$(dirname "$2")"
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' | grep -E '/(debian|ubuntu|ubuntu-ports)/? [a-z]+ main$' | sort -u >"$work/sources.list" || true
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
    if ! (cd "$work" && "${apt[@]}" update && "${apt[@]}" source "$1") >&2; then
        say "apt could not fetch the source of $1; unpack it into $2 yourself"
        rm -rf "$work"
        return 1
    fi
    mv "$work/$1"-*/ "$2"
    rm -rf "$work"
}

# prepare_dependencies <folder>: fills a folder for MEREL_DEPENDENCIES. The headers are the host's, linked one by one,
# since the rest of /usr/include is for the host alone.
prepare_dependencies() {
    mkdir -p "$1/include"
    ln -sf /usr/include/{boost,fmt,nlohmann,xxhash.h} "$1/include"
    debian_source libzstd "$1/zstd"
}
