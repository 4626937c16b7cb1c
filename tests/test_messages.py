"""Every message is whole, has named fields, and reaches the template."""

import ast
import re
import tomllib
from string import Formatter

import pytest

from tests.gui.pseudo_language import ROOT, templates

MESSAGES = {"tr": 1, "mark": 1, "plural": 2}  # how many of its arguments are messages


def messages_of(node):
    is_named_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    return node.args[: MESSAGES.get(node.func.id, 0)] if is_named_call else []


def faults_of(node):
    if isinstance(node, ast.Attribute) and re.fullmatch(
        r".*\.tr|Q\w*Application\.translate", ast.unparse(node)
    ):
        yield "Qt's translation"
    if isinstance(node, ast.JoinedStr) and any(map(messages_of, ast.walk(node))):
        yield "inside an f-string, where Babel finds it only from Python 3.12 on"
    for message in messages_of(node):
        if isinstance(message, ast.Constant):
            if any(re.fullmatch(r"\d*", name) for name in fields_of(message.value)):
                yield "a field without a name"
        elif node.func.id != "tr" or is_glued(message):
            yield "not one whole text"


def fields_of(text):
    plain = re.sub(r"\$[^$]+\$", "", text)
    return [name for _, name, *_ in Formatter().parse(plain) if name is not None]


def is_glued(message):
    """`tr` may also be given what was marked elsewhere."""
    if isinstance(message, ast.IfExp):
        return any(isinstance(part, ast.Constant) for part in (message.body, message.orelse))
    if isinstance(message, ast.Call):
        return isinstance(getattr(message.func, "value", None), ast.Constant)
    return isinstance(message, ast.JoinedStr | ast.BinOp)


@pytest.fixture(scope="module")
def source():
    return [
        (path.relative_to(ROOT), node)
        for path in ROOT.glob("logreg_gui/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]


def test_messages_are_whole_and_go_one_way(source):
    faults = [(path, n.lineno, fault) for path, n in source for fault in faults_of(n)]
    allowed = ("mac.py", "Qt's translation")  # Qt finds Cut and Paste by its own words for them
    assert [each for each in faults if (each[0].name, each[2]) != allowed] == []


@pytest.mark.parametrize(
    "line",
    [
        "self.tr('Open')",
        "tr, add = self.tr, self.add",
        "QCoreApplication.translate('Tools', 'Open')",
        "tr(f'Open {name}')",
        "tr('Open ' + name)",
        "tr('Open {name}'.format(name=name))",
        "tr('Open' if shut else 'Shut')",
        "tr('Open {}').format(name)",
        "plural('a row', noun + 's', n)",
        "mark(title)",
        "f'{tr(\"Open\")}…'",
    ],
)
def test_a_faulty_message_is_found(line):
    assert [fault for node in ast.walk(ast.parse(line)) for fault in faults_of(node)]


def test_the_template_has_just_the_messages_of_the_source(source):
    firsts = [message for _, node in source for message in messages_of(node)[:1]]
    extracted = {
        entry.id[0] if entry.pluralizable else entry.id
        for entry in templates()["code.po"]
        if entry.id and not entry.context
    }
    assert extracted == {each.value for each in firsts if isinstance(each, ast.Constant)}


def test_no_text_is_both_a_message_and_a_singular(source):
    """A catalogue has one entry for it, so one of the two would stay English."""
    texts = {count: set() for count in (1, 2)}
    for _, node in source:
        if (messages := messages_of(node)) and isinstance(messages[0], ast.Constant):
            texts[len(messages)].add(messages[0].value)
    assert texts[1] & texts[2] == set()


def test_the_lessons_have_a_template_too():
    written = {entry.id for template in templates().values() for entry in template}
    lesson = tomllib.loads((ROOT / "resources/lessons/01-line.toml").read_text("utf-8"))
    scene = lesson["scene"][1]
    done = next(each["task"]["done"] for each in lesson["scene"] if "task" in each)
    texts = [scene["title"], scene["note"], scene["answer"], scene["pins"][0]["title"]]
    for text in (lesson["title"], done, *texts):
        assert " ".join(text.split()) in written
