"""The interfaces that need no wiki, and the peers."""

import sys
from pathlib import Path

from timing import Bench

from rubricator.options import METHODS

YAKE = """import json, yake
extractor = yake.KeywordExtractor(top=3)
for text in json.load(open("sections.json")): extractor.extract_keywords(text)"""
KEYBERT = """import json, keybert
model = keybert.KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
model.extract_keywords(json.load(open("article.json")), top_n=3)"""
JSONL = ("--format", "jsonl")


def dumps(bench: Bench, dump: Path) -> None:
    yake = bench.time("YAKE on the dump's clean sections", sys.executable, "-c", YAKE)
    one = bench.run("Dump, one core, no index yet", "suggest", "--dump", dump, *JSONL)
    bench.run("Dump, one core, indexed", "suggest", "--dump", dump, *JSONL, cold=False)
    two = bench.run("Dump, two workers", "suggest", "--dump", dump, *JSONL, "--jobs", 2, cores=2)
    tenth = bench.run("A tenth of the dump", "suggest", "--dump", "tenth.xml", *JSONL)
    bench.run("Dump as multistream", "suggest", "--dump", "multistream.xml.bz2", *JSONL)
    bench.ratio("Full review, times as fast as YAKE", yake.seconds / one.seconds)
    bench.ratio("Two workers, times as fast as one", one.seconds / two.seconds)
    bench.ratio("Ten times the articles, times the time", one.seconds / tenth.seconds)


def files(bench: Bench, dump: Path) -> None:
    bench.run("`--help`", "--help")
    bench.time("KeyBERT on one article, to fetch its model", sys.executable, "-c", KEYBERT, cores=2)
    keybert = bench.time("KeyBERT on one article", sys.executable, "-c", KEYBERT, cores=2, HF_HUB_OFFLINE="1")
    article = bench.run("One article, with a heading to name", "suggest", "--file", "article.wiki", cores=2)
    long = bench.run("An article of 0.2 MiB", "suggest", "--file", "long.wiki")
    longest = bench.run("An article of 2 MiB", "suggest", "--file", "longest.wiki")
    bench.run("The same with no headings", "suggest", "--file", "unheaded.wiki")
    bench.ratio(
        "One article from a cold process, times as fast as KeyBERT", keybert.seconds / article.seconds
    )
    bench.ratio("An article ten times as long, times the time", longest.seconds / long.seconds)


def choices(bench: Bench, dump: Path) -> None:
    for method in METHODS:
        bench.run(
            f"A tenth, `--method {method}`", "suggest", "--dump", "tenth.xml", *JSONL, "--method", method
        )
    for form in ("text", "diff", "html", "wikitext", "csv"):
        bench.run(f"A tenth, `--format {form}`", "suggest", "--dump", "tenth.xml", "--format", form)
    bench.run("An article of 2 MiB, `--format html`", "suggest", "--file", "longest.wiki", "--format", "html")


def learning(bench: Bench, dump: Path) -> None:
    bench.run("`train` on a tenth, two cores", "train", "tenth.xml", "--output", "model", cores=2)
    bench.run("`evaluate` on 20 articles, two cores", "evaluate", "tenth.xml", "--articles", 20, cores=2)
