"""Files that the libraries write with their default settings, read by the command and by Python."""

import gzip
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import qipan
from scipy import io, sparse
from scipy.optimize import linear_sum_assignment

pytestmark = pytest.mark.filterwarnings("error::qipan.InputWarning")

COSTS = np.random.default_rng(1).integers(10, 99, (5, 7))
BEST = COSTS[linear_sum_assignment(COSTS)].sum()
NAMED = pd.DataFrame(COSTS, index=["Ann", "Bo", "Cy", "Di", "Nan"], columns=list("tuvwxyz"))
NUMBERED = pd.DataFrame(COSTS)
LONG = NAMED.stack().rename_axis(["worker", "task"]).rename("cost").reset_index()
WEIGHTED = nx.from_pandas_edgelist(LONG, "worker", "task", "cost", nx.DiGraph)
nx.set_edge_attributes(WEIGHTED, nx.get_edge_attributes(WEIGHTED, "cost"), "weight")


def command(*arguments):
    line = [sys.executable, "-m", "qipan", *map(str, arguments), "--value"]
    return subprocess.run(line, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("named.csv", NAMED.to_csv),
        ("numbered.csv", NUMBERED.to_csv),
        ("named.xlsx", NAMED.to_excel),
        ("numbered.xlsx", NUMBERED.to_excel),
        ("named.md", NAMED.to_markdown),
        ("numbered.md", NUMBERED.to_markdown),
        ("frame.txt", NUMBERED.to_string),
        ("margins.csv", LONG.pivot_table("cost", "worker", "task", "sum", margins=True).to_csv),
        ("named.tsv", lambda path: NAMED.to_csv(path, sep="\t")),
        ("headed.csv", lambda path: NAMED.to_csv(path, index=False)),
        ("index.csv", NAMED.reset_index(drop=True).to_csv),
        ("long.csv", LONG.to_csv),
        ("pairs.csv", lambda path: LONG.to_csv(path, index=False)),
        ("pivot.csv", LONG.pivot_table("cost", "worker", "task").to_csv),
        ("numpy.txt", lambda path: np.savetxt(path, COSTS)),
        ("printed.txt", lambda path: path.write_text(str(COSTS))),
        ("listed.txt", lambda path: path.write_text(str(COSTS.tolist()))),
        ("half.npy", lambda path: np.save(path, COSTS.astype(np.float16))),
        ("fortran.npy", lambda path: np.save(path, np.asfortranarray(COSTS.astype(">u2")))),
        ("dense.mtx", lambda path: io.mmwrite(path, COSTS)),
        ("unsigned.mtx", lambda path: io.mmwrite(path, sparse.coo_array(COSTS.astype(np.uint64)))),
        ("weighted.txt", lambda path: nx.write_weighted_edgelist(WEIGHTED, path)),
        ("attributes.txt", lambda path: nx.write_edgelist(WEIGHTED, path)),
    ],
)
def test_costs(tmp_path, name, write):
    write(tmp_path / name)
    done = command("assign", tmp_path / name)
    assert (done.stderr, float(done.stdout)) == ("", BEST)
    assert qipan.assign(tmp_path / name).value == BEST


def test_a_numbered_header_with_no_corner_is_refused_with_both_keywords(tmp_path):
    NUMBERED.to_csv(path := tmp_path / "costs.csv", index=False)
    with pytest.raises(ValueError, match=r"(?s)column_labels=True.*matrix=True"):
        qipan.assign(path)
    assert qipan.assign(path, column_labels=True).value == BEST


def test_a_workbook_with_several_sheets_needs_a_name(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        (NAMED + 1).to_excel(book, sheet_name="May")
        NAMED.to_excel(book, sheet_name="June")
    with pytest.raises(ValueError, match="sheet=: May, June"):
        qipan.assign(path)
    assert qipan.assign(path, sheet="June").value == BEST
    assert int(command("assign", path, "--sheet", "June").stdout) == BEST


def test_another_encoding_is_named(tmp_path):
    NAMED.rename(index={"Ann": "张三"}).to_csv(path := tmp_path / "costs.csv", encoding="gbk")
    with pytest.raises(ValueError, match="encoding="):
        qipan.assign(path)
    assert qipan.assign(path, encoding="gbk").pairs[0][0] == "张三"


@pytest.mark.parametrize(
    "write",
    [
        lambda graph, path: nx.write_edgelist(graph, path),
        lambda graph, path: nx.write_edgelist(graph, path, data=False),
        lambda graph, path: nx.write_weighted_edgelist(graph, path),
        lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
        lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path, index=False),
        lambda graph, path: io.mmwrite(path, nx.to_scipy_sparse_array(graph)),
    ],
)
def test_graphs(tmp_path, write):
    tree = nx.random_labeled_tree(30, seed=2)
    nx.set_edge_attributes(tree, 2.5, "weight")
    write(tree, path := tmp_path / "tree.mtx")
    pairs = len(nx.max_weight_matching(tree))
    done = command("graph", "match", path, "--undirected")
    assert (done.stderr, int(done.stdout)) == ("", pairs)
    assert qipan.graph("match", path, undirected=True).value == pairs


@pytest.mark.parametrize(
    ("name", "write", "kind"),
    [
        ("edges.gz", lambda path: path.write_bytes(gzip.compress(b"a b")), "gzip"),
        ("edges.npz", lambda path: sparse.save_npz(path, sparse.csr_array(COSTS)), ".npz archive"),
        ("edges.npy", lambda path: np.save(path, COSTS), ".npy file"),
        ("edges.pickle", LONG.to_pickle, "pickle"),
    ],
)
def test_another_kind_of_file_is_named(tmp_path, name, write, kind):
    write(tmp_path / name)
    done = command("graph", "match", tmp_path / name)
    assert done.returncode == 2 and kind in done.stderr
