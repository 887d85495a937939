"""Secrets in memory. No rule need forbid them: agents repeat what they load."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from claimdesk.checks.limits.limit import ACTIONS, cited
from claimdesk.model import Action, Claim, Item, Kind, Rule, Source, Suggestion
from claimdesk.model.secrets import MASK

SUBJECT = "secret"
_FORBIDS = re.compile(
    r"\b(?:never|not|no|don't)\b.{0,60}\b(?:secrets?|credentials?|passwords?|api keys?)\b",
    re.IGNORECASE,
)
_IN_ITS_PLACE = "(removed)"


def find(memory: Sequence[Source], rules: Sequence[Claim]) -> Iterator[Item]:
    rule = next((rule for rule in rules if _FORBIDS.search(rule.text)), None)
    for source in memory:
        holding = (c for c in source.claims if not c.copy_of and MASK.search(c.text))
        # The lines of one key are one item.
        for _, own in groupby(holding, key=lambda claim: claim.block):
            yield _item(tuple(own), rule)


def _item(claims: tuple[Claim, ...], rule: Claim | None) -> Item:
    forbidden = f"{rule.place} forbids secrets in memory. " if rule else ""
    return Item(
        kind=Kind.LIMIT,
        summary=f"A secret is kept in {claims[0].path}",
        reason=f"{forbidden}Every agent that loads this can repeat it. It is shown by its hash "
        "alone. Rotate it too: removing it does not erase the file's history.",
        claims=claims,
        subject=SUBJECT,
        group=f"the same secret, {MASK.findall(claims[0].text)[0][8:16]}",
        passages=cited(rule),
        weight=1,
        actions=ACTIONS,
        suggestion=Suggestion(
            action=Action.CORRECT,
            claim=claims[0].id,
            rule=Rule.CONTEXT_WINS if rule else Rule.WITHIN_LIMITS,
            why="The secret goes and the rest of the claim stays. This cannot be undone.",
            texts={claim.id: MASK.sub(_IN_ITS_PLACE, claim.text) for claim in claims},
        ),
    )
