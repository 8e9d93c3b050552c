"""Whatever a library's writer is told, its file gives the clean answer or a refusal, and never another number."""

import csv
import itertools
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import qipan
from scipy import io, sparse
from scipy.optimize import linear_sum_assignment

SEEDS = 250
PEOPLE = ["Ann", "Bo", "Cy Young", "Di", "Émile", "小明", "O'Neil", "Lee, Jo"]
CHORES = ["wash", "cook", "shop", "iron", "dry up", "扫地", "mend", "dust"]


def labels(dice, words, size):
    start = dice.choice([1, 101, 2020])
    return dice.choice([words[:size], range(size), range(start, start + size), [f"{words[0]}{n}" for n in range(size)]])


def table(dice):
    shape = dice.randint(2, 8), dice.randint(2, 8)
    least, most = dice.choice([(1, 99), (0, 20), (-50, 50), (1000, 90000)])
    costs = np.random.default_rng(dice.getrandbits(32)).integers(least, most, shape)
    costs = costs / 4 if dice.random() < 0.3 else costs
    return pd.DataFrame(costs, index=labels(dice, PEOPLE, shape[0]), columns=labels(dice, CHORES, shape[1]))


def as_csv(dice, frame, path, separators=",,;\t |", **options):
    separator = dice.choice(separators)
    frame.to_csv(
        path,
        sep=separator,
        decimal=dice.choice(".,") if separator == ";" else ".",
        quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
        encoding=dice.choice(["utf-8", "utf-8-sig", "utf-16"]),
        lineterminator=dice.choice(["\n", "\r\n"]),
        **options,
    )


def long(frame):
    return frame.stack().rename_axis(["worker", "task"]).rename("cost").reset_index()


# Each writer, and the share of its files that need no keyword.
TABLE_WRITERS = {
    "default": (0.95, lambda dice, frame, path: frame.to_csv(path)),
    "options": (0.9, lambda dice, frame, path: as_csv(dice, frame, path)),
    "bare": (0.9, lambda dice, frame, path: as_csv(dice, frame, path, index=False, header=False)),
    "no index": (0.4, lambda dice, frame, path: as_csv(dice, frame, path, index=False)),
    "no header": (0.4, lambda dice, frame, path: as_csv(dice, frame, path, header=False)),
    "no corner": (0.8, lambda dice, frame, path: as_csv(dice, frame, path, index_label=False)),
    "named index": (0.4, lambda dice, frame, path: as_csv(dice, frame, path, index_label="id")),
    "two indices": (0.4, lambda dice, frame, path: as_csv(dice, frame.rename_axis("name").reset_index(), path)),
    "long": (0.4, lambda dice, frame, path: as_csv(dice, long(frame), path, index=dice.random() < 0.5)),
    "margins": (
        0.5,
        lambda dice, frame, path: (
            long(frame).pivot_table("cost", "worker", "task", dice.choice(["sum", "mean"]), margins=True).to_csv(path)
        ),
    ),
    "markdown": (0.9, lambda dice, frame, path: frame.to_markdown(path, floatfmt=".2f")),
    "printed": (0.3, lambda dice, frame, path: frame.to_string(path)),
    "excel": (
        0.95,
        lambda dice, frame, path: frame.to_excel(path, startrow=dice.randint(0, 2), startcol=dice.randint(0, 2)),
    ),
    "savetxt": (
        0.9,
        lambda dice, frame, path: np.savetxt(
            path, frame, dice.choice(["%.18e", "%.10g", "%.2f"]), dice.choice(" ,\t"), header=dice.choice(["", "costs"])
        ),
    ),
    "mmwrite": (1, lambda dice, frame, path: path.write_bytes(market(frame.to_numpy(), path))),
}


def market(matrix, path):
    io.mmwrite(own := path.with_suffix(".mtx"), matrix)
    return own.read_bytes()


def check(least, cases):
    """Each case is a file, a function that reads it, and the clean answer."""
    read, wrong = 0, []
    for path, solve, clean in cases:
        try:
            value = solve(path).value
        except ValueError:
            continue
        read += 1
        if value != clean:
            wrong.append(path.read_bytes()[:300])
    assert not wrong
    assert read >= least * SEEDS


@pytest.mark.parametrize("writer", TABLE_WRITERS)
def test_tables(tmp_path, writer):
    least, write = TABLE_WRITERS[writer]

    def case(seed):
        dice = random.Random(seed)
        frame = table(dice)
        write(dice, frame, path := tmp_path / ("costs.xlsx" if writer == "excel" else "costs.txt"))
        maximize = dice.random() < 0.5
        clean = frame.to_numpy()[linear_sum_assignment(frame, maximize)].sum()
        return path, lambda path: qipan.assign(path, maximize=maximize), clean

    check(least, map(case, range(SEEDS)))


def graph(dice):
    """Either any graph, or a bipartite one whose edges lead from left to right."""
    left, right = dice.randint(2, 8), dice.randint(2, 8)
    words = [word.split()[0].strip(",") for word in PEOPLE[:left] + CHORES]
    names = dice.choice([range(16), range(1, 17), [f"v{n}" for n in range(16)], words])[: left + right]
    is_bipartite = dice.random() < 0.5
    pairs = itertools.product(names[:left], names[left:]) if is_bipartite else itertools.combinations(names, 2)
    made = nx.DiGraph() if is_bipartite else nx.Graph()
    made.add_edges_from(pair for at, pair in enumerate(pairs) if at < 2 or dice.random() < 0.35)
    if dice.random() < 0.5:
        weights = {edge: dice.randint(1, 9) / dice.choice([1, 2]) for edge in made.edges}
        nx.set_edge_attributes(made, weights, "weight")
    return made


def edge_frame(dice, graph):
    ends = dice.choice([("source", "target"), ("from", "to"), ("Mentor", "Mentee"), ("u", "v"), ("node1", "node2")])
    return nx.to_pandas_edgelist(graph, *ends)


GRAPH_WRITERS = {
    "default": (1, lambda dice, graph, path: nx.write_edgelist(graph, path)),
    "no data": (
        0.2,
        lambda dice, graph, path: nx.write_edgelist(graph, path, data=False, delimiter=dice.choice(" ,\t")),
    ),
    "weighted": (0.2, lambda dice, graph, path: nx.write_weighted_edgelist(graph, path)),
    "adjacency": (0, lambda dice, graph, path: nx.write_adjlist(graph, path)),
    "multiline": (0, lambda dice, graph, path: nx.write_multiline_adjlist(graph, path)),
    "gml": (0, lambda dice, graph, path: nx.write_gml(graph, path)),
    "graphml": (0, lambda dice, graph, path: nx.write_graphml(graph, path)),
    "pajek": (0, lambda dice, graph, path: nx.write_pajek(graph, path)),
    "frame": (0.2, lambda dice, graph, path: as_csv(dice, edge_frame(dice, graph), path)),
    "no index": (0.1, lambda dice, graph, path: as_csv(dice, edge_frame(dice, graph), path, index=False)),
    "no header": (0, lambda dice, graph, path: as_csv(dice, edge_frame(dice, graph), path, header=False)),
    # Between spaces, the header `0 1` would make the very file of a graph that has that edge.
    "unnamed": (
        0.1,
        lambda dice, graph, path: as_csv(dice, pd.DataFrame(graph.edges), path, ",;\t", index=dice.random() < 0.5),
    ),
    "matrix": (0, lambda dice, graph, path: as_csv(dice, nx.to_pandas_adjacency(graph), path)),
    "savetxt": (0, lambda dice, graph, path: np.savetxt(path, nx.to_numpy_array(graph), dice.choice(["%g", "%.18e"]))),
}


@pytest.mark.parametrize("undirected", [False, True])
@pytest.mark.parametrize("writer", GRAPH_WRITERS)
def test_graphs(tmp_path, writer, undirected):
    least, write = GRAPH_WRITERS[writer]

    def case(seed):
        dice = random.Random(seed)
        write(dice, own := graph(dice), path := tmp_path / "graph.txt")
        clean = len(nx.max_weight_matching(own.to_undirected(), maxcardinality=True))
        return path, lambda path: qipan.graph("match", path, undirected=undirected), clean

    check(least, map(case, range(SEEDS)))


def test_sparse_matrices(tmp_path):
    def case(seed):
        matrix = sparse.random_array((6, 6), density=0.3, rng=seed, format="csr")
        matrix = matrix + matrix.T if seed % 2 else matrix
        io.mmwrite(path := tmp_path / "graph.mtx", matrix, field=["real", "pattern", "real"][seed % 3])
        return path, lambda path: qipan.graph("match", path), sparse.csgraph.structural_rank(matrix)

    check(1, map(case, range(SEEDS)))
