# shellcheck shell=bash
# The libraries for a target that has no packages of them. Needs common.sh. See tools/cmake/dependencies.cmake.

# debian_source <source package> <folder> [part]: unpacks it, or only that folder of it, from the system's mirrors.
# It leaves apt's own state alone.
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
    if ! (cd "$work" && "${apt[@]}" update && "${apt[@]}" source ${3:+--download-only} "$1") >&2; then
        say "apt could not fetch the source of $1; unpack it into $2 yourself"
        rm -rf "$work"
        return 1
    fi
    if [[ -n ${3:-} ]]; then
        mkdir "$work/$1-part"
        tar --extract --file "$work/$1"_*.orig.tar.* --directory "$work/$1-part" --strip-components=1 --wildcards "*/$3"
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

# Of the host's headers, as in 1.74.
boost_version() { sed -n 's/^#define BOOST_LIB_VERSION "\(.*\)_\(.*\)"/\1.\2/p' /usr/include/boost/version.hpp; }

# prepare_program_options <folder>: adds what the program needs besides, in the version of the host's Boost headers.
prepare_program_options() {
    debian_source "boost$(boost_version)" "$1/boost" libs/program_options/src
}

# debian_libraries <architecture> <folder> <package>...: unpacks another architecture's packages there, without what
# they depend on and without their shared libraries. It leaves the state of apt and dpkg alone.
debian_libraries() {
    [[ ! -d $2 ]] || return 0
    say "fetching libraries for $1"
    local work file
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial" "$(dirname "$2")"
    local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Dir::State::Status=/dev/null
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root
        -o Acquire::Languages=none -o Acquire::GzipIndexes=false)
    # One source that lacks the architecture fails the update, though the others may have all we need.
    if ! (cd "$work" && { "${apt[@]}" update || true; } && "${apt[@]}" download "${@:3}") >&2; then
        say "apt could not fetch these for $1; unpack them into $2 yourself: ${*:3}"
        rm -rf "$work"
        return 1
    fi
    for file in "$work"/*.deb; do dpkg-deb --extract "$file" "$work/root"; done
    find "$work/root" -name '*.so' -delete
    mv "$work/root" "$2"
    rm -rf "$work"
}
