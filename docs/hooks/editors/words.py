"""What the editors say. A verdict's words are the checker's own."""

from lstmkit.core.text import Text

WORDS = {
    "write": Text("Write it:"),
    "builds_on": Text("It builds on these, so solve them first:"),
    "experiment": Text(
        "The experiment's cell is only in the notebook. Here, change your numbers and check again."
    ),
    "code": Text("Your code for"),
    "indent": Text("Indent"),
    "dedent": Text("Unindent"),
    "check": Text("Check"),
    "keys": Text("Ctrl+Enter checks. Ctrl+] and Ctrl+[ change the indentation. Tab leaves the editor."),
    "kept": Text("Your code is kept and run in this browser, and is sent nowhere."),
    "licences": Text("Licences"),
    "printed": Text("What your code printed"),
    "next": Text("Next:"),
    "to_hand_in": Text("Download your answers"),
    "no_script": Text("The editors need JavaScript."),
    "hand_in": Text("Solve it on this site, and download your answers"),
    "about_coding": Text(
        "Each coding question has an editor in its lesson. The checks use the public cases. "
        "Your work is marked on other sizes and values too."
    ),
    "check_all": Text("Check all"),
    "about_concepts": Text(
        "The multiple-choice questions carry points too. They are marked only after you hand in."
    ),
    "name": Text("Your name"),
    "number": Text("Your student number"),
    "about_file": Text(
        "You get the assignment's notebook with your answers in it. Its experiments and its written answer are still to do: "
        "for those, open it in Colab or Jupyter. Downloading does not hand it in."
    ),
}

FOR_SCRIPT = {
    "reset": Text("Start again"),
    "undo": Text("Bring my code back"),
    "unchecked": Text("not checked"),
    "loading": Text("Loading Python ({megabytes} MB, which your browser keeps)…"),
    "starting": Text("Starting Python…"),
    "checking": Text("Checking…"),
    "searching": Text("Looking for the line…"),
    "from_disk": Text(
        "Python cannot run here, because this page was opened from disk and browsers allow it only from a web server. "
        "In the site's folder, run “python -m http.server”, and open the address that it prints."
    ),
    "not_loaded": Text(
        "Python could not be loaded. Check your connection and try again, or use a newer browser. Your code is kept."
    ),
    "not_kept": Text(
        "This browser does not let the site keep your code. Copy it before you leave this page."
    ),
    "not_downloaded": Text("The notebook could not be fetched. Check your connection and try again."),
    "checked_all": Text("{passed} of {total} pass their check."),
    "downloaded": Text("Downloaded {file}."),
    "left_out": Text("Not answered yet: {names}."),
}
