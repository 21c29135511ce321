"""The written question of `sentiment`. Its figures are those of the staff's results page."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("LSTM or GRU, what did padding cost, and what did the viewer show?"),
    rubric=(
        RubricItem(
            "scores",
            Text(
                "Compares the macro F1 of the LSTM and the GRU with the spread between seeds.",
                "Membandingkan F1 makro LSTM dan GRU dengan sebaran antar-seed.",
            ),
            0.25,
        ),
        RubricItem(
            "parameters",
            Text(
                "Chooses one of the two, and weighs their parameter counts.",
                "Memilih salah satunya, dengan menimbang jumlah parameternya.",
            ),
            0.15,
        ),
        RubricItem(
            "padding",
            Text(
                "Gives the cost of reading after the padding, and explains that padded steps go on changing the state.",
                "Menyebutkan kerugian akibat membaca sesudah padding, dan menjelaskan bahwa langkah padding terus mengubah state.",
            ),
            0.3,
        ),
        RubricItem(
            "observation",
            Text(
                "Describes one definite thing that the viewer showed.",
                "Menceritakan satu hal konkret yang terlihat di dalam model.",
            ),
            0.15,
        ),
        RubricItem(
            "test",
            Text(
                "Proposes a test whose result could prove that reading wrong.",
                "Mengusulkan percobaan yang hasilnya dapat membuktikan bahwa tafsiran itu keliru.",
            ),
            0.15,
        ),
    ),
    model_answer=Text(
        "On the tweets, the GRU has a macro F1 of 0.856 (0.846 to 0.868) and the LSTM 0.838 (0.822 to 0.850); on NusaX they have 0.679 and 0.689. The seeds' ranges overlap, so neither is clearly better. I would choose the GRU, which has 6,336 recurrent parameters against 8,448, though the embedding holds most of either model. Reading the state after the padding lowers the LSTM's score from 0.849 to 0.771 on the tweets, and from 0.653 to 0.391 on NusaX. The layer does not know that 0 is padding, so each padded step changes a state that the head was trained to read at the last real token. What the viewer shows differs from model to model: suppose that one unit's c rises at \"good\" and stays up, as if it kept praise. I would try other words of praise, and neutral words in the same place: if it misses the first or rises for the second, my reading is wrong.",
        'Pada data tweet, F1 makro GRU adalah 0,856 (0,846 sampai 0,868) dan LSTM 0,838 (0,822 sampai 0,850); pada NusaX, keduanya mendapat 0,679 dan 0,689. Rentang antar-seed-nya tumpang tindih, jadi tidak ada yang jelas lebih baik. Saya memilih GRU, yang parameter rekurennya 6.336 berbanding 8.448, walaupun sebagian besar parameter kedua model ada di embedding. Membaca state sesudah padding menurunkan skor LSTM dari 0,849 menjadi 0,771 pada data tweet, dan dari 0,653 menjadi 0,391 pada NusaX. Layer tidak tahu bahwa 0 berarti padding, sehingga setiap langkah padding mengubah state, padahal head dilatih untuk membacanya pada token asli terakhir. Yang terlihat di dalam model berbeda-beda untuk setiap model: misalkan nilai c sebuah unit naik pada kata "enak" dan tetap tinggi, seolah-olah menyimpan pujian. Saya akan mencoba kata pujian lain, dan kata netral di tempat yang sama: jika unit itu diam pada yang pertama atau naik pada yang kedua, tafsiran saya keliru.',
    ),
)
