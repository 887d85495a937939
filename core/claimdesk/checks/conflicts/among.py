"""Judges a handful of claims without a scan, as when one new memory meets its stored neighbours."""

from claimdesk.checks.conflicts.admission import admitted
from claimdesk.checks.conflicts.items import age
from claimdesk.checks.conflicts.judge import judge
from claimdesk.checks.conflicts.keys import Keys, keys_of
from claimdesk.checks.conflicts.lexicon import Lexicon, lexicon_of
from claimdesk.checks.conflicts.marks import Mark
from claimdesk.checks.conflicts.reach import meet, place_of
from claimdesk.checks.conflicts.statement import MAX_LENGTH, read, statement_of
from claimdesk.checks.conflicts.teaching import Teaching
from claimdesk.checks.conflicts.verdict import Pair
from claimdesk.config import Config
from claimdesk.model import Claim, Relation


def keys(text: str, config: Config) -> Keys:
    return keys_of(read(text, _lexicon(config)))


def is_passing(text: str) -> bool:
    """It tells of a state that will pass, such as "is tired today"."""
    return Mark.PASSING in read(text, lexicon_of(Teaching())).marks


def pair_of(first: Claim, second: Claim, config: Config) -> Pair | None:
    """The two dated claims in order, with their verdict. None if they are not to be raised."""
    older, newer = sorted((first, second), key=age)
    if max(len(older.text), len(newer.text)) > MAX_LENGTH:
        return None
    lexicon = _lexicon(config)
    a, b = statement_of(older, lexicon), statement_of(newer, lexicon)
    if not meet(place_of(older), place_of(newer)):
        return None
    verdict = judge(a, b)
    stands = verdict.relation is not Relation.COEXISTENCE
    return (
        Pair(older, newer, verdict) if stands and admitted(older, newer, verdict, lexicon) else None
    )


def _lexicon(config: Config) -> Lexicon:
    return lexicon_of(Teaching.of(config))
