from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def example(name):
    return (EXAMPLES / f"{name}.wiki").read_text(encoding="utf-8")
