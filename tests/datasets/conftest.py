import json

import pytest

PASSAGES = {
    (
        "The harbor of Velmouth was built in 1874 by Clara Dunn. Its lighthouse has a roof of "
        "copper. The town began to grow in the decade after that, and Omar Reed bought the first "
        "car there in 1903."
    ): [
        ("Who built the harbor?", "Clara Dunn"),
        ("What metal is the roof of the lighthouse made of?", "copper"),
        ("Who bought the first car?", "Omar Reed"),
        ("When did the town begin to grow?", "the decade after that"),
        ("In what decade was the railway built?", None),
    ],
    '=SUM(A1) is written on the wall, "in chalk".\nIda Lind founded the school in Tromsø.': [
        ("Who founded the school?", "Ida Lind"),
        ("Who is she?", "Ida Lind"),
    ],
}


@pytest.fixture(scope="session")
def row():
    def make(question, context, answer, id="q"):
        texts = [answer] if answer else []
        answers = {"text": texts, "answer_start": [context.index(text) for text in texts]}
        return {"id": id, "question": question, "context": context, "answers": answers}

    return make


@pytest.fixture(scope="session")
def dataset(tmp_path_factory, row):
    asked = [(q, context, a) for context, pairs in PASSAGES.items() for q, a in pairs]
    path = tmp_path_factory.mktemp("squad") / "small.jsonl"
    lines = [json.dumps(row(*each, id=f"q{number}")) for number, each in enumerate(asked)]
    path.write_text("\n".join(lines))
    return path
