import pytest

import tacitqa
from tacitqa.sense.conflicts import conflicts
from tacitqa.sense.events import Events
from tacitqa.sense.evidence import bearing_facts


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("He put an elephant into the fridge", "An elephant is much bigger than a fridge."),
        ("She lifted the truck.", "A truck is too heavy for a person to lift."),
        ("A mouse is bigger than a horse.", "A mouse is much smaller than a horse."),
        ("A cheetah runs slower than a snail.", "A cheetah is much faster than a snail."),
        ("Snow is black.", "Snow is white, not black."),
        ("Lemons taste salty", "Lemons are sour, not salty."),
    ],
)
def test_a_claim_against_the_facts_gets_its_reason(graph, statement, reason):
    [conflict] = conflicts(graph, statement)
    assert conflict.reason == reason
    assert all(fact in graph.lookup(fact.subject) for fact in conflict.facts)


@pytest.mark.parametrize(
    "statement",
    [
        "He put a turkey into the fridge.",
        "He put a toy elephant into the fridge.",
        "He put a picture of an elephant in the drawer.",
        "You can't put an elephant into a fridge.",
        "She saw an elephant in the mirror.",
        "The crane lifted the truck.",
        "A horse is bigger than a mouse.",
        "The car is green.",
        "The coffee is cold.",
    ],
)
def test_a_sensible_claim_has_no_conflict(graph, statement):
    assert conflicts(graph, statement) == []


def test_facts_that_the_text_touches_come_first_and_names_have_none(graph):
    facts = bearing_facts(graph, "Tom painted the banana purple.")
    assert (facts[0].subject, facts[0].relation, facts[0].object) == ("banana", "color", "yellow")
    assert "tom" not in {fact.subject for fact in facts}


def test_events_are_found_by_their_words_and_by_what_is_asked(write, tmp_path):
    rows = [
        "PersonX bakes a cake\txIntent\tto pass the time",
        "PersonX bakes a cake\txIntent\tto celebrate a birthday",
        "PersonX bakes a cake\txReact\tproud",
        "PersonX bakes bread\txIntent\tto make sandwiches",
    ]
    built = tacitqa.build(tmp_path / "graph.db", atomic=write("atomic.tsv", "\n".join(rows)))
    with built as graph:
        events, context = Events(graph), "Ida baked two cakes."
        why = events.facts(context, "Why did Ida do this?", "it was a birthday")
        feeling = events.facts(context, "How would Ida feel?", "happy")
    assert [fact.object for fact in why] == ["to celebrate a birthday", "to pass the time"]
    assert [fact.object for fact in feeling] == ["proud"]
