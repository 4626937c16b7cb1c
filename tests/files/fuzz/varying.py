"""Seeded lessons that are well formed but odd: any key of the schema, with a value of its type."""

import json
import tomllib
from dataclasses import replace
from functools import cache

from msgspec import inspect

from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.goals import MEASURES
from logreg_gui.experiment.documents.lesson import CONTROLS
from logreg_gui.experiment.documents.questions import KINDS
from logreg_gui.experiment.documents.tasks import CHANGES
from logreg_gui.files.lessons import schema as lesson_schema
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved import schema
from logreg_gui.files.saved.store import saving
from logreg_gui.pausing import finish
from tests.files.fuzz.seeds import written

TEXTS = [
    *("", " ", "a", "b", "0.5", "1e999", "好", "<b>", "=1+1", "\0", "a\nb", "{n}", "%1", "x" * 900),
    *("$", "$$", "$$$$", "$ $", "$x$", "$\\frac{$", "$$\\sum_i x_i$$", "$好$", "$$a\nb$$"),
    "$" + "{" * 200 + "x" + "}" * 200 + "$",
]
VIEWS = [
    *("weights", "coefficients", "metrics", "data", "loss", "step", "race", "costMap"),
    *("lambdaSweep", "degreeSweep", "learningCurve", "x"),
]
WORDS = {
    "view": VIEWS,
    "hero": [*VIEWS, "canvas", "forest", "pictures"],
    "tool": ["point", "spray", "erase", "probe", "sketch", "x"],
    "controls": list(CONTROLS),
    "kind": list(KINDS),
    "change": list(CHANGES),
    "at_least": list(MEASURES),
    "at_most": list(MEASURES),
    "setting": ["degree", "lambda", "alpha", "model"],
    "model": ["logistic", "linear", "softmax"],
    "penalty": ["l1", "l2"],
    "optimizer": ["gd", "newton", "auto"],
}
NUMBERS = [0.0, 0.01, 0.3, 0.5, 1.0, 2.0, 5.0, 45.0, 85.0, -1.0, 1e-300, 1e100, -1e100]
PLAIN = {
    inspect.BoolType: [True, True, True, False],
    inspect.IntType: [0, 0, 1, 1, 2, 3, 7, 2**53],
    inspect.FloatType: NUMBERS,
}
type_info = cache(inspect.type_info)


def vary(random, table, part, times=1):
    """Set some keys of a parsed table, whose type in a schema is `part`."""
    for field in random.choices(type_info(part).fields, k=times):
        table[field.encode_name] = _value(random, field.type, field.encode_name)


def _value(random, kind, key):
    def inner(kind):
        return _value(random, kind, key)

    match kind:
        case inspect.UnionType():
            return inner(random.choice([t for t in kind.types if t != inspect.NoneType()]))
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.BoolType() | inspect.IntType() | inspect.FloatType():
            return random.choice(PLAIN[type(kind)])
        case inspect.StrType():
            return random.choice(WORDS.get(key, TEXTS))
        case inspect.TupleType():
            return list(map(inner, kind.item_types))
        case inspect.CollectionType():
            return [inner(kind.item_type) for _ in range(random.randint(0, 3))]
        case inspect.DictType():
            return {inner(kind.key_type): random.choice(NUMBERS)} if key in WORDS else {}
        case inspect.StructType():
            fields = (f for f in kind.fields if f.required or random.random() < 0.2)
            return {f.encode_name: _value(random, f.type, f.encode_name) for f in fields}
    return {}


def vary_saved_scene(random, scene):
    shown = scene.get("attempt", scene)
    parts = [
        (scene, schema.Scene, 1),
        (shown.setdefault("display", {}), schema.Display, 4),
        (shown["experiment"]["settings"], schema.Settings, 1),
        (scene.get("task", {}), schema.Task, 1),
        (scene.get("question", {}), schema.Question, 1),
    ]
    for table, part, most in parts:
        vary(random, table, part, random.randint(0, most) if random.random() < 0.7 else 0)


def as_json(lesson, folder):
    finish(saving(Document.of_lesson(lesson), path := folder / "sound.logreg"))
    return path.read_text("utf-8")


@cache
def _built_in(key):
    return read_lesson(lesson_files()[key])


def odd_saved_lesson(random, folder, lesson=None):
    """Two of its scenes, by default of any built-in lesson."""
    lesson = lesson or _built_in(random.choice(list(lesson_files())))
    lesson = replace(lesson, scenes=tuple(random.sample(lesson.scenes, 2)))
    tree = json.loads(as_json(lesson, folder))
    vary_saved_scene(random, tree["lesson"]["scenes"][1])
    vary(random, tree["lesson"], schema.Lesson, random.random() < 0.3)
    vary(random, tree.setdefault("display", {}), schema.Display, random.randint(0, 2))
    return written(folder / "odd.logreg", json.dumps(tree).encode())


def odd_written_lesson(random, folder):
    """Two scenes of a built-in lesson or deck."""
    tree = tomllib.loads(random.choice(list(lesson_files().values())).read_text("utf-8"))
    tree["scene"] = random.sample(tree["scene"], 2)
    for scene in tree["scene"]:
        part = lesson_schema.Reference if "from" in scene else lesson_schema.Scene
        vary(random, scene, part, random.randint(0, 3))
        vary(random, scene.get("question", {}), schema.Question, random.randint(0, 1))
        vary(random, scene.get("task", {}), lesson_schema.Task, random.randint(0, 1))
    return written(folder / "odd.toml", as_toml(tree).encode())


def as_toml(tree):
    return "".join(f"{key} = {_toml(value)}\n" for key, value in tree.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
