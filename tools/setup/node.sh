# shellcheck shell=bash
# Node's tools live in build-web/node, and JavaScript is copied there to be built, so the source has no node_modules.
# Needs common.sh.

node_folder=$PWD/build-web/node

# Debian 12's own Node.js is too old, so a machine without a newer one gets conda-forge's.
has_node() { command -v npm >/dev/null && node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; }
has_node || PATH=$PWD/build-web/nodejs/bin:$PATH

install_node_tools() {
    has_node || conda_packages "$PWD/build-web/nodejs" nodejs=20
    mkdir -p "$node_folder"
    cp tools/setup/node/* "$node_folder"
    cmp -s "$node_folder"/{package-lock.json,node_modules/installed-lock.json} && return
    (cd "$node_folder" && npm ci --no-audit --no-fund --ignore-scripts >&2 &&
        cp package-lock.json node_modules/installed-lock.json)
}

# stage_sources <folder> <name>: a fresh copy in $node_folder/<name>.
stage_sources() {
    rm -rf "${node_folder:?}/$2"
    cp -r "$1" "$node_folder/$2"
}
