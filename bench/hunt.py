"""The easy questions, at their usual size and at ten times that."""

from harness import observed
from questions import QUESTIONS

LIMIT = 10.0


def run() -> None:
    print("\n| Question | Usual size | Ten times that |\n|---|---|---|")
    for name, (size, arguments) in QUESTIONS.items():
        usual, large = (observed(arguments(n), LIMIT) for n in (size, 10 * size))
        print(f"| {name} | {usual} | {large} |", flush=True)
