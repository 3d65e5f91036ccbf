"""A small invented wiki with habits that no shipped model knows."""

import random

SECTIONS = {
    "Levers": "lever handle pull crank notch spring catch latch grip pivot",
    "Foul weather": "rain gale frost thaw hail storm mist flood sleet drought",
    "Victuals": "bread cheese onion barley broth apple butter turnip honey ale",
    "Quarrels": "feud insult brawl grudge truce rival slander duel taunt spite",
}
FILLER = "old new small large local common usual plain"


def invented_articles(count, seed=0):
    """By title. Each has three of the four sections, in any order."""
    rng, articles = random.Random(seed), {}

    def paragraph(words):
        def phrase():
            return f"{rng.choice(FILLER.split())} {rng.choice(words.split())}"

        return " ".join(f"The {phrase()} has the {phrase()} with a {phrase()}." for _ in range(3))

    for number in range(count):
        title = f"Station {seed}{number:03}"
        text = f"'''{title}''' is a halt near [[Station {seed}{rng.randrange(count):03}]].\n"
        for heading in rng.sample(sorted(SECTIONS), 3):
            text += f"\n== {heading} ==\n{paragraph(SECTIONS[heading])}\n\n{paragraph(SECTIONS[heading])}\n"
        articles[title] = text
    return articles
