"""What the editors say. A verdict's words are the checker's own."""

from lstmkit.core.text import Text

WORDS = {
    "write": Text("Write it:", "Tulis sendiri:"),
    "builds_on": Text(
        "It builds on these, so solve them first:", "Soal ini memakai jawaban berikut, jadi kerjakan dahulu:"
    ),
    "experiment": Text(
        "The experiment's cell is only in the notebook. Here, change your numbers and check again.",
        "Sel eksperimennya hanya ada di notebook. Di sini, ubah angka Anda lalu periksa lagi.",
    ),
    "code": Text("Your code for", "Kode Anda untuk"),
    "indent": Text("Indent", "Tambah indentasi"),
    "dedent": Text("Unindent", "Kurangi indentasi"),
    "check": Text("Check", "Periksa"),
    "keys": Text(
        "Ctrl+Enter checks. Ctrl+] and Ctrl+[ change the indentation. Tab leaves the editor.",
        "Ctrl+Enter untuk memeriksa. Ctrl+] dan Ctrl+[ mengubah indentasi. Tab keluar dari editor.",
    ),
    "kept": Text(
        "Your code is kept and run in this browser, and is sent nowhere.",
        "Kode Anda disimpan dan dijalankan di browser ini, dan tidak dikirim ke mana pun.",
    ),
    "licences": Text("Licences", "Lisensi"),
    "printed": Text("What your code printed", "Keluaran kode Anda"),
    "next": Text("Next:", "Berikutnya:"),
    "to_hand_in": Text("Download your answers", "Unduh jawaban Anda"),
    "no_script": Text("The editors need JavaScript.", "Editor ini memerlukan JavaScript."),
    "hand_in": Text(
        "Solve it on this site, and download your answers", "Kerjakan di situs ini, lalu unduh jawaban Anda"
    ),
    "about_coding": Text(
        "Each coding question has an editor in its lesson. The checks use the public cases. Your work is marked on other sizes and values too.",
        "Setiap soal pemrograman memiliki editor di materinya. Pemeriksaan di sini memakai kasus uji publik. Jawaban Anda juga dinilai dengan ukuran dan nilai lain.",
    ),
    "check_all": Text("Check all", "Periksa semua"),
    "about_concepts": Text(
        "The multiple-choice questions carry points too. They are marked only after you hand in.",
        "Soal pilihan ganda juga berpoin, dan baru dinilai setelah Anda mengumpulkan.",
    ),
    "name": Text("Your name", "Nama Anda"),
    "number": Text("Your student number", "NIM Anda"),
    "about_file": Text(
        "You get the assignment's notebook with your answers in it. Its experiments and its written answer are still to do: for those, open it in Colab or Jupyter. Downloading does not hand it in.",
        "Anda akan memperoleh notebook tugas ini yang sudah berisi jawaban Anda. Eksperimen dan jawaban tertulisnya belum dikerjakan: untuk itu, buka di Colab atau Jupyter. Mengunduh belum berarti mengumpulkan.",
    ),
}

FOR_SCRIPT = {
    "reset": Text("Start again", "Mulai dari awal"),
    "undo": Text("Bring my code back", "Kembalikan kode saya"),
    "unchecked": Text("not checked", "belum diperiksa"),
    "loading": Text(
        "Loading Python ({megabytes} MB, which your browser keeps)…",
        "Memuat Python ({megabytes} MB, lalu disimpan browser Anda)…",
    ),
    "starting": Text("Starting Python…", "Menyiapkan Python…"),
    "checking": Text("Checking…", "Memeriksa…"),
    "searching": Text("Looking for the line…", "Mencari barisnya…"),
    "from_disk": Text(
        "Python cannot run here, because this page was opened from disk and browsers allow it only from a web server. In the site's folder, run “python -m http.server”, and open the address that it prints.",
        "Python tidak dapat berjalan di sini karena halaman ini dibuka langsung dari disk, sedangkan browser hanya mengizinkannya dari server web. Di folder situs ini, jalankan “python -m http.server”, lalu buka alamat yang ditampilkannya.",
    ),
    "not_loaded": Text(
        "Python could not be loaded. Check your connection and try again, or use a newer browser. Your code is kept.",
        "Python gagal dimuat. Periksa koneksi Anda lalu coba lagi, atau gunakan browser yang lebih baru. Kode Anda tetap tersimpan.",
    ),
    "not_kept": Text(
        "This browser does not let the site keep your code. Copy it before you leave this page.",
        "Browser ini tidak mengizinkan situs menyimpan kode Anda. Salin dahulu sebelum meninggalkan halaman ini.",
    ),
    "not_downloaded": Text(
        "The notebook could not be fetched. Check your connection and try again.",
        "Notebook gagal diambil. Periksa koneksi Anda lalu coba lagi.",
    ),
    "checked_all": Text("{passed} of {total} pass their check.", "{passed} dari {total} lolos pemeriksaan."),
    "downloaded": Text("Downloaded {file}.", "{file} sudah diunduh."),
    "left_out": Text("Not answered yet: {names}."),
}
