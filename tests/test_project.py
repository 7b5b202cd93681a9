"""The layering, the packaging and the documented API."""

import ast
import doctest
import importlib
import inspect
import re
import tomllib
from importlib.util import resolve_name
from operator import attrgetter

import networkx as nx

import boardproof

LAYERS = ["commands", "report", "grading", "solve", "formats", "graph", "models", "puzzles"]


def sources(root):
    return [file for layer in LAYERS for file in sorted((root / layer).rglob("*.py"))]


def module_name(root, file):
    return ".".join(["boardproof", *file.relative_to(root).with_suffix("").parts])


def imports_of(root):
    """Each module with the modules of ours that it imports, inside functions too."""
    graph = nx.DiGraph()
    files = {module_name(root, file).removesuffix(".__init__"): file for file in sources(root)}
    for name, file in files.items():
        graph.add_node(name)
        package = module_name(root, file.parent)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            targets = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                inner = [f"{base}.{alias.name}" for alias in node.names]
                targets = [target if target in files else base for target in inner]
            graph.add_edges_from((name, t) for t in targets if t.split(".")[0] == "boardproof")
    return graph


def test_imports_point_down_and_searches_and_models_stay_apart(root):
    for importer, imported in imports_of(root).edges:
        layer = importer.split(".")[1]
        below = ["puzzles"] if layer in ("graph", "formats") else LAYERS[LAYERS.index(layer) :]
        assert imported.partition(".")[2].split(".")[0] in [layer, *below], (importer, imported)


def test_the_checker_and_the_exact_dijkstra_share_no_code_with_what_they_check(root):
    imports = imports_of(root)
    for name in ("boardproof.solve.confirm", "boardproof.solve.proofs.dijkstra"):
        assert name in imports, name
        assert list(imports.successors(name)) == [], name


def test_no_files_import_each_other_in_a_circle(root):
    assert next(nx.simple_cycles(imports_of(root)), None) is None


def test_every_package_ships(root):
    listed = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {"boardproof"} | {module_name(root, f.parent) for f in sources(root)}


def test_docstring_examples_run(root):
    modules = [importlib.import_module(module_name(root, file)) for file in sources(root)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_public_api_is_documented(root):
    page = (root / "docs" / "library.md").read_text(encoding="utf-8")
    for name in boardproof.__all__:
        assert getattr(boardproof, name).__doc__
        assert f"`{name}" in page


def test_documented_signatures_are_the_real_ones(root):
    page = (root / "docs" / "library.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"`([\w.]+)\(([^`]*)\)`", page))
    functions = [n for n in boardproof.__all__ if inspect.isfunction(getattr(boardproof, n))]
    assert set(functions) <= documented.keys()
    for name, written in documented.items():
        if name.split(".")[0] in boardproof.__all__:
            real = inspect.signature(attrgetter(name)(boardproof))
            bare = [
                p.replace(annotation=p.empty, default=p.empty) for p in real.parameters.values()
            ]
            without_defaults = re.sub(r"=(\(.*?\)|[^,]*)", "", written)
            assert f"({without_defaults})" == str(inspect.Signature(bare)), name
            for key, default in re.findall(r"(\w+)=(\(.*?\)|[^,]*)", written):
                assert real.parameters[key].default == ast.literal_eval(default), name


def pages(root):
    return [root / "README.md", root / "CHANGELOG.md", *sorted((root / "docs").glob("*.md"))]


def test_python_examples_in_the_docs_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "".join(page.read_text(encoding="utf-8") for page in pages(root))
    examples = re.findall(r"```python\n(.*?)```", text, re.S)
    assert len(examples) >= 2
    for example in examples:
        names = {}
        exec(example, names)
        for name, function in names.items():
            if name.startswith("test_"):
                function()


def test_links_in_the_docs_lead_somewhere(root):
    for page in pages(root):
        for file, anchor in re.findall(
            r"]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert anchor in [
                    re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
                ], (
                    page.name,
                    anchor,
                )
