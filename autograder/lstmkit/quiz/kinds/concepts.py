"""Everybody gets the same questions, with the choices in an order of their own."""

from dataclasses import replace

from lstmkit.suites import lessons

from ...core.text import Text
from ..item import Given, Kind, Problem, choice

# The question, its right answer, and three wrong ones.
QUESTIONS = {
    "gradient": (
        Text(
            "Why can a gradient travel further back in an LSTM than in a plain RNN?",
            "Mengapa gradien dapat merambat lebih jauh ke belakang pada LSTM daripada pada RNN biasa?",
        ),
        Text(
            "Along $c$, each step only scales it by $f$.",
            "Sepanjang $c$, setiap langkah hanya mengalikannya dengan $f$.",
        ),
        Text(
            "The sigmoid's slope is steeper than that of tanh.",
            "Turunan sigmoid lebih besar daripada turunan tanh.",
        ),
        Text("Each step has weights of its own.", "Setiap langkah memiliki bobotnya sendiri."),
        Text("The output gate clips it at every step.", "Gerbang output memotongnya pada setiap langkah."),
    ),
    "range": (
        Text(
            "Which value of an LSTM can be larger than 1?", "Nilai LSTM mana yang dapat lebih besar dari 1?"
        ),
        Text("The cell state $c$", "Cell state $c$"),
        Text("The hidden state $h$", "Hidden state $h$"),
        Text("The candidate $g$", "Kandidat $g$"),
        Text("The input gate $i$", "Gerbang input $i$"),
    ),
    "length": (
        Text(
            "The sequences become twice as long. What happens to an LSTM's number of parameters?",
            "Sekuensnya menjadi dua kali lebih panjang. Apa yang terjadi pada banyaknya parameter LSTM?",
        ),
        Text("It stays the same.", "Tidak berubah."),
        Text("It doubles.", "Menjadi dua kali lipat."),
        Text("It grows fourfold.", "Menjadi empat kali lipat."),
        Text("Only the recurrent weights double.", "Hanya bobot rekuren yang menjadi dua kali lipat."),
    ),
    "directions": (
        Text(
            "Which task can a bidirectional LSTM not do when it reads the whole sequence?",
            "Tugas mana yang tidak dapat dikerjakan LSTM dua arah yang membaca seluruh sekuens?",
        ),
        Text(
            "Predicting the next character at every position",
            "Memprediksi karakter berikutnya pada setiap posisi",
        ),
        Text("Judging the sentiment of a finished review", "Menilai sentimen ulasan yang sudah lengkap"),
        Text("Tagging the part of speech of every word", "Menandai kelas kata untuk setiap kata"),
        Text("Finding the names in a printed sentence", "Menemukan nama-nama dalam sebuah kalimat"),
    ),
    "leakage": (
        Text(
            "On which days should the scaler of a forecasting model be fitted?",
            "Pada hari-hari mana scaler sebuah model peramalan seharusnya dihitung?",
        ),
        Text("The training days", "Hari-hari data latih"),
        Text("The test days", "Hari-hari data uji"),
        Text("All the days together", "Semua hari sekaligus"),
        Text("A random half of all the days", "Separuh dari semua hari, dipilih acak"),
    ),
}
LESSONS = {
    "gradient": lessons.VANISHING,
    "range": lessons.HIDDEN_STATE,
    "length": lessons.COUNTING,
    "directions": lessons.DIRECTIONS,
    "leakage": lessons.LEAKAGE,
}


def _pose(given: Given) -> Problem:
    boxes = [
        replace(
            choice(name, prompt, [choices[n] for n in given[name]], given[name].index(0)),
            lesson=LESSONS[name],
        )
        for name, (prompt, *choices) in QUESTIONS.items()
    ]
    return Problem([], boxes)


CONCEPTS = Kind(
    "concepts",
    Text("Concepts", "Konsep"),
    lessons.VANISHING,
    minutes=4,
    points=15,
    draw=lambda rng: {name: rng.sample(range(4), 4) for name in QUESTIONS},
    pose=_pose,
    needs_room=False,
)
