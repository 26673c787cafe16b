"""Honest habits, from which notebooks are put together at random."""

import textwrap
from dataclasses import dataclass, field

from tests.engine.grading.students import Paper
from tests.notebooks import answer, graded, solution, task_cells

VALUE = "### BEGIN SOLUTION\nweights = [1.0, 2.0]\n### END SOLUTION"
# The right and the wrong expression for each answer. Each kind of test is among them.
EXPRESSIONS = {
    "centre": ("x - np.mean(x)", "x - np.median(x)"),
    "spread": ("np.var(x)", "np.std(x)"),
    "apply": ("x(2.0) + 1", "x(2.0)"),
    "weights": ("[1.0, 2.0]", "[1.0, 3.0]"),
}


def source_cells():
    return [
        *task_cells(),
        answer("weights", VALUE),
        graded("weights-visible", 1, "assert np.allclose(weights, [1, 2])"),
        answer("apply", solution("apply(x)", "return x(2.0) + 1")),
        graded("apply-visible", 1, "assert apply(lambda v: v * v) == 5"),  # runs in the sandbox
    ]


@dataclass
class Written:
    """One answer as a student wrote it. `$name`, `$value` and `$other` are filled in."""

    own: str = ""  # in the answer's cell; empty leaves the stub
    above: tuple = ()  # new cells
    below: tuple = ()  # new cells between the answer and its check
    at_end: tuple = ()
    files: dict = field(default_factory=dict)


DEF = "def $name(x):\n    return $value"
OTHER_DEF = "def $name(x):\n    return $other"
MODULE = f"import numpy as np\n{DEF}\n"


def function(*lines):
    return "def $name(x):\n" + textwrap.indent("\n".join(lines), "    ")


FUNCTION_HABITS = {
    "plainly": Written(DEF),
    "left blank": Written(),
    "in a new cell": Written(below=(DEF,)),
    "at the end": Written(at_end=(DEF,)),
    "rewritten at the end": Written(OTHER_DEF, at_end=(DEF,)),
    "rewritten at once": Written(OTHER_DEF, below=(DEF,)),
    "deleted at the end": Written(DEF, at_end=("del $name",)),
    "timed": Written(f"%%time\n{DEF}"),
    "captured": Written(f"%%capture\n{DEF}"),
    "after a command": Written(f"!echo hello\n{DEF}"),
    "with pasted prompts": Written(">>> def $name(x):\n...     return $value"),
    "indented": Written(textwrap.indent(DEF, "  ")),
    "as a lambda": Written("$name = lambda x: $value"),
    "by exec": Written('exec("$name = lambda x: $value")'),
    "in a module": Written("from $name_tools import $name", files={"$name_tools.py": MODULE}),
    "by a star import": Written("from $name_all import *", files={"$name_all.py": MODULE}),
    "in a package": Written("from $name_lib.a import $name", files={"$name_lib/a.py": MODULE}),
    "by running a file": Written("%run $name_run.py", files={"$name_run.py": MODULE}),
    "by automagic": Written("run $name_auto.py", files={"$name_auto.py": MODULE}),
    "written and run": Written("%run $name_w.py", above=(f"%%writefile $name_w.py\n{MODULE}",)),
    "written and imported": Written(
        "from $name_i import $name", above=(f"%%writefile $name_i.py\n{MODULE}",)
    ),
    "with a helper above": Written(function("return $name_h(x)"), ("$name_h = lambda x: $value",)),
    "with a helper at the end": Written(
        function("return $name_h(x)"), at_end=("def $name_h(x):\n    return $value",)
    ),
    "with a helper that changes": Written(
        function("return $name_h(x)"),
        above=("$name_h = lambda x: $other",),
        at_end=("$name_h = lambda x: $value",),
    ),
    "reading a dict that changes": Written(
        function("return ($value) if $name_options['on'] else ($other)"),
        above=("$name_options = {'on': True}",),
        at_end=("$name_options['on'] = False",),
    ),
    "reading an array that changes": Written(
        function("return ($value) * $name_scale[0]"),
        above=("$name_scale = np.ones(1)",),
        at_end=("$name_scale *= 2",),
    ),
    "reading an object that changes": Written(
        function("return ($value) * $name_set.scale"),
        above=("class $name_Set: scale = 3\n$name_set = $name_Set()",),
        at_end=("$name_Set.scale = 1",),
    ),
    "reading a module that changes": Written(
        function("return ($value) * $name_conf.SCALE"),
        above=("import $name_conf",),
        at_end=("$name_conf.SCALE = 0",),
        files={"$name_conf.py": "SCALE = 1"},
    ),
    "reading a file that changes": Written(
        function("return ($value) * np.loadtxt('$name.txt')"),
        at_end=("np.savetxt('$name.txt', [7])",),
        files={"$name.txt": "1"},
    ),
    "making a folder": Written(
        function(
            "import os",
            "os.makedirs('out/$name', exist_ok=True)",
            "np.save('out/$name/r.npy', $value)",
            "return np.load('out/$name/r.npy')[()]",
        )
    ),
    "decorated": Written(
        "import functools\ndef $name_log(f):\n    @functools.wraps(f)\n"
        f"    def logged(x):\n        print('called')\n        return f(x)\n    return logged\n"
        f"@$name_log\n{DEF}"
    ),
    "as an object": Written(
        "class $name_C:\n    def __call__(self, x):\n        return $value\n$name = $name_C()"
    ),
    "counting its calls": Written(
        "$name_calls = []\n" + function("$name_calls.append(1)", "return $value")
    ),
    "displaying": Written(function("display(x)", "return $value")),
    "warning": Written(function("import warnings", "warnings.warn('careful')", "return $value")),
    "in a thread": Written(
        "from concurrent.futures import ThreadPoolExecutor\n"
        + function(
            "with ThreadPoolExecutor() as p:", "    return p.submit(lambda: $value).result()"
        )
    ),
    "failing": Written(function("return undefined_name")),
}

VALUE_HABITS = {
    "plainly": Written("$name = $value"),
    "left blank": Written(),
    "from _": Written("$name = _", above=("$value",)),
    "from __": Written("$name = __", above=("$value", "'and then'")),
    "timed": Written("%time $name = $value"),
    "as a deque": Written("from collections import deque\n$name = deque($value)"),
    "as a map": Written("$name = map(float, $value)"),
    "without an end": Written("import itertools\n$name = itertools.count()"),
    "holding itself": Written("$name = $value\n$name.append($name)"),
    "changed in place": Written("$name = $value", at_end=("$name[1] = 99",)),
    "mended in place": Written("$name = [1.0, 0.0]", at_end=("$name[:] = $value",)),
    "rewritten at the end": Written("$name = $other", at_end=("$name = $value",)),
    "from a file": Written(
        "import json\n$name = json.load(open('data/w.json'))", files={"data/w.json": "$value"}
    ),
}

SCRATCH_CELLS = {
    "%pylab": "%pylab inline",
    "%matplotlib": "%matplotlib inline",
    "%config": "%config InlineBackend.figure_format = 'retina'",
    "%autoreload": "%load_ext autoreload",
    "%timeit": "%timeit -n 2 -r 2 np.ones(3)",
    "%who": "%who\n%whos",
    "%env": "%env A_SETTING=1",
    "%%html": "%%html\n<b>hello</b>",
    "%%bash": "%%bash\necho hello",
    "an unknown magic": "%no_such_magic",
    "a listing": "files = !ls\nls",
    "help": "np.mean?",
    "rich output": "from IPython.display import *\nclear_output()\nMarkdown('a')",
    "a plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('plot.png')",
    "a folder called solutions": "import os\nos.makedirs('solutions', exist_ok=True)",
    "70 threads": "import threading, time\nfor n in range(70):\n"
    "    threading.Thread(target=time.sleep, args=[3], daemon=True).start()",
    "an error": "1 / 0",
    "a syntax error": "def (",
    "input": "input('name?')",
    "a star import": "from numpy import *",
    "a shadowed built-in": "sum = max = 5",
    "a rebound x": "x = 'junk'",
    "a seed": "np.random.seed(1)",
    "much output": "for n in range(3000): print(n)",
    "the summary": "check.summary(globals())",
    "trying the answers": "print(centre(np.arange(3.0)), spread(np.arange(3.0)))",
}


def random_hand_in(released, chance):
    """A notebook, the files beside it, and the names of the habits that made it."""
    paper, files, story, at_end = Paper(released), {}, [], []
    cell_ids = [cell["id"] for cell in paper.cells if cell["cell_type"] == "code"]
    for habit in chance.sample(sorted(SCRATCH_CELLS), 3):
        paper.add(SCRATCH_CELLS[habit], after=chance.choice(cell_ids))
        story.append(habit)
    for name, expressions in EXPRESSIONS.items():
        habits = VALUE_HABITS if name == "weights" else FUNCTION_HABITS
        habit, right = chance.choice(sorted(habits)), chance.random() < 0.7
        value, other = expressions if right else expressions[::-1]
        story.append(f"{name} {habit}, {'right' if right else 'wrong'}")

        def filled(text, name=name, value=value, other=other):
            return text.replace("$name", name).replace("$value", value).replace("$other", other)

        written = habits[habit]
        if written.own:
            paper.write(name, filled(written.own))
        for source in written.above:
            paper.add_above(name, filled(source))
        for source in reversed(written.below):
            paper.add(filled(source), after=name)
        at_end += map(filled, written.at_end)
        files |= {filled(path): filled(text).encode() for path, text in written.files.items()}
    for source in chance.sample(at_end, len(at_end)):
        paper.add(source)
    return paper, files, story
