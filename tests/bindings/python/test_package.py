import ast
import re
import subprocess
from importlib import metadata
from pathlib import Path

import merel
from support import ROOT, program


def test_it_is_the_installed_package_of_the_programs_version() -> None:
    assert ROOT not in Path(merel.__file__).parents
    assert metadata.version("merel") == merel.__version__
    assert merel.__version__ in program("--version").split()


def test_it_carries_its_types_and_licences() -> None:
    names = {file.name for file in metadata.files("merel") or ()}
    assert names >= {"py.typed", "_core.pyi", "LICENSE", "notices.md"}


def test_the_stub_names_what_the_extension_has() -> None:
    def declared(body: list[ast.stmt]) -> set[str]:
        return {
            ast.unparse(node.target) if isinstance(node, ast.AnnAssign)
            else getattr(node, "name", "_") for node in body}

    stub = ast.parse(Path(merel.__file__).with_name("_core.pyi").read_text())
    scopes = [(merel._core, stub.body)] + [
        (getattr(merel._core, node.name), node.body)
        for node in stub.body if isinstance(node, ast.ClassDef)]
    for scope, body in scopes:
        differences = declared(body) ^ set(vars(scope))
        assert [name for name in differences if name[0] != "_"] == []


def test_it_needs_only_the_c_and_cpp_run_times() -> None:
    needs = subprocess.check_output(["ldd", merel._core.__file__], text=True)
    names = set(re.findall(r"lib(\S+)\.so\S* =>", needs))
    assert {"c"} <= names <= {"c", "m", "dl", "pthread", "gcc_s", "stdc++"}
