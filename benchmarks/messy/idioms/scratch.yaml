# Cells that have nothing to do with any answer.

shape-error: {before: "np.ones((2, 3)) @ np.ones((2, 3))"}
half-typed: {before: "def todo(x,\n# %%\nfor t in range(3):\n# %%\ntext = '''never closed"}
notes-in-a-code-cell: {after: "Ask the TA: why is it “two” biases? → see slide 12"}
pasted-output: {after: "array([[0.5, 0.7],\n       [0.1, 0.2]])\nTraceback (most recent call last):"}
prints-a-lot: {before: "for line in range(20000):\n    print(line, 'x' * 20)"}
plots: {after: "plt.imshow(np.eye(8))\nplt.savefig('figure.png')\nplt.show()"}
asks-for-input: {before: "size = int(input('hidden size? '))"}
exits: {before: "import sys\nsys.exit(1)"}
interrupted: {before: "raise KeyboardInterrupt"}
endless-recursion: {before: "def deeper(n):\n    return deeper(n + 1) + 1\n\ntry:\n    deeper(0)\nexcept RecursionError as error:\n    print(error)"}
too-much-memory: {before: "np.zeros((10**9, 10**9))"}
sleeps: {before: "import time\ntime.sleep(0.5)"}
missing-data-file: {before: "np.loadtxt('C:/Users/ani/Downloads/data.csv')"}
colab-mount-that-fails: {first: "from google.colab import drive\ndrive.mount('/content/drive')"}
other-languages: {before: "%%html\n<b>Part 2</b>\n# %%\n%%bash\necho done\n# %%\n%%latex\n$c_t$"}
timing: {after: "%timeit -n 10 -r 1 np.tanh(0.5)\n%who function"}
rich-output: {after: "from IPython.display import Markdown, clear_output\nclear_output()\nMarkdown('**done**')"}
unit-tests: {after: "import unittest\nunittest.main(argv=[''], exit=False)"}
command-line-parser: {before: "import argparse\noptions = argparse.ArgumentParser().parse_args()"}
background-thread: {top: "import threading\nthreading.Timer(0.2, print, ['still here']).start()"}
