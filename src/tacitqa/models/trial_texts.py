"""A few ordinary texts, on which a converted model must behave like the original."""

PASSAGES = {
    (
        "The harbour at Velmouth was built in 1874 by the engineer Clara Dunn. It took six years "
        "and cost twice what the town had planned, because a winter storm carried away the first "
        "sea wall. Today it shelters about ninety fishing boats, and a ferry leaves for the "
        "islands every morning at seven."
    ): (
        "Who built the harbour?",
        "Why did the harbour cost so much?",
        "How many boats does it shelter?",
        "Who is the captain of the ferry?",
    ),
    (
        "I bought this kettle in March after my old one started to leak. It boils a litre in "
        "three minutes and the handle stays cool, but the lid is stiff. My sister liked it so "
        "much that she ordered a red one for her office."
    ): (
        "When was the kettle bought?",
        "What is wrong with the lid?",
        "How much does the kettle weigh?",
    ),
    "Bees carry pollen from flower to flower. In winter they stay in the hive and eat honey.": (
        "What do bees eat in winter?",
        "What do bees carry?",
        "When was the telephone invented?",
    ),
}

SENTENCE_PAIRS = (
    ("A woman is slicing an onion in the kitchen.", "Someone is preparing food."),
    ("The shop closed an hour before we arrived.", "We got there while it was still open."),
    ("Two children are building a sandcastle.", "The children are brother and sister."),
    ("He put the milk in the fridge so that it would keep.", "He wanted the milk to stay fresh."),
    ("Nobody on the committee voted for the plan.", "The plan had the committee's support."),
    ("The train was late again, so I walked.", "I usually enjoy walking to work."),
    ("She has lived in Lisbon since she was four.", "She grew up in Lisbon."),
    ("An elephant does not fit in a suitcase.", "Suitcases are often made of leather."),
)
