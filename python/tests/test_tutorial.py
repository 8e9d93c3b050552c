import re
from pathlib import Path

import pytest
import qipan

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["counting-tutorial.md", "counting-tutorial.zh.md"])
def test_the_counting_tutorial_runs(page):
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)), names)
    assert names["by_frontier"](5) == qipan.count_colourings("5x5", run=3)
    assert names["by_backtracking"](3, names["lies_in_a_run"]) == 48
    assert names["count_loops"](5, 6) == qipan.count_loops("5x6", visit_all=True)
