"""The pages that --report writes."""

import re
import shutil
import statistics
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from simulator import ALWAYS_UP, QUICK_TOURNAMENT, SMALL, enrol, rows, sim


class Page(HTMLParser):
    """A report's tags, links, and tables by their heading. `charts` has the first of each title."""

    def __init__(self, world, folder="report"):
        super().__init__()
        self.html = (world.folder / folder / "index.html").read_text()
        self.tags, self.links, self.tables, self.command = set(), [], {}, ""
        self.inside = None
        self.feed(self.html)
        sources = re.findall(r"<svg viewBox.*?</svg>", self.html, re.S)
        pictures = map(ElementTree.fromstring, reversed(sources))
        self.charts = {picture.findtext("title"): picture for picture in pictures}

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]
        if tag in ("h2", "td", "th", "pre", "p", "figure", "summary", "footer"):
            self.inside = tag
        if tag == "tr":
            self.table.append([])
        if tag in ("td", "th"):
            self.table[-1].append("")

    def handle_data(self, text):
        text = text.strip("\n")
        if self.inside == "h2" and text:
            self.table = self.tables.setdefault(text, [])
        elif self.inside in ("td", "th"):
            self.table[-1][-1] += text
        elif self.inside == "pre":
            self.command += text


def labels(chart):
    return [text.text for text in chart.iter("text")]


def value_at(chart, y):
    """Reads a height off the chart's vertical axis, by its first and last labels."""
    ticks = [(float(text.get("y")) - 4, float(text.text)) for text in chart.iter("text")
             if text.get("text-anchor") == "end"]
    (bottom, low), (top, high) = ticks[0], ticks[-1]
    return low + (float(y) - bottom) / (top - bottom) * (high - low)


def test_a_tournaments_page_has_the_table_the_pairs_the_faults_and_the_replays(world):
    sim(world, *QUICK_TOURNAMENT, "--games=2", enrol(world, "Ana Lopez"),
        enrol(world, "Ben #1", "exit 3"), "--bot=greedy", "--csv=ranks.csv", "--report=report")
    page, ranks = Page(world), rows(world, "ranks.csv")
    assert [(row[1], row[5], row[6], row[10]) for row in page.tables["Standings"][1:]] == [
        (row["bot"], row["won"], row["lost"], row["forfeits"]) for row in ranks]
    assert page.tables["Head to head"] == [
        ["", "greedy", "Ana Lopez", "Ben #1"], ["greedy", "·", "4–0", "4–0"],
        ["Ana Lopez", "0–4", "·", "4–0"], ["Ben #1", "0–4", "0–4", "·"]]
    assert page.tables["Faults"][1] == [
        "Ben #1", "1", "turn 0: Ben #1 crashed with exit status 3",
        "Watch · Ana Lopez-vs-Ben #1-1.replay"]
    assert "withdrawn" in page.tables["Faults"][2][2]

    linked = {world.folder / "report" / unquote(link) for link in page.links}
    assert linked == set(world.folder.glob("report/replays/*")) and len(linked) == 24
    assert not any("#" in link for link in page.links)
    sim(world, "verify", max(path for path in linked if path.suffix == ".replay"))


def test_what_users_and_bots_wrote_stays_text(world):
    name = "<img src=x>&amp;\"'"
    world.write("bot.sh", "echo '</table><script>'\n" + ALWAYS_UP)
    bots = ("--bot=<img>&amp;\"'=exec:sh bot.sh # " + name, "--bot=greedy")
    for mode in (("--tournament",), (), ("--sweep=fruit=1,2",)):
        sim(world, "snake", *SMALL, "--games=1", "--turns=9", *mode, *bots, "--report=report")
        page = Page(world)
        assert not page.tags & {"img", "script"}
        assert page.tables["Bots"][1] == ["<img>&amp;\"'", "exec:sh bot.sh # " + name]
    assert "0: <img>&amp;\"'" in labels(page.charts["Wins"])


@pytest.mark.parametrize("arguments", [
    ("hunt", "--tournament", "--bot", "it's me=random", "--bot=greedy", "--games", 2),
    ("--games", 3, "snake", *SMALL, "--sweep", "fruit=1, 2", "--turns", 50),
    ("life", "--sweep", "twin=on,off", "--turns", 20, "--games", 2),
    ("life", "--sweep", "width=20:31", "--sweep", "height=20:30", "--turns", 0),
])
def test_the_page_stands_alone_and_its_command_makes_it_again(world, arguments):
    sim(world, *arguments, "--report", "my report")
    page = Page(world, "my report")
    assert all(link.startswith("replays/") for link in page.links)
    assert not re.search(r"url\(|@import|https?:", page.html)
    shutil.rmtree(world.folder / "my report")
    subprocess.run(page.command, shell=True, check=True, cwd=world.folder, env=world.env(),
                   stdout=subprocess.DEVNULL)
    assert Page(world, "my report").html == page.html


def test_a_sweep_of_hunt_charts_its_wins_against_the_option(world):
    sim(world, "hunt", "--sweep=skittish=1,0", "--set=width=11", "--games=20", "--turns=40",
        "--csv=out.csv", "--report=report")
    page, games = Page(world), rows(world, "out.csv")
    chart = page.charts["Wins"]
    assert {"skittish", "percent of games"} <= set(labels(chart))
    wins = [5 * sum(row["outcome"] == "won" for row in games if row["skittish"] == value)
            for value in "01"]
    assert wins[0] != wins[1]
    assert [value_at(chart, dot.get("cy")) for dot in chart.iter("circle")] == pytest.approx(
        wins, abs=0.1)
    options = {row[0]: row[1] for row in page.tables["Options"]}
    assert (options["skittish"], options["width"], options["height"]) == ("1, 0", "11", "12")


def points(chart, shape, number):
    pairs = list(chart.iter(shape))[number].get("points").split()
    return [value_at(chart, pair.split(",")[1]) for pair in pairs]


def test_a_sweep_of_life_charts_the_mean_and_spread_of_the_runs_still_going(world):
    sim(world, "life", "--sweep=plant_energy=60,20", "--games=6", "--turns=1100", "--every=4",
        "--csv=out.csv", "--report=report")
    page, eras = Page(world), {}
    for row in rows(world, "out.csv"):
        if row["plant_energy"] == "20" and int(row["era"]) % 4 == 0:
            eras.setdefault(int(row["era"]), []).append(int(row["plants"]))
    assert 6 == len(eras[0]) > len(eras[max(eras)])

    chart = page.charts["Plants"]
    assert {"era", "plants", "plant_energy=60", "plant_energy=20"} <= set(labels(chart))
    means = [statistics.mean(counts) for counts in eras.values()]
    tops = [mean + (statistics.stdev(counts) if len(counts) > 1 else 0)
            for mean, counts in zip(means, eras.values())]
    assert points(chart, "polyline", 1) == pytest.approx(means, abs=0.3)
    assert points(chart, "polygon", 1)[:len(tops)] == pytest.approx(tops, abs=0.3)
    assert points(page.charts["Runs still going"], "polyline", 1)[:len(eras)] == pytest.approx(
        [100 * len(counts) / 6 for counts in eras.values()], abs=0.1)


def test_one_world_with_predators_has_its_cycle_and_its_genes(world):
    sim(world, "life", "--preset=savanna", "--turns=60", "--csv=out.csv", "--report=report")
    charts, eras = Page(world).charts, rows(world, "out.csv")
    for title, line, column in (("Animals and predators", 1, "predators"), ("Genes", 4, "gene_4"),
                                ("Predators against animals", 0, "predators")):
        assert points(charts[title], "polyline", line) == pytest.approx(
            [float(row[column]) for row in eras], abs=0.2)


def test_a_page_that_is_not_a_report_is_never_replaced(world):
    kept = world.write("index.html", "my home page")
    assert "is not a report" in sim(world, "hunt", "--report=.", status=1).stderr
    assert kept.read_text() == "my home page"
    assert "not a folder" in sim(world, "hunt", "--report=index.html", status=1).stderr
