"""`enfilade compare` with its sweeps, shards and report, and `enfilade merge`."""

import json
import re
import statistics
import tempfile
import unittest
from pathlib import Path

from programs import run

SWEPT = ("flank", "--seeds", "5", "--set-b", "spawns.red.count=2")
SWEPT += ("--sweep", "spawns.blue.health=50,300")


class CompareTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def enfilade(self, *arguments):
        result = run("enfilade", *arguments, cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def refusal(self, *arguments):
        result = run("enfilade", *arguments, cwd=self.folder)
        self.assertEqual(result.returncode, 2, result.stdout)
        return result.stderr

    def compare(self, *arguments):
        return json.loads(self.enfilade("compare", *arguments, "--json"))

    def shard(self, name, share, *arguments):
        printed = self.enfilade("compare", *arguments, "--shard", share, "--json")
        (self.folder / name).write_text(printed)

    def read(self, name):
        return (self.folder / name).read_text()

    def test_means_and_intervals_agree_with_single_runs(self):
        runs = [json.loads(self.enfilade("run", "duel", "--json", "--seed", n)) for n in "1234"]
        series = self.compare("duel", "--seeds", "4", "--no-swap", "--html", "r.html")["a"]
        seconds = [each["ticks"] / 30 for each in runs]
        deaths = [each["factions"]["red"]["deaths"] for each in runs]
        red_deaths = series["factions"]["red"]["deaths"]
        for mean, values in ((series["seconds"], seconds), (red_deaths, deaths)):
            self.assertAlmostEqual(mean["value"], statistics.mean(values))
            reach = 3.182 * statistics.stdev(values) / 2
            self.assertAlmostEqual(mean["high"] - mean["value"], reach)
        everyone = sum(side["deaths"] for each in runs for side in each["factions"].values())
        self.assertEqual(self.read("r.html").count("<circle"), everyone)

    def test_the_account_has_every_death_of_each_series(self):
        flags = ("flank", "--seeds", "3", "--set-b", "spawns.red.count=2")
        report = self.compare(*flags, "--html", "r.html")
        text = self.enfilade("compare", *flags)
        for series, accounts in zip("ab", report["death_accounts"], strict=True):
            for name, faction in report[series]["factions"].items():
                account = accounts["factions"].get(name, {"deaths": 0})
                self.assertEqual(account["deaths"], round(3 * faction["mean_deaths"]))
            for name, account in accounts["factions"].items():
                self.assertIn(f"deaths of {name}: {account['deaths']},", text)
                self.assertEqual(sum(account["skill"].values()), account["by_enemies"])
        self.assertRegex(text, r"weapon +assault-rifle-b: \d+%")
        self.assertIn("<td>assault-rifle-b</td>", self.read("r.html"))

    def test_a_shard_without_an_account_of_deaths_still_merges(self):
        for index in "12":
            self.shard(index, f"{index}/2", "flank", "--seeds", "2")
        self.assertIn("deaths of", self.enfilade("merge", "1", "2"))
        old = json.loads(self.read("2"))
        del old["death_accounts"]
        (self.folder / "2").write_text(json.dumps(old))
        self.assertNotIn("deaths of", self.enfilade("merge", "1", "2", "--html", "r.html"))

    def test_a_sweep_plays_every_combination(self):
        places = "spawns.red.at=[-22,0,4],[-20,0,4]"
        flags = ("--seeds", "2", "--sweep", "spawns.red.count=2,4", "--sweep", places)
        points = self.compare("flank", *flags)["sweep"]
        self.assertEqual(len(points), 4)
        self.assertEqual(points[1]["settings"], ["spawns.red.count=2", "spawns.red.at=[-20,0,4]"])
        sets = [f"--set={setting}" for setting in points[1]["settings"]]
        alone = self.compare("flank", "--seeds", "2", *sets)["a"]
        self.assertEqual(points[1]["result"]["a"], alone | {"settings": []})

    def test_merged_shards_equal_the_whole(self):
        for index in "123":
            self.shard(index, f"{index}/3", *SWEPT, "--threads", index)
        for flags in ((), ("--json",)):
            self.assertEqual(
                self.enfilade("merge", "3", "1", "2", "--html", "merged.html", *flags),
                self.enfilade("compare", *SWEPT, "--html", "whole.html", *flags),
            )
        self.assertEqual(self.read("merged.html"), self.read("whole.html"))

    def test_merge_names_the_shard_that_is_wrong(self):
        plain = ("flank", "--seeds", "4", "--seconds", "5")
        self.shard("one", "1/2", *plain)
        self.shard("two", "2/2", *plain)
        self.shard("later", "2/2", *plain, "--seed", "9")
        self.shard("tuned", "2/2", *plain, "--set", "spawns.red.count=3")
        two = json.loads(self.read("two"))
        edited = {
            "cut": self.read("two")[:500],
            "short": json.dumps(two | {"seeds": 6}),
            "miscounted": json.dumps(
                two | {"death_accounts": [{"factions": {"red": {"deaths": 1, "by_enemies": 1}}}]}
            ),
            "newer": json.dumps(two | {"version": 2}),
            "rebuilt": json.dumps(two | {"simulation": "0"}),
            "summary": json.dumps(self.compare(*plain)),
        }
        for name, text in edited.items():
            (self.folder / name).write_text(text)
        for second, cause in {
            "one": "one and one are both shard 1/2",
            "later": "one and later .* --seed",
            "tuned": "one and tuned .* settings",
            "rebuilt": "one and rebuilt .* simulation",
            "cut": "cut: this is not",
            "summary": "summary: this is not",
            "short": "short: the shard is damaged",
            "miscounted": "miscounted: the shard is damaged: an account of deaths",
            "newer": "newer: version 2",
        }.items():
            with self.subTest(second):
                self.assertRegex(self.refusal("merge", "one", second), cause)
        self.assertIn("missing shards: 1/2", self.refusal("merge", "two"))
        self.assertIn("overwritten", self.refusal("merge", "one", "two", "--html", "two"))

    def test_the_report_stands_alone_and_escapes_names(self):
        (self.folder / "<script>.yaml").write_text(
            "level: range\nfactions: {<script>: {}}\nspawns: [{faction: <script>, at: [0, 0, 0]}]"
        )
        flags = ("--seeds", "1", "--seconds", "1", "--html", "r.html")
        for more in ((), ("flank",), ("flank", "--sweep", "tick_rate=20")):
            self.enfilade("compare", "<script>.yaml", *more, *flags)
            page = self.read("r.html")
            self.assertIn("&lt;script&gt;", page)
            self.assertNotIn("<script", page)
            self.assertNotRegex(page, r"\d to \d")
            self.assertNotRegex(re.sub("base64,[^']*", "", page), r"nan\b|inf\b")
            self.assertEqual(set(re.findall(r"(?:href|src)='(#|\w+:)", page)), {"#", "data:"})

    def test_bad_flags_are_refused(self):
        for flags, cause in {
            "--shard 0/2": "from 1 to N",
            "--shard 3/2": "from 1 to N",
            "--shard half": "expected I/N",
            "--shard 1/5 --seeds 4": "only 4 seeds",
            "--shard 1/2 --html r.html": "enfilade merge",
            "--sweep tick_rate": "expected KEY.PATH",
            "--sweep tick_rate=20,": "empty",
            "--sweep tick_rate=20,20": "listed twice",
            "--sweep tick_rate=20 --sweep tick_rate=30": "swept twice",
            "--sweep spawns.red.cuont=1,2 --html r.html": "did you mean 'count'",
            "--html nowhere/r.html": "nowhere/r.html",
        }.items():
            with self.subTest(flags):
                self.assertIn(cause, self.refusal("compare", "duel", *flags.split()))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
