# Only the student's machine can run these. They get their marks, or a flag with the true cause.

module-not-handed-in:
  needs: code standalone
  home: {my_own_tools.py: "{{ library_imports }}\n\n{{ answer }}\n"}
  answer: from my_own_tools import {{ name }}
  causes: [my_own_tools]

decorator-from-a-missing-library:
  needs: function
  home: {fastjit.py: "def njit(function):\n    return function\n"}
  top: |
    import fastjit
    # %%
    speed_up = fastjit.njit
  answer: "@speed_up\n{{ answer }}"
  causes: [fastjit]

missing-import-above-the-answer:
  home: {prettyplots.py: ""}
  answer: "import prettyplots\n\n{{ answer }}"
  causes: [prettyplots]

missing-import-swallowed:
  needs: function standalone
  home: {lab_utils.py: "{{ library_imports }}\n\n{{ answer }}\n"}
  answer: |
    try:
        from lab_utils import {{ name }}
    except ImportError:
        {{ draft | indent }}
  causes: [lab_utils]

colab-drive:
  home: {google/colab/drive.py: "def mount(path):\n    print('Mounted at', path)\n"}
  answer: |
    from google.colab import drive
    drive.mount("/content/drive")

    {{ answer }}
  causes: [google]

absolute-path-run:
  home: {Documents/answer_v2.py: "{{ answer }}\n"}
  answer: "%run -i {{ home }}/Documents/answer_v2.py"
  causes: [answer_v2.py]

absolute-path-written:
  needs: function leaf
  answer: |
    {{ renamed }}

    def {{ name }}(*args):
        np.savetxt("{{ home }}/progress.txt", [1])
        return my_{{ name }}(*args)
  causes: [progress.txt]

absolute-path-for-a-letter:
  needs: choice
  home: {Desktop/jawaban.txt: "{{ letter }}"}
  answer: '{{ name }} = open("{{ home }}/Desktop/jawaban.txt").read()'
  causes: [jawaban.txt]

environment-variable:
  startup: |
    import os
    os.environ["COURSE_FOLDER"] = "."
  answer: |
    import os
    print(os.environ["COURSE_FOLDER"])

    {{ answer }}
  causes: [COURSE_FOLDER]

older-numpy:
  needs: split_gates
  startup: |
    import numpy

    def reshape(a, shape=None, order="C", *, newshape=None, copy=None):
        return numpy.asanyarray(a).reshape(newshape if shape is None else shape, order=order)

    numpy.reshape, numpy.__version__ = reshape, "2.1.3"
  answer: |
    def split_gates(stacked):
        return dict(zip("ifgo", np.reshape(stacked, newshape=(4, -1) + stacked.shape[1:])))
  causes: [NumPy]

folder-made-by-the-shell:
  needs: function leaf
  answer: |
    !mkdir -p results
    # %%
    {{ renamed }}

    def {{ name }}(*args):
        np.savetxt("results/calls.txt", [1])
        return my_{{ name }}(*args)
  causes: [shell, mkdir, results/calls.txt]
