"""How well and how fast `worked verify` reads other people's pages.

    python benchmarks/verify_published.py FOLDER [--flags] [--misses] [--only SET] [--rates | --ablate]

FOLDER holds `pages/` and `algebra-and-units/`, and may hold `errata.jsonl`, `gsm8k*.jsonl` and
`bbmistake*.jsonl`.
In each folder, every third page by name is set aside: it is not looked at in development, and is reported
apart.
Whether a flag on a page is a false alarm takes a reader: `--flags` lists them all.
"""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from verify_planting import NUMBER, algebra_slips, arithmetic_slips, spoiled

from generator.verify.claim import counts
from generator.verify.judge.policy import Policy
from generator.verify.marks import SCOPE
from generator.verify.page import check_page
from generator.verify.readings.assumptions.table import ASSUMPTIONS
from generator.verify.sources import FORMATS, marked_text

FOLDERS = ("pages", "algebra-and-units")
NOTE = re.compile(r"<<[^<>]*>>")


def page_sets(folder):
    sets = {"development": [], "aside": []}
    for name in FOLDERS:
        paths = sorted(path for path in (folder / name).rglob("*") if path.suffix.lower() in FORMATS)
        for number, path in enumerate(paths, 1):
            sets["development" if number % 3 else "aside"].append(path)
    return sets


def marked(path):
    return marked_text(path.read_text("utf-8-sig"), FORMATS[path.suffix.lower()])


def records(folder, pattern):
    return [
        json.loads(line) for path in folder.glob(pattern) for line in path.read_text("utf-8").splitlines()
    ]


def flagged(claims):
    return [claim for claim in claims if claim.status == "wrong"]


def describe(title, claims, options):
    found = counts(claims)
    checked = len(claims) - found["unchecked"]
    print(f"{title}: {found}")
    print(
        f"  unchecked {found['unchecked'] / len(claims):.1%}; flagged {found['wrong']} of {checked} checked"
    )
    for claim in flagged(claims) if options.flags else ():
        print(
            f"  {claim.file}:{claim.line}: {claim.text} (should be {claim.expected or '?'}: {claim.reason})"
        )


def plant(text, slips, options):
    """Put each slip in alone, and count which status becomes more common.

    A place that is flagged already is left.
    """
    found, before = Counter(), None
    for start, end, slip in slips:
        before = check_page(text, "") if before is None else before
        if any(claim.start <= start < claim.end for claim in flagged(before)):
            continue
        after = check_page(text[:start] + slip + text[end:], "")
        old, new = counts(before), counts(after)
        outcome = next((status for status in ("wrong", "drift") if new[status] > old[status]), "missed")
        # A change to a vanishing term of a limit is no slip. `--misses` lists these too, to be read.
        if outcome == "missed" and {claim.status for claim in after if claim.start <= start < claim.end} == {
            "correct"
        }:
            outcome = "still true"
        found[outcome] += 1
        found["twice"] += new["wrong"] > old["wrong"] + 1
        if options.misses and (outcome in ("missed", "still true") or new["wrong"] > old["wrong"] + 1):
            told = [
                claim.reason or claim.status
                for claim in after
                if claim not in before and claim.status != "correct"
            ]
            before_it, after_it = text[max(0, start - 90) : start], text[end : end + 40]
            print(f"  {outcome}: {before_it!r} <{text[start:end]}|{slip}> {after_it!r} {told[:3]}")
    return found


def report_plants(kind, found):
    caught = found["wrong"] + found["drift"]
    total = caught + found["missed"]
    print(
        f"  {total} planted {kind}: {caught / total:.1%} caught, {found['wrong'] / total:.1%} as wrong; "
        f"{found['twice']} gave more than one finding; "
        f"{found['still true']} more left the claim true, and are not counted"
    )


def pages(title, paths, options):
    began = time.process_time()
    texts = [marked(path) for path in paths]
    claims = [claim for path, text in zip(paths, texts, strict=True) for claim in check_page(text, path.name)]
    seconds = time.process_time() - began
    describe(f"{len(paths)} {title} pages", claims, options)
    print(f"  {sum(path.stat().st_size for path in paths) / 1e6 / seconds:.2f} MB a second of processor time")
    sections = [section for text in texts for section in text.split(SCOPE)]
    for kind, slips in (("arithmetic errors", arithmetic_slips), ("algebra slips", algebra_slips)):
        rng = random.Random(1)
        report_plants(
            kind, sum((plant(section, slips(section, rng), options) for section in sections), Counter())
        )


def marked_results(answer, rng):
    """A slip for every result that the data set itself marks as calculated."""
    text = marked_text(NOTE.sub("", answer), "text")
    for result in re.finditer(rf">>({NUMBER})", answer):
        start = len(marked_text(NOTE.sub("", answer[: result.end(1)]), "text")) - len(result[1])
        figure = result[1].rstrip(",")
        if re.search(r"=[\s$]*$", text[:start]) and text.startswith(figure, start):
            yield start, start + len(figure), spoiled(figure, rng)


def solutions(folder, options):
    answers, rng = [line["answer"] for line in records(folder, "gsm8k*.jsonl")], random.Random(1)
    texts = [marked_text(NOTE.sub("", answer), "text") for answer in answers]
    if texts:
        claims = [claim for number, text in enumerate(texts, 1) for claim in check_page(text, str(number))]
        describe(f"{len(texts)} GSM8K solutions", claims, options)
        pairs = zip(texts, answers, strict=True)
        report_plants(
            "errors",
            sum((plant(text, marked_results(answer, rng), options) for text, answer in pairs), Counter()),
        )


def erratum(line, when):
    return marked_text(line[when], FORMATS["." + line["format"].lower()])


def errata(folder):
    lines = records(folder, "errata.jsonl")
    flags = [
        [len(flagged(check_page(erratum(line, when), ""))) for when in ("before", "after")] for line in lines
    ]
    print(f"{len(lines)} errata: {sum(before > after for before, after in flags)} lose a flag with their fix")
    for line, (before, after) in zip(lines, flags, strict=True):
        if after or not before:
            print(f"  {'still' if after else 'not'} flagged: {line['note'] or line['why']}")


def traces(folder):
    tally = Counter()
    for trace in records(folder, "bbmistake*.jsonl"):
        wrong = flagged(check_page(marked_text("\n".join(trace["steps"]), "text"), ""))
        first, step = min((claim.line - 1 for claim in wrong), default=None), trace["mistake_index"]
        tally[step is not None, first == step] += 1
    print(
        f"{tally.total()} BIG-Bench Mistake solutions: the first flag is on the annotators' step in "
        f"{tally[True, True]} of {tally[True, True] + tally[True, False]}; "
        f"{tally[False, False]} that they left unmarked are flagged"
    )


def ablate(folder, paths):
    """Turn each assumption off in turn, and count the claims whose status changes."""
    texts = [marked(path) for path in paths]
    texts += [marked_text(NOTE.sub("", line["answer"]), "text") for line in records(folder, "gsm8k*.jsonl")]
    texts += [erratum(line, when) for line in records(folder, "errata.jsonl") for when in ("before", "after")]
    texts += [marked_text("\n".join(line["steps"]), "text") for line in records(folder, "bbmistake*.jsonl")]
    consulted = defaultdict(set)

    def statuses(number, policy):
        return {
            (claim.start, claim.end): claim.status for claim in check_page(texts[number], "", policy=policy)
        }

    def watched(assumption):
        def readings(case):
            found = list(assumption.readings(case))
            consulted[assumption.name].update([len(whole)] if found else [])
            return found

        return replace(assumption, readings=readings)

    whole, policy = [], Policy([watched(assumption) for assumption in ASSUMPTIONS])
    for number in range(len(texts)):
        whole.append(statuses(number, policy))
    for assumption in ASSUMPTIONS:
        policy, changes = Policy([other for other in ASSUMPTIONS if other is not assumption]), Counter()
        for number in consulted[assumption.name]:
            old, new = whole[number], statuses(number, policy)
            changes.update(
                f"{old.get(key, 'no claim')} to {new.get(key, 'no claim')}"
                for key in old | new
                if old.get(key) != new.get(key)
            )
        told = ", ".join(f"{count} {change}" for change, count in changes.items())
        print(f"{assumption.name}: {told or 'nothing'}")


def rates(folder):
    """The whole command, start-up included, on 3 MB of each kind of page as one file."""
    kinds = defaultdict(str)
    for path in sorted(path for paths in page_sets(folder).values() for path in paths):
        if FORMATS.get(path.suffix.lower()) in ("markdown", "latex", "text"):
            kinds[path.suffix] += path.read_text("utf-8-sig") + "\n\n"
    for number, line in enumerate(records(folder, "gsm8k*.jsonl")):
        kinds[".txt"] += f"Problem {number}\n{NOTE.sub('', line['answer'])}\n\n"
    with TemporaryDirectory() as scratch:
        inputs = {f"the folder {name}": folder / name for name in FOLDERS if (folder / name).is_dir()}
        for suffix, text in kinds.items():
            inputs[suffix] = Path(scratch, "long" + suffix)
            inputs[suffix].write_text(text * (1 + 3_000_000 // len(text)), "utf-8")
        for name, path in inputs.items():
            megabytes = (
                sum(file.stat().st_size for file in (path.rglob("*") if path.is_dir() else [path])) / 1e6
            )
            used, began = sum(os.times()[2:4]), time.perf_counter()
            subprocess.run(
                [Path(sys.executable).with_name("worked"), "verify", path], capture_output=True, check=False
            )
            used, waited = sum(os.times()[2:4]) - used, time.perf_counter() - began
            print(f"{name}: {megabytes / waited:.2f} MB a second; {megabytes / used:.2f} by processor time")
    print(f"  largest process: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000:.0f} MB")


def growth():
    """Processor time for pages whose paragraphs each set a new symbol."""
    for count in (2000, 20_000):
        text = marked_text(
            "".join(f"Let $x_{{{n}}} = {n}$, so $x_{{{n}}} + 1 = {n + 1}$.\n\n" for n in range(count)),
            "markdown",
        )
        began = time.process_time()
        check_page(text, "")
        print(f"{count:,} paragraphs that each set a new symbol: {time.process_time() - began:.2f} s")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--flags", action="store_true", help="list every claim found wrong")
    parser.add_argument("--misses", action="store_true", help="list every planted slip that was missed")
    parser.add_argument("--only", choices=["development", "aside", "others"], help="leave the other sets out")
    parser.add_argument("--rates", action="store_true", help="only time the command on each kind of page")
    parser.add_argument("--ablate", action="store_true", help="only turn each assumption off in turn")
    options = parser.parse_args()
    sets = {name: paths for name, paths in page_sets(options.folder).items() if options.only in (None, name)}
    if options.rates:
        rates(options.folder)
        growth()
    elif options.ablate:
        ablate(options.folder, [path for paths in sets.values() for path in paths])
    else:
        for name, paths in sets.items():
            pages(name, paths, options)
        if options.only in (None, "others"):
            errata(options.folder)
            solutions(options.folder, options)
            traces(options.folder)


if __name__ == "__main__":
    main()
