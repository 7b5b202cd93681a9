"""Graph files and their tables of heuristics, as other programs and people write them."""

import bz2
import gzip
import lzma

import networkx as nx
import pytest
from documents import read_graph

from boardproof import InputError, InputWarning
from boardproof.formats.graphs.vertex_numbers import read_vertex_numbers

ROADS = [("a", "b", 2), ("b", "c", 3)]
PATH = [("a", "b", None), ("b", "c", None)]


@pytest.fixture
def saved(tmp_path):
    def save(data, name="g.txt"):
        path = tmp_path / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    return save


def edges(graph):
    return sorted(graph.edges(data="weight"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sep=;\na;b;2\nb;c;3", ROADS),
        ("a,x;b,x;2", [("a,x", "b,x", 2)]),
        ("a b 2,5\nb c 3", [("a", "b", 2.5), ("b", "c", 3)]),
        ("# an undirected graph\na b 2\nb c 3", ROADS),
        ("Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,2\nb,c,Undirected,1,,3", ROADS),
        (";a;b;c\na;0;2;0\nb;2;0;3\nc;0;3;0", ROADS),
        ("a b c\na 0 2 inf\nb 2 0 3\nc inf 3 0", ROADS),
        ("  1 2 3\n1 0 4 0\n2 4 0 5\n3 0 5 0", [("1", "2", 4), ("2", "3", 5)]),
        ("town,a,b,c\na,-,2,\nb,2,-,3\nc,,3,-", ROADS),
        ('"from" "to" "km"\n"1" "a" "b" 2\n"2" "b" "c" 3', ROADS),
        ('"","V1","V2","V3"\n"1","a","b",2\n"2","b","c",3', ROADS),
        ('from,to,km,note\na,b,2,"steep,\n\n""old"" road"\nb,c,3,', ROADS),
        ('"New\nYork",Salem,2', [("New York", "Salem", 2)]),
        ("person1,person2\na,b\nb,c", PATH),
        ("x y\na b\nb c", [*PATH, ("x", "y", None)]),
        ("source,target\n3,2\n1,2\n1,3", [("2", "1", None), ("3", "1", None), ("3", "2", None)]),
        (
            "1 2 5\n1 3 4\n2 4 1\n3 5 2",
            [("1", "2", 5), ("1", "3", 4), ("2", "4", 1), ("3", "5", 2)],
        ),
        (
            "1 2 5\n2 3 4\n3 4 1\n1 3 2",
            [("1", "2", 5), ("2", "3", 4), ("3", "4", 1), ("1", "3", 2)],
        ),
        (",2,3\n2,0,4\n3,4,0", [("2", "3", 4)]),
        ("a;b;1.414\nb;c;0.5", [("a", "b", 1.414), ("b", "c", 0.5)]),
        ("a: b\nb: a c", PATH),
        ("a: New York, b\nNew York:", [("a", "New York", None), ("a", "b", None)]),
    ],
)
def test_undirected_spellings(saved, text, expected):
    graph = read_graph(saved(text))
    wanted = nx.Graph([(tail, head, {"weight": w} if w else {}) for tail, head, w in expected])
    assert type(graph) is nx.Graph
    assert {vertex: {*graph[vertex]} for vertex in graph} == {v: {*wanted[v]} for v in wanted}
    assert [graph[tail][head].get("weight") for tail, head, _ in expected] == [
        cost for *_, cost in expected
    ]


@pytest.mark.parametrize(
    ("text", "directed", "expected"),
    [
        ("a b 2\nb c 3", True, ROADS),
        ("a: b\nb: c", True, PATH),
        ("Source,Target,Type\na,b,Directed\nb,c,Directed", False, PATH),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", False, [*PATH, ("c", "b", None)]),
        ("from,to,one-way\na,b,yes\nb,c,no", False, [*PATH, ("c", "b", None)]),
        (",a,b\na,0,2\nb,5,0", False, [("a", "b", 2), ("b", "a", 5)]),
        (",a,b,c\na,0,2,0\nb,0,0,3\nc,0,0,0", False, ROADS),
    ],
)
def test_directed_spellings(saved, text, directed, expected):
    graph = read_graph(saved(text), directed=directed)
    assert (type(graph), edges(graph)) == (nx.DiGraph, expected)


@pytest.mark.parametrize(
    "text",
    ["a -- b", "Source,Target,Type\na,b,Undirected", "\n".join(nx.generate_gml(nx.path_graph(2)))],
)
def test_a_stated_direction_is_not_overruled(saved, text):
    with pytest.raises(InputError, match="contradicts"):
        read_graph(saved(text), directed=True)


@pytest.mark.parametrize(("directed", "kind"), [(False, nx.MultiGraph), (True, nx.MultiDiGraph)])
def test_parallel_edges_are_kept(saved, directed, kind):
    graph = read_graph(saved("a b 5\na b 2"), directed=directed)
    assert (type(graph), edges(graph)) == (kind, [("a", "b", 2), ("a", "b", 5)])


def test_names_with_spaces_do_not_survive_an_adjacency_list(tmp_path):
    nx.write_adjlist(nx.path_graph(["New York", "Boston"]), tmp_path / "g.adjlist")
    with pytest.raises(InputError, match="names without spaces"):
        read_graph(tmp_path / "g.adjlist")


def test_the_cost_and_the_unused_columns_are_named(saved):
    with pytest.warns(InputWarning, match="not used: (id|closed)$"):
        graph = read_graph(saved("id,from,to,km,oneway,closed,note\n7,a,b,2,yes,yes,"))
    assert graph.graph == {"cost_name": "km"}
    assert read_graph(saved("from,to,oneway\na,b,1")).graph == {"cost_name": None}


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_files_keep_their_format(saved, suffix, library):
    data = library.compress(b"b a c\n")
    assert sorted(read_graph(saved(data, f"g.adjlist.{suffix}"))["b"]) == ["a", "c"]
    with pytest.raises(InputError, match="cannot read"):
        read_graph(saved(data[:-9], f"cut.adjlist.{suffix}"))


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("g.txt", "c a graph\np edge 2 1\ne 1 2", "DIMACS"),
        ("g.txt", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5", "Matrix Market"),
        ("g.txt", "1 a\n2 b\n#\n1 2", "Trivial Graph Format"),
        ("g.txt", "LEDA.GRAPH\nstring\nint\n-1", "LEDA"),
        ("g.txt", "dl n=2\ndata:\n0 1\n1 0", "UCINET DL"),
        ("g.txt", "nodedef>name VARCHAR\na", "GDF"),
        ("g.txt", "NAME: tour\nTYPE: TSP", "TSPLIB"),
        ("g.txt", "graph TD\na --> b", "Mermaid"),
        ("g.txt", ">>digraph6<<&AO", "digraph6"),
        ("g.lgl", "# a\nb", "LGL"),
        ("g.metis", "2 1\n2\n1", "METIS"),
        ("g.yml", "a: [b]", "YAML"),
    ],
)
def test_other_formats_are_refused_by_name(saved, name, text, kind):
    with pytest.raises(InputError, match=f"found {kind};"):
        read_graph(saved(text, name))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("from,to,km\na,b,2\nb,c,far", 3, "expected a finite number"),
        ('from,to,km,note\na,b,2,"two\nlines"\nb,c,,', 4, "a cost"),
        ('a,b,"1,200"', 1, "reads two ways"),
        ("from,to,Two way\na,b,FALSE", 2, "under oneway"),
        (",A,B,Sum\nA,0,1,1\nB,1,0,1\nSum,1,1,2", 4, "sums"),
        ("To/From,A,B,C\nA,0,0,1\nB,2,0,0\nC,0,3,0", 1, "transpose"),
        ("0,1,2\n0,2,9\n2,0,3\n9,3,0", 1, "needs names"),
        (",2,3\n2,,4\n3,4,", 1, "costs or names"),
        (";2;3;5\n2;;4;6\n3;4;;7\n5;6;7;", 1, "costs or names"),
        ("1 0 0\n2 5 5\n3 2 9\n1 2 7\n2 3 4", 1, "skip=3"),
        ("1 0 0\n2 3 4\n3 1 2\n4 2 2\n1 2 5\n2 3 4\n3 4 1", 1, "table of places.*skip=4"),
        ("0 0 0\n1 2 0\n2 1 1\n0 1 2\n1 2 2", 1, "table of places.*skip=3"),
        ("*Vertices 2\n*Edges\n1 2\n*Vertices 3\n*Edges\n2 3", 4, "one .Vertices"),
        ("0,1.5,2\n1,4.5,0\n2,7.25,3\n0,1,7\n2,1,4", 1, "skip=3"),
        ("a,b,1\n#b,c,2\nb,d,1", 2, "space after the #"),
        ("a,b\nb,#N/A", 2, "a name for each end"),
        ("from,to\na,b\nsource,target\nb,c", 3, "second header"),
        ("a b 1\nb c far\nc d 2", 2, "expected an edge"),
        ("Ash Elm 4\nNew York Ash 2\nElm Oak 1", 2, "commas"),
        ("New York Ash 2\nAsh Elm 4\nElm Oak 1", 1, "commas"),
        ("a,b,1\nb c 2\nb,d,1", 2, "separator"),
        ("a,b,1\nb,c,2\nTotal,,3", 3, "a name for each end"),
        ("from,to,lit\na,b,1", 2, "lit"),
        ("a b {'weight': }", 1, "dict"),
        ("0 2 3 5\n2 0 4 6\n3 4 0 7\n5 6 7 0", 1, "needs names"),
        ("-,2,3,5\n2,-,4,6\n3,4,-,7\n5,6,7,-", 1, "needs names"),
        ("1 0 0\n2 5 5\n# edges\n1 2 7", 1, "skip=2"),
        ("Directed graph\nS A\nG A", 1, "undirected=True"),
        (",a,b\na,0,-2\nb,1,0", 2, "write 0"),
        (",a,b,c\na,0,1,4\nb,1,0,2\nc,4,2,0\nTotal,5,3,6", 1, "the same names"),
        ("*Vertices 2\n*Edges\n1 3", 3, "numbered vertices"),
        ("*Vertices 2\n*Edgeslist\n1 2", 2, "Edges"),
        ("*Vertices 1\n1 a\n2 b", 3, "a new vertex"),
        ("Ash,Elm,Oak\n0,1,0\n1,0,1\n0,1,0", 2, "adjacency matrix"),
        (",a,b,c\na,0,2,7\nb,,0,3\nc,,,0", 1, "one half"),
        ("a: b 2 c 7\nb: c 3", 1, "give costs in a list of edges"),
        ("a b 2\nb c 3\nstart a\ngoal c", 3, "a cost, as on the other"),
        ("a b 2\nb c 3\n\na 5\nb 3", 4, "table of places"),
        ("a;b;2,5\nb;c;1.300", 2, "write 1300 or 1.3000"),
        ("city,km\na,4\nb,0", 1, "a title or a header"),
        ("a b 2\nb c\nc d 1", 2, "a cost, as on the other edges"),
        ("from,to,oneway\na,b,-1", 2, "under oneway"),
        ("from,to,oneway\na,b,yes\nb,c,", 3, "a direction"),
        ("4 3\n1 2\n2 3\n3 1", 1, "skip=1 if it is the counts"),
    ],
)
def test_a_refusal_quotes_the_line(saved, text, line, cause):
    with pytest.raises(InputError, match=f"line {line}: .*{cause}") as refusal:
        read_graph(saved(text))
    assert repr(text.split("\n")[line - 1]) in str(refusal.value)


@pytest.mark.parametrize("names", ["Año €5", "Données é", "Œuf Šibenik", "Ñu Ñ", "a b"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"],
)
def test_names_survive_each_encoding(saved, names, encoding):
    assert list(read_graph(saved(names.encode(encoding)))) == names.split()


@pytest.mark.parametrize(
    "text",
    [
        "a,4\nb,2.5\nc,0",
        "Distances to c\n\ncity;km\na;4\nb;2,5\nc;0",
        "h,vertex\n4,a\n2.5,b\n0,c",
        ",0\na,4\nb,2.5\nc,0",
        ",city,km\n0,a,4\n1,b,2.5\n2,c,0",
        '"city" "km"\n"1" "a" 4\n"2" "b" 2.5\n"3" "c" 0',
        "a: 4\nb: 2.5\nc: 0",
        "h(a) = 4\nh(b) = 2.5\nc=0",
        "city,h,note\na,4,far\nb,2.5,\nc,0,the goal",
        "Label,Vertex,x,y,H\nAsh,a,1,1,4\nBirch,b,2,2,2.5\nCedar,c,3,3,0",
    ],
)
def test_vertex_numbers(saved, text):
    assert read_vertex_numbers(saved(text)) == {"a": 4, "b": 2.5, "c": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("vertex,h", "found none"),
        ("a;1.300\nb;2", "line 1: .* reads two ways"),
        ("a,1\na,4", "line 2: expected each vertex once"),
        ("a,1\nb,NA", "line 2: h: expected a finite number"),
        ("a,1\nb,", "line 2: h: "),
        ("a,1,2\nb,3,4", "line 1: .* need a header"),
        ("city,h1,h2\na,1,4", "line 2: .* vertex and h"),
    ],
)
def test_vertex_number_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_vertex_numbers(saved(text))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("g.json", '{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}', "'b'"),
        ("g.json", '{"nodes": [{"id": "a"}, {"id": "a"}], "links": []}', "repeat an id"),
        ("g.json", '{"nodes": [{"id": 1}, {"id": "1"}], "links": []}', "spelled alike"),
        ("g.json", "[[1, 2]]", "as JSON"),
        ("g.csv", "from,to,km,minutes\na,b,2,3", "cost=.km. or cost=.minutes."),
        ("g.g6", "A_\nA_", "several graphs"),
        ("g.txt", "# only a comment", "no vertices"),
    ],
)
def test_damaged_formats_are_refused(saved, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(saved(text, name))


def test_lights_need_the_direction_too(cli):
    text, command = "# a directed graph\na b\nb c", ("exact", "-", "--graph", "--json")
    cli(*command, stdin=text, code=2)
    found = [cli(*command, way, stdin=text).data for way in ("--directed", "--undirected")]
    assert [data["puzzles"][0]["moves"] for data in found] == [2, 1]
