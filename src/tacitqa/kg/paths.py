"""How two terms connect."""

import heapq
import math
from collections.abc import Callable

from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import DEFINITION, VARIES, Triple
from tacitqa.text.forms import normalize

_TERMS_VISITED = 300
_STEP_COST = 0.7


class _Search:
    """Cheapest chains of facts from one term, following each from subject to object."""

    def __init__(self, starts: set[str]) -> None:
        self.best: dict[str, tuple[float, list[Triple]]] = {start: (0, []) for start in starts}
        self.queue = sorted((0.0, start) for start in starts)

    def advance(self, lookup: Callable[[str], list[Triple]]) -> list[str]:
        """Visit the nearest term that is left, and give the terms that it leads to."""
        cost, term = heapq.heappop(self.queue)
        known_cost, chain = self.best[term]
        reached = []
        senses: list[str] = []
        for fact in lookup(term) if cost == known_cost else ():
            if fact.relation == DEFINITION or fact.object == VARIES:
                continue
            if fact.sense and fact.sense not in senses:
                senses.append(fact.sense)
            # A chain through a rare sense of a word is only a pun.
            rarity = senses.index(fact.sense) if fact.sense else 0
            # Being small, or heavy, is shared by too many things to connect them.
            vague = fact.relation in RELATIONS and RELATIONS[fact.relation].ordered
            total = (
                cost + _STEP_COST * (1 + rarity + 2 * vague) - math.log(max(fact.confidence, 0.001))
            )
            key = normalize(fact.object)
            if key not in self.best or total < self.best[key][0]:
                self.best[key] = total, [*chain, fact]
                heapq.heappush(self.queue, (total, key))
                reached.append(key)
        return reached


def strongest_path(
    lookup: Callable[[str], list[Triple]],
    lemmas: Callable[[str], tuple[str, ...]],
    start: str,
    end: str,
) -> list[Triple]:
    """Search from both terms until they meet. Vague and unsure facts cost more."""
    forward, backward = (_Search({normalize(term), *lemmas(term)}) for term in (start, end))
    cheapest, path = math.inf, []
    for _ in range(_TERMS_VISITED):
        open_searches = [s for s in (forward, backward) if s.queue and s.queue[0][0] < cheapest]
        if not open_searches:
            break
        search = min(open_searches, key=lambda s: s.queue[0][0])
        for key in search.advance(lookup):
            if key in forward.best and key in backward.best:
                (out, there), (home, back) = forward.best[key], backward.best[key]
                if out + home < cheapest:
                    cheapest, path = out + home, [*there, *reversed(back)]
    return path
