"""Plain words for an exception, and for a result that has the wrong form."""

import builtins
import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from .codec import Opaque
from .compare import Difference
from .failure import Failure
from .key import Case, Question
from .plan import Place
from .session import Session
from .text import Text

IN_CELL = Text(" in cell {cell}, line {line}", " di sel {cell}, baris {line}")
IN_SCRIPT = Text(" on line {line}", " di baris {line}")
PYTHON_SAYS = Text("Python says: {message}", "Pesan Python: {message}")
CALLED_WITH = Text("It was called with {shapes}.", "Fungsi dipanggil dengan {shapes}.")
NOT_A_FUNCTION = Text(
    "`{name}` is not a function here. If you reused the name, run the cell that defines it again.",
    "`{name}` di sini bukan fungsi. Jika namanya dipakai ulang, jalankan lagi sel yang mendefinisikannya.",
)
UNDEFINED = Text(
    "Nothing defines `{name}`. It may be misspelt, or come from a cell that you have deleted: "
    'choose "Restart and Run All" to see what the grader sees.',
    "`{name}` tidak didefinisikan. Mungkin salah ketik, atau berasal dari sel yang sudah dihapus: "
    'pilih "Restart and Run All" untuk melihat apa yang dilihat penilai.',
)
NEEDS = Text(
    "The answer needs `{name}`, which could not be defined:",
    "Jawaban ini memerlukan `{name}`, yang gagal didefinisikan:",
)
BAD_SHAPES = Text(
    "Two shapes do not fit. Print the shape of each operand on that line, and check the transposes and axes.",
    "Ada dua ukuran array yang tidak cocok. Cetak shape tiap operand di baris itu, lalu periksa transpos dan sumbunya.",
)
NO_FILES = Text(
    "The grader gives an answer only the files that you hand in and the lesson's data: no network or keyboard.",
    "Penilai hanya menyediakan berkas yang Anda kumpulkan dan data tugas: tanpa jaringan atau input keyboard.",
)
BAD_SYNTAX = Text(
    "Python cannot read this code. Look at the brackets, colons and indentation there and on the line before.",
    "Python tidak dapat membaca kode ini. Periksa kurung, titik dua, dan indentasi di baris itu dan sebelumnya.",
)
NOT_INSTALLED = Text(
    "The grading machine lacks this module. If it is a file of your own, hand that in too.",
    "Modul ini tidak ada di mesin penilai. Jika itu berkas buatan Anda, kumpulkan juga berkas itu.",
)
# The first entry whose words are in the exception's class and message is the hint.
HINTS: tuple[tuple[tuple[str, ...], Text], ...] = (
    (("SyntaxError", "IndentationError", "TabError"), BAD_SYNTAX),
    (
        ("NoneType",),
        Text(
            "A value there is None: a function without `return`, or an optional argument that was not given.",
            "Ada nilai None di sana: fungsi tanpa `return`, atau argumen opsional yang tidak diberikan.",
        ),
    ),
    (("matmul", "broadcast", "aligned", "reshape", "dimension", "shape", "must match the size"), BAD_SHAPES),
    (
        ("positional argument",),
        Text(
            "A call has the wrong number of arguments. Keep the signature that the skeleton gives.",
            "Jumlah argumen pada suatu pemanggilan tidak sesuai. Pertahankan signature dari kerangka tugas.",
        ),
    ),
    (
        ("to unpack",),
        Text(
            "The number of names on the left is not the number of values on the right.",
            "Jumlah nama di ruas kiri tidak sama dengan jumlah nilai di ruas kanan.",
        ),
    ),
    (
        ("truth value",),
        Text(
            "An array cannot be a condition. To test for a missing argument, ask whether it `is None`.",
            "Array tidak bisa menjadi kondisi. Untuk argumen yang tidak diberikan, periksa dengan `is None`.",
        ),
    ),
    (
        ("converted to Python scalars",),
        Text(
            "A function for single numbers was given an array. NumPy's functions work entry by entry.",
            "Fungsi untuk satu bilangan diberi array. Fungsi NumPy bekerja per elemen.",
        ),
    ),
    (
        ("KeyError",),
        Text(
            "That key is not in the dict. The question lists the keys.",
            "Kunci itu tidak ada di dalam dict. Daftar kuncinya ada di soal.",
        ),
    ),
    (
        ("IndexError",),
        Text(
            "An index is out of range. Check which axis it runs along, and where the loop stops.",
            "Ada indeks di luar jangkauan. Periksa sumbu yang diindeks dan batas akhir perulangannya.",
        ),
    ),
    (
        ("UnboundLocalError",),
        Text(
            "A variable is read before the function has given it a value.",
            "Ada variabel yang dibaca sebelum diberi nilai di dalam fungsi.",
        ),
    ),
    (
        ("RecursionError",),
        Text(
            "A function keeps calling itself, directly or through another answer.",
            "Ada fungsi yang terus memanggil dirinya sendiri, langsung atau lewat jawaban lain.",
        ),
    ),
    (
        ("MemoryError",),
        Text(
            "It asks for far more memory than the inputs need. Check the sizes of your arrays.",
            "Memori yang diminta jauh melebihi kebutuhan inputnya. Periksa ukuran array Anda.",
        ),
    ),
    (("SystemExit",), Text("This code ends the program.", "Kode ini menghentikan program.")),
    (
        ("TimeoutError",),
        Text("This code does not finish in time.", "Kode ini tidak selesai dalam batas waktu."),
    ),
    (("ImportError", "ModuleNotFoundError"), NOT_INSTALLED),
    (("OSError", "PermissionError", "FileNotFoundError", "EOFError"), NO_FILES),
)

RESULT = Text("The result", "Hasilnya")
ENTRY = Text("An entry of the result", "Salah satu elemen hasilnya")
FORM = {
    "unfinished": Text("{what} is still `...`.", "{what} masih berupa `...`."),
    "type": Text(
        "{what} is {actual}, but should be {expected}.",
        "{what} berupa {actual}, padahal seharusnya {expected}.",
    ),
    "unequal": Text(
        "{what} is {actual}, but should be {expected}.",
        "{what} adalah {actual}, padahal seharusnya {expected}.",
    ),
    "key": Text(
        "The key `{expected}` is missing. Yours are {actual}.",
        "Kunci `{expected}` tidak ada. Kunci Anda: {actual}.",
    ),
    "shape": Text(
        "{what} has shape {actual}, but should have shape {expected}.",
        "{what} berukuran {actual}, padahal seharusnya {expected}.",
    ),
}
UNUSABLE = Text(
    "The result does not have the form that the question asks for, so it could not be measured.",
    "Bentuk hasilnya tidak sesuai dengan yang diminta soal, sehingga tidak dapat diukur.",
)
NO_RETURN = Text("Is a `return` missing?", "Apakah ada `return` yang terlupa?")
AXES_ORDER = Text(
    "The sizes are right, but the axes are in another order.",
    "Panjang tiap sumbu benar, tetapi urutan sumbunya berbeda.",
)
AXIS_LOST = Text(
    "An axis is missing: look for an index, a sum or a product that removes it.",
    "Ada sumbu yang hilang: cari pengindeksan, penjumlahan, atau perkalian yang menghapusnya.",
)
AXIS_EXTRA = Text(
    "There is an axis too many: look for a reshape, a stack or a broadcast that adds it.",
    "Ada sumbu berlebih: cari reshape, stack, atau broadcast yang menambahkannya.",
)
AN_ARRAY = Text("an array of shape {shape}", "array berukuran {shape}")
A_DICT = Text("a dict with the keys {keys}", "dict dengan kunci {keys}")
A_SEQUENCE = Text("a {type} of {count} values", "{type} berisi {count} nilai")
A_NUMBER = Text("a number", "sebuah bilangan")
AN_OBJECT = Text("an object of type `{type}`", "objek bertipe `{type}`")


def explain_failure(
    failure: Failure, session: Session, question: Question, case: Case, lang: str
) -> Iterator[str]:
    if failure.kind == "NameError" and not case.hidden and (cause := session.why_unbound(failure.name)):
        if failure.name != question.id:
            yield NEEDS(lang, name=printable(failure.name))
        yield from _exception(cause, session.place(cause), lang)
    elif case.hidden:  # any text from the worker could carry the hidden inputs
        kind = failure.kind if failure.kind in vars(builtins) else "Exception"
        yield from _exception(Failure(kind), session.place(failure), lang)
    elif (failure.kind, failure.name) == ("NameError", question.id) or (
        "not callable" in failure.message and not failure.file
    ):
        yield NOT_A_FUNCTION(lang, name=question.id)
    else:
        yield from _exception(failure, session.place(failure), lang)
        if failure.kind == "NameError" and failure.name:
            yield UNDEFINED(lang, name=printable(failure.name))
        elif failure.kind in ("ValueError", "IndexError", "RuntimeError"):
            yield from called_with(question, case, lang)


def explain_form(difference: Difference, lang: str) -> Iterator[str]:
    kind, actual, expected = difference.kind, difference.actual, difference.expected
    is_part = kind == "shape" or not isinstance(expected, dict | tuple)
    what = subject(difference, lang) if is_part or difference.is_entry else RESULT(lang)
    if kind == "type" and isinstance(actual, Opaque) and actual.type_name == "unusable":
        yield UNUSABLE(lang)
    elif kind == "length" and isinstance(expected, list):
        yield FORM["unequal"](lang, what=what, actual=brief(actual), expected=brief(expected))
    elif kind in ("type", "length", "unfinished"):
        words = FORM["unfinished" if kind == "unfinished" else "type"]
        yield words(lang, what=what, actual=_form(actual, lang), expected=_form(expected, lang))
        if actual is None and not difference.is_entry:
            yield NO_RETURN(lang)
    else:
        yield FORM[kind](
            lang, what=what, actual=brief(actual), expected=expected if kind == "key" else brief(expected)
        )
    if kind == "shape" and sorted(actual) == sorted(expected):
        yield AXES_ORDER(lang)
    elif kind == "shape" and len(actual) != len(expected):
        yield (AXIS_LOST if len(actual) < len(expected) else AXIS_EXTRA)(lang)


def subject(difference: Difference, lang: str) -> str:
    if difference.quantity:
        return f"`{difference.quantity.name}`"
    return (ENTRY if difference.is_entry else RESULT)(lang)


def called_with(question: Question, case: Case, lang: str) -> Iterator[str]:
    shapes = []
    for name, value in zip(() if case.driver else question.arguments, case.args, strict=False):
        if isinstance(value, dict):
            shapes += [f"{key} {item.shape}" for key, item in value.items() if isinstance(item, np.ndarray)]
        elif isinstance(value, np.ndarray):
            shapes.append(f"{name} {value.shape}")
        elif isinstance(value, int | float | str):
            shapes.append(f"{name} = {brief(value)}")
    if shapes:
        yield CALLED_WITH(lang, shapes=", ".join(shapes))


def printable(text: str, limit: int = 300) -> str:
    """A student's text, on one line and safe in any file or terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:limit])


def brief(value: Any) -> str:
    shortener = reprlib.Repr()
    shortener.maxlist = shortener.maxdict = 12
    shortener.maxstring = 80
    return printable(shortener.repr(value.tolist() if isinstance(value, np.ndarray) else value))


def _exception(failure: Failure, place: Place | None, lang: str) -> Iterator[str]:
    where = "."
    if place:
        words = IN_CELL if place.cell else IN_SCRIPT
        where = words(lang, cell=place.cell, line=place.line) + (
            f": `{printable(place.code, 160)}`" if place.code else "."
        )
    yield printable(failure.kind, 40) + where
    if failure.message:
        yield PYTHON_SAYS(lang, message=printable(failure.message))
    said = f"{failure.kind} {failure.message}"
    yield from next(([hint(lang)] for clues, hint in HINTS if any(clue in said for clue in clues)), [])


def _form(value: Any, lang: str) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return AN_ARRAY(lang, shape=value.shape)
    if isinstance(value, dict):
        return A_DICT(lang, keys=brief(list(value)))
    if isinstance(value, list | tuple):
        return A_SEQUENCE(lang, type=type(value).__name__, count=len(value))
    if isinstance(value, Opaque):
        return AN_OBJECT(lang, type=printable(str(value.type_name), 40))
    return brief(value) if value is None or isinstance(value, str) else A_NUMBER(lang)
