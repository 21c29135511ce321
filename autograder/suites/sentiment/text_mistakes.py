"""The mistakes on the way from text to arrays that give known values."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from ..lessons import NEXT_CHARACTER, PADDING, VOCABULARY

OF_TOKENS = (
    Mistake(
        "case-kept",
        VOCABULARY,
        Text("the text is not put in lower case"),
        Text("A string never changes in place: use the one that the method returns."),
    ),
    *variants(
        "split-at-spaces",
        VOCABULARY,
        Text("the text is only split at spaces"),
        Text("Punctuation then sticks to its word, and one word becomes several tokens."),
        ("any", "space"),
        cost="everything",
    ),
    Mistake(
        "letters-only",
        VOCABULARY,
        Text("everything but letters is thrown away"),
        Text(
            "Digits and apostrophes belong to their word, and every other mark is a token. Only white space is dropped."
        ),
        cost="everything",
    ),
    Mistake(
        "punctuation-dropped",
        VOCABULARY,
        Text("only the words are kept"),
        Text("A `!` or a `:)` carries sentiment too. Each such character is a token."),
    ),
    Mistake(
        "punctuation-joined",
        VOCABULARY,
        Text("a run of punctuation is one token"),
        Text("Only words are runs. Every other character stands alone."),
    ),
    Mistake(
        "apostrophe-split",
        VOCABULARY,
        Text("a word is cut at its apostrophe"),
        Text("Here an apostrophe belongs to the word, though `\\w` and `isalnum` leave it out."),
    ),
    Mistake(
        "digits-split",
        VOCABULARY,
        Text("digits do not count as part of a word"),
        Text("Letters and digits make one run together."),
    ),
    *variants(
        "space-kept",
        VOCABULARY,
        Text("white space becomes a token"),
        Text("Spaces, tabs and line breaks only separate tokens."),
        ("all", "breaks"),
    ),
)
OF_VOCABULARY = (
    *variants(
        "min-count",
        VOCABULARY,
        Text("{which}"),
        Text("Keep a token if it occurs `min_count` times or more."),
        {
            "strict": Text("a token that occurs exactly `min_count` times is left out"),
            "ignored": Text("the rare tokens are kept too"),
        },
    ),
    Mistake(
        "counted-by-text",
        VOCABULARY,
        Text("a token counts only once in each text"),
        Text("Count every occurrence, repeats included."),
    ),
    Mistake(
        "last-text-only",
        VOCABULARY,
        Text("only the last text is counted"),
        Text("The counts must add up over the texts, and not start again for each."),
    ),
)
OF_IDS = (
    Mistake(
        "unknown-as-padding",
        VOCABULARY,
        Text("an unknown token gets the id of padding"),
        Text("An unknown word is a real step of the sentence, and has an id of its own."),
    ),
    Mistake(
        "unknown-dropped",
        VOCABULARY,
        Text("unknown tokens are left out"),
        Text("A text of new words would become empty. Every token needs an id."),
    ),
)
OF_PADDING = (
    Mistake(
        "padded-in-front",
        PADDING,
        Text("the padding comes before the text"),
        Text("Keras does that by default, but here the model looks for a text in the first L steps."),
    ),
    Mistake(
        "padded-with-unknown",
        PADDING,
        Text("the rows are filled with 1"),
        Text("That is the unknown token. Padding is 0."),
    ),
    Mistake(
        "end-kept", PADDING, Text("a long text loses its beginning"), Text("Keep its first `max_length` ids.")
    ),
    *variants(
        "padded-to-longest",
        PADDING,
        Text("the rows are as long as the longest text"),
        Text("Every row has exactly `max_length` steps."),
        ("cut", "uncut"),
    ),
    *variants(
        "wrong-lengths",
        PADDING,
        Text("the lengths are measured {which}"),
        Text("The model reads step L - 1 of the row, so L must count the real ids that are in it."),
        {"uncut": Text("before long texts are cut"), "padded": Text("after padding")},
    ),
)
OF_PREPARE = (
    *variants(
        "not-tokenized",
        VOCABULARY,
        Text("the texts are {which}"),
        Text("Each text goes through `tokenize` before it is counted or looked up."),
        {"characters": Text("read a character at a time"), "split": Text("only split at spaces")},
    ),
    Mistake(
        "training-texts-twice",
        VOCABULARY,
        Text("the training texts are encoded in place of the test"),
        Text("The vocabulary comes from the training texts, but the test ids from `test_texts`."),
        cost="everything",
    ),
)
OF_PAIRS = (
    Mistake(
        "targets-not-shifted",
        NEXT_CHARACTER,
        Text("the targets are the inputs themselves"),
        Text("The model would only learn to copy. A target is the character after its input."),
        cost="everything",
    ),
    Mistake(
        "one-target",
        NEXT_CHARACTER,
        Text("each row has only one target"),
        Text("This model predicts at every step."),
    ),
    *variants(
        "wrong-stride",
        NEXT_CHARACTER,
        Text("{which}"),
        Text("Each row of inputs starts just where the one before it ends."),
        {"overlap": Text("the rows overlap"), "gap": Text("a character is skipped between rows")},
    ),
    Mistake(
        "last-row-dropped",
        NEXT_CHARACTER,
        Text("a last row that just fits is dropped"),
        Text("N rows need N times T characters, and only one more."),
    ),
)
