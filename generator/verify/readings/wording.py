"""What the words round a claim say about it: that it is asked, disowned, to be solved or a rewriting."""

import re

from generator.support.patterns import regex
from generator.verify.marks import BREAK, CELL, CLOSE, OPEN, SCOPE
from generator.verify.readings.site import SENTENCE, ClaimSite

_GAP = rf"[\s:\"“'{OPEN}(*]*$"
_ASKS = regex(
    r"\b(?:whether(?: or not)?|(?:check|see|determine|decide|ask|test) if|true or false\W?|(?:find"
    rf"|spot) the (?:error|mistake)\W?){_GAP}",
    re.I,
)
_OPENS_QUESTION = regex(
    r"(?:^\W*|[,:)] )(?:is|are|does|do|can|could|would|should|when|why|how|which)\b", re.I
)
_ENDS_QUESTION = regex(rf"[\s{CLOSE}}}]*\?")
_DISOWNED_BEFORE = regex(
    r"\b(?:incorrectly|falsely|wrongly|mistakenly|erroneously|often write|tempt(?:ing|ed) to"
    r"|(?:incorrect|wrong|false|untrue|not true|not the case|not correct|absurd)(?: to | that |:)"
    r"|(?:false|wrong|incorrect|absurd|impossible) (?:statement|equation|claim|equality|result|conclusion)"
    r"|common (?:error|mistake)|(?:error|mistake) (?:is |would be )?to|contradiction|proposition"
    r"|truth value|might (?:think|expect|guess|write)|test(?:ing)? (?:the )?(?:origin|point))"
    r"|\b(?:says|said|claim(?:s|ed)|thinks|believes|argues)"
    rf"(?: that)?{_GAP}|(?:\b(?:if|not|suppose)|statement|\\choice){_GAP}|[✗✘❌]",
    re.IGNORECASE,
)
_WRITES = regex(rf"\b(?:wrote|writes)(?: that)?{_GAP}")
_THINGS = regex(r"[0-9] (?!and|but|on|in|as|so|for|which|when|where|because|instead)[a-z]{3}")
_DISOWNED_AFTER = regex(
    rf"(?: ?\(mod [0-9]+\))?[\s.,{CLOSE}{BREAK}}}\"”]*+"
    rf"(?:\\q?quad|\\text\{{|[\s&(—-]|(?!))*+(?:(?:{CELL}\s*+|(?!))*+\W{{0,4}}(?i:false"
    r"|wrong|incorrect)\b(?![ -][a-z])"
    r"|(?:(?i:this|that|it|which)(?: \w+)? )?(?:is|would be|was)(?: \w+ly)? (?:an? )?"
    r"(?:false|not (?:true|correct|right|valid|possible|so|the case|equal|an? (?:true|solution|valid))"
    r"|not[.,;!]|wrong|incorrect|untrue|impossible|absurd|never|mistake|contradiction))"
)
_DISOWNED_LATER = regex(
    r"contradiction|no solution|extraneous|reject(?:ed)? (?!H|the n)|discard|not a (?:true|solution)"
    r"|[✗✘❌]|which is (?:\w+ly )?(?:false|not true|not possible|impossible|absurd)"
)
_TESTS = regex(
    r"(?:determine|decide|state|tell|check|say) (?:whether|if|which)|true or false|which of (?:the|these)"
    r"|which (?:\w+ )?(?:is|are) (?:true|false|correct)"
    r"|(?:find|spot|identify|correct|explain) (?:the|each|any) (?:error|mistake)",
    re.IGNORECASE,
)
_FORMULA = regex(f"{OPEN}[^{CLOSE}]*+{CLOSE}?")
_WORD = regex("[A-Za-z]{3}")
_INSTRUCTS = regex(r"\b(?!(?i:yes|false|true(?! or))\b)[A-Za-z]{3}")  # any word but an answer
_SEVERAL = regex(r"\beach (?:equation|inequality|of)\b|\b(?:these|following) (?:equations|inequalities)")
_SOLVES = regex(
    r"solv|(?:both|each) sides?|equation|solution(?:s\b| (?:of|to|set))"
    r"|(?<!square )(?<!cube )(?<!th )\broots?\b(?! sign)"
    r"|zeros|intersect|inequalit",
    re.I,
)
_SUPPOSES = regex(
    r"\b(?:solv\w+|if|when|whenever|where|set|setting|suppose|assume|let|find|until|equat\w+"
    r"|require\w*|such that"
    r"|so that|for which|satisf\w+|want|need|must|given|hypothesis|curve|line|graph|plane|surface"
    r"|consider)\b|H_",
    re.IGNORECASE,
)
_DEMANDS = regex(
    rf"\b(?:solv\w+|if|when(?:ever)?|where|set(?:ting)?|that|which|satisf\w+|equation){_GAP}", re.I
)
_PRESCRIBES = regex(
    r"(?:initial|boundary|side)[- ](?:conditions?|value problem)|\b[IB]VP|subject to|such that|y''|y″"
    r"|\b(?:satisf\w+|solve|defin(?:e|ing)|set|put|requir\w+|suppose|assum\w+|want|need|passes)\b"
    rf"|\b(?:let|if|given(?: that)?)(?:{_GAP}| \W?\w'*\(-?[0-9])",
    re.IGNORECASE,
)
_ANSWERED = regex(
    rf"(?:[^{CLOSE}]*\\\\|[^.]{{0,40}}(?:\bso|\bgives|\bhence|arrow|implies|⇒))[\s{OPEN}]*[a-z]\s*&?=[\s&]*-?(?:[0-9]|\\frac)"
)
_CALLS_SOLUTION = regex(r"(?:solutions?|roots?|answers?)(?: set)? (?:is|are)\b")
_CHECKS = regex("check|extraneous|reject|discard|possible|candidate|potential|however|but ", re.I)
_CLAUSE = regex(rf"[0-9{CLOSE}],|,{CLOSE}|\b(?:then|so|gives|yields|we (?:have|get))\b")
_REWRITES = regex(
    r"expand|expansion|simplif|factor(?!ial)|identit|formula is|rule for|rewrit|written as|multipl\w+ out"
    r"|(?:distribut|collect)(?!ion)|combin(?!ation)|FOIL"
    r"|complet\w+ the square|cancel|rationali[sz]|for (?:all|every|any)\b",
    re.IGNORECASE,
)
_CONCLUDES = regex(r"\b(?:then|so|thus|hence|therefore|gives?|yields?|get|have|obtain|substitut\w+)\b", re.I)


def is_question(site: ClaimSite) -> bool:
    """Whether the page asks if the claim holds: in its sentence, or in the instruction of its exercise."""
    before, after = site.before, site.after
    if "?" in after and (
        _ENDS_QUESTION.match(after) or (_OPENS_QUESTION.search(before) and " that" not in before)
    ):
        return True
    if before.rstrip(f"\n {OPEN}").endswith(":") and _TESTS.search(
        site.preamble[-SENTENCE:].rpartition(BREAK)[2]
    ):
        return True
    return bool(_ASKS.search(before[-40:])) or bool(_TESTS.search(instruction(site)))


def instruction(site: ClaimSite) -> str:
    """What a formula that stands with no words of its own is set under, such as `Solve each equation`."""
    if _INSTRUCTS.search(_FORMULA.sub("", site.before)):
        return ""
    prose = _FORMULA.sub("", site.preamble.partition(CLOSE)[2] if _opens_in_maths(site) else site.preamble)
    worded = [part for part in re.split("[\x03-\x08]", prose) if _INSTRUCTS.search(part)]
    return worded[-1][-200:] if worded else site.conventions.instruction(site.position)


def is_in_exercises(site: ClaimSite) -> bool:
    """Whether it stands under an instruction for several exercises."""
    return bool(site.conventions.instruction(site.position) or _SEVERAL.search(instruction(site)))


def _opens_in_maths(site: ClaimSite) -> bool:
    text = site.preamble
    return CLOSE in text and OPEN not in text[: text.index(CLOSE)]


def is_disowned(site: ClaimSite) -> bool:
    """Whether the page says that the claim is false, or only supposes it."""
    follows = _DISOWNED_AFTER.match(site.conventions.text, site.finish, site.finish + 200)
    before = site.before if _WORD.search(site.before) else site.lead
    # In `she wrote 5 + 7 = 12 articles`, what is written is not the sum.
    quoted = _WRITES.search(before) and not _THINGS.match(site.conventions.text, site.finish - 1)
    return bool(follows or quoted or _DISOWNED_BEFORE.search(before) or _DISOWNED_LATER.search(site.after))


def is_supposed(site: ClaimSite) -> bool:
    """Whether its clause sets a condition: `when`, `such that`, `the line`."""
    return bool(_SUPPOSES.search(_CLAUSE.split(site.lead)[-1]))


def is_condition(site: ClaimSite) -> bool:
    """Whether the words just before it demand that it hold."""
    return bool(_DEMANDS.search(site.before))


def is_prescribed(site: ClaimSite) -> bool:
    """Whether a function is being given a value, as by an initial condition, and nothing is concluded."""
    return bool(_PRESCRIBES.search(_CONCLUDES.split(site.lead)[-1]))


def is_solving(site: ClaimSite) -> bool:
    """Whether its example is about solving."""
    return bool(_SOLVES.search(site.preamble)) or is_posed(site)


def is_posed(site: ClaimSite) -> bool:
    """Whether it is itself set as an equation, by its sentence, an instruction or the answer after it."""
    near = f"{site.lead} {site.after} {instruction(site)}"
    answered = _ANSWERED.match(site.conventions.text, site.finish, site.finish + 400)
    return bool(answered or _SOLVES.search(near) or "olv" in site.preamble)


def is_rewriting(site: ClaimSite) -> bool:
    return bool(_REWRITES.search(f"{site.lead} {site.after}") or _REWRITES.search(instruction(site)))


def is_final_answer(site: ClaimSite) -> bool:
    """Whether it is called the solution, and the page does not go on to check it."""
    following = site.conventions.text[site.finish : site.finish + 300].partition(SCOPE)[0]
    return bool(_CALLS_SOLUTION.search(site.lead)) and not _CHECKS.search(f"{site.lead} {following}")


def is_concluded(site: ClaimSite) -> bool:
    """Whether it is drawn from what came before: `then`, `so`, `we get`."""
    return bool(_CONCLUDES.search(site.lead))


def mentions(site: ClaimSite, words: str) -> bool:
    """Whether its sentence matches a pattern."""
    return bool(re.search(words, f"{site.lead} {site.after}", re.IGNORECASE))
