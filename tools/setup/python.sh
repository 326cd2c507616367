# shellcheck shell=bash
# The tools that build and check the Python package. Source common.sh first.

# Sets python_tools to a folder that has them, for the version of Python that $PYTHON names.
install_python_tools() {
    local version
    command -v "${PYTHON:-python3}" >/dev/null || install_packages <(echo python3)
    version=$("${PYTHON:-python3}" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    python_tools=$PWD/build-python/$version/tools
    conda_packages "$python_tools" \
        "python=$version" pip 'cmake>=3.26' nanobind=2.12 scikit-build-core=1 flake8=7 mypy=1.20 pytest=9 \
        auditwheel patchelf python-build numpy=2
}
