# shellcheck shell=bash
# Shared by tools/run and tools/check. Paths are relative to the checkout, which must be the working directory.

say() { printf 'merel: %s\n' "$*" >&2; }

# list_packages <list file>...
list_packages() { sed -e 's/[[:space:]]*#.*//' -e '/^$/d' "$@"; }

# missing_packages <list file>...
missing_packages() {
    local installed line name
    installed=$(dpkg-query --show --showformat='${db:Status-Status}:${Package}\n')
    list_packages "$@" | while read -r line; do
        for name in ${line//|/ }; do
            [[ $'\n'$installed$'\n' == *$'\n'"installed:$name"$'\n'* ]] && continue 2
        done
        echo "$line"
    done
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif [[ -t 2 ]]; then
        sudo "$@"
    else
        sudo --non-interactive "$@" # a front-end started us, and nobody would see a prompt
    fi
}

# install_packages <list file>...
# Never fails: what it cannot install may have come another way, and the build will tell.
install_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]}"
    # Stages run side by side in CI, and apt does not wait for all of its own locks.
    local apt=(flock --close tools/setup env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, though the others may have all we need.
    as_root "${apt[@]}" update >&2 || true
    as_root "${apt[@]}" satisfy --yes --no-install-recommends "${missing[@]}" >&2 ||
        say "could not install them; as root, run: apt-get install ${missing[*]%% |*}"
}

# name_packages <list file>...
name_packages() {
    say "this needs a C++20 compiler, CMake 3.22 and these packages (Debian's names; install your system's own):"
    say "$(list_packages "$@" | sed 's/ |.*//' | tr '\n' ' ')"
}

# Holds descriptor 9 until it is closed, so that one process at a time looks at or writes to build/.
lock_release_build() {
    exec 9<CMakeLists.txt
    flock 9 2>/dev/null || true # some systems and network drives have no locks
}

# configured_here <build folder>: false also if it came along when the checkout was moved or copied.
configured_here() {
    local source
    source=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$1/CMakeCache.txt" 2>/dev/null) && [[ $source -ef . ]]
}

# configure <preset> <build folder> [cmake option]...
configure() {
    if ! configured_here "$2" || [[ ! -f $2/build.ninja ]]; then
        rm -rf "$2/CMakeCache.txt" "$2/CMakeFiles"
    fi
    cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
}

core_count() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# conda_packages <folder> [option]... <package>...: installs them there from conda-forge, unless that was done before.
conda_packages() {
    [[ ! -f $1/.complete ]] || return 0
    command -v micromamba >/dev/null || { say "this needs micromamba on the PATH, to install: ${*:2}" && return 1; }
    rm -rf "$1"
    micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 &&
        touch "$1/.complete"
}

# commit_checkout <folder>: makes a repository there of the checkout as it stands, for trials of a git URL.
commit_checkout() {
    git init --quiet "$1"
    git --git-dir="$1/.git" --work-tree=. add --all
    git -C "$1" -c user.name=trial -c user.email=trial@invalid commit --quiet --message trial
}

# The compiler and CMake do not look in Homebrew's folders, and macOS's own ncurses is too old.
if [[ $OSTYPE == darwin* ]] && homebrew=$(brew --prefix 2>/dev/null); then
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$homebrew/opt/ncurses:$homebrew
    export CPLUS_INCLUDE_PATH=${CPLUS_INCLUDE_PATH:+$CPLUS_INCLUDE_PATH:}$homebrew/include
    export LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$homebrew/lib
fi
