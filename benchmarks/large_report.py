"""Times the HTML report for 5,000 articles that all have findings: writing it, and using it in Chromium.

Usage: python benchmarks/large_report.py EXPORT
"""

import resource
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

import rubricator
from rubricator.reports.formats import write_report
from rubricator.sources.dump import Dump

ARTICLES, DISTINCT = 5000, 50


def peak_mebibytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def copies(reviews):
    """Each has a text of its own, so a report that kept the pages would show it in memory."""
    for number, review in enumerate(islice(cycle(reviews), ARTICLES)):
        page = replace(review.page, text=f"{review.page.text}<!-- {number} -->")
        yield replace(review, title=f"{review.title} {number}", page=page)


def timed(label, action):
    started = time.perf_counter()
    action()
    print(f"{label}: {time.perf_counter() - started:.2f} s")


def main(export, report):
    pages = (page for page in Dump(export).articles() if hasattr(page, "text"))
    reviews = (rubricator.review_text(page.text, page.title) for page in pages)
    with_findings = list(islice((review for review in reviews if review.findings), DISTINCT))
    text = sum(len(review.page.text) for review in copies(with_findings))
    before, started = peak_mebibytes(), time.process_time()
    with report.open("w", encoding="utf-8") as stream:
        write_report("html", copies(with_findings), stream)
    print(f"written in {time.process_time() - started:.0f} s of CPU, from {text / 1e6:.0f} MB of wikitext")
    print(f"{report.stat().st_size / 1e6:.0f} MB; peak memory grew by {peak_mebibytes() - before} MiB")

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        timed("load", lambda: (tab.goto(report.as_uri()), tab.wait_for_selector(".outline")))
        timed("search", lambda: tab.get_by_role("searchbox").fill("49"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "report.html"))
