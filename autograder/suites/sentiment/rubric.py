"""The written question of `sentiment`. Its figures are those of the staff's results page."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("LSTM or GRU, what did padding cost, and what did the viewer show?"),
    rubric=(
        RubricItem(
            "scores",
            Text("Compares the macro F1 of the LSTM and the GRU with the spread between seeds."),
            0.25,
        ),
        RubricItem(
            "parameters",
            Text("Chooses one of the two, and weighs their parameter counts."),
            0.15,
        ),
        RubricItem(
            "padding",
            Text(
                "Gives the cost of reading after the padding, and explains that padded steps go on changing the state."
            ),
            0.3,
        ),
        RubricItem(
            "observation",
            Text("Describes one definite thing that the viewer showed."),
            0.15,
        ),
        RubricItem(
            "test",
            Text("Proposes a test whose result could prove that reading wrong."),
            0.15,
        ),
    ),
    model_answer=Text(
        "On the tweets, the GRU has a macro F1 of 0.856 (0.846 to 0.868) and the LSTM 0.838 (0.822 to "
        "0.850); on NusaX they have 0.679 and 0.689. The seeds' ranges overlap, so neither is clearly "
        "better. I would choose the GRU, which has 6,336 recurrent parameters against 8,448, though the "
        "embedding holds most of either model. Reading the state after the padding lowers the LSTM's "
        "score from 0.849 to 0.771 on the tweets, and from 0.653 to 0.391 on NusaX. The layer does not "
        "know that 0 is padding, so each padded step changes a state that the head was trained to read at "
        "the last real token. What the viewer shows differs from model to model: suppose that one unit's "
        'c rises at "good" and stays up, as if it kept praise. I would try other words of praise, and '
        "neutral words in the same place: if it misses the first or rises for the second, my reading is "
        "wrong."
    ),
)
