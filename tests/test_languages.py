"""The catalogues, the tool that keeps them, and the programs in Chinese."""

import json
import re
import shutil
from gettext import GNUTranslations
from io import BytesIO
from unicodedata import east_asian_width

import pytest
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo

from logreg_gui import check_cli, cli, course_cli
from logreg_gui.catalogues import Catalogue, catalogue_of, languages
from logreg_gui.experiment.text.numbers import parse_number, parse_numbers, parse_whole
from logreg_gui.experiment.text.printed import parse_printed
from logreg_gui.files.exports import EXPORTS
from logreg_gui.files.tables.columns.classes import find_positive
from logreg_gui.locales import language_for
from logreg_gui.translation import paragraph, without_mnemonic
from tests.gui.pseudo_language import ROOT, templates, tool

IRIS = str(ROOT / "resources/examples/iris.csv")
HAN = "[\u4e00-\u9fff]"


@pytest.fixture
def chinese_system(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")


@pytest.mark.parametrize("code", languages()[1:])
@pytest.mark.parametrize("name", ["code.po", "lessons.po"])
def test_every_text_is_translated_as_it_is_worded_now(code, name):
    """`python3 packaging/run.py messages` updates the catalogue, for these to be filled in."""
    catalogue = tool().catalogue_in(tool().FOLDER / code / name)
    assert list(tool().faults(catalogue, templates()[name])) == []


@pytest.mark.parametrize("code", languages()[1:])
def test_a_catalogue_is_read_as_gettext_would_read_it(code):
    source = tool().catalogue_in(tool().FOLDER / code / "code.po")
    write_mo(compiled := BytesIO(), source)
    theirs, ours = GNUTranslations(BytesIO(compiled.getvalue())), catalogue_of(code)
    assert len(source) > 2000
    for entry in list(source)[1:]:
        if entry.context:
            assert ours.pgettext(entry.context, entry.id) == theirs.pgettext(
                entry.context, entry.id
            )
        elif entry.pluralizable:
            assert all(ours.ngettext(*entry.id, n) == theirs.ngettext(*entry.id, n) for n in (1, 5))
        else:
            assert ours.gettext(entry.id) == theirs.gettext(entry.id)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Saved {name}.", "已保存 {name}。", ""),
        ("Saved {name}.", "", "missing"),
        ("Saved {name}.", "已保存 {名称}。", "other fields"),
        ("Saved {name}.", "已保存 {name。", "other fields"),
        ("{x:.1f} %", "{x}%", "other fields"),
        (("a row", "{n} rows"), ("{n} 行",), ""),
        (("a row", "{n} rows"), ("一行",), "other fields"),
        (r"$J = \text{cost}$ and $x$", r"$x$ 和 $J = \text{代价}$", ""),
        ("So $x^2$", "所以 $x^3$", "other formulas"),
        ("<b>Done</b>.", "完成。", "other markup"),
        ("&File", "文件", "other markup"),
    ],
)
def test_a_faulty_translation_is_found(english, translation, fault):
    wanted = Message(english, locations=[("window.py", 0)])
    assert tool().fault_of(wanted, Message(english, translation)) == fault


def test_a_translation_is_stale_and_unused_once_its_english_changes(tmp_path):
    def template(*texts):
        catalogue = Catalog()
        for text in texts:
            catalogue.add(text, locations=[("window.py", 0)])
        return catalogue

    (path := tmp_path / "ru/code.po").parent.mkdir()
    tool().update(path, template("The fit is good.", ("{n} row", "{n} rows")))
    text = path.read_text("utf-8").replace('good."\nmsgstr ""', 'good."\nmsgstr "Хорошо."')
    path.write_text(text := re.sub(r'(msgstr\[(\d)]) ""', r'\1 "{n} ф\2"', text), "utf-8")
    assert [Catalogue(text).ngettext("{n} row", "", n)[-1] for n in (21, 3, 11)] == ["0", "1", "2"]

    changed = template("The fit is not good.", ("{n} row", "{n} lines"))
    assert len(list(tool().faults(tool().catalogue_in(path), changed))) == 2
    tool().update(path, changed)
    faults = tool().faults(tool().catalogue_in(path), changed)
    assert list(faults) == ["stale: The fit is not good.", "stale: {n} row"]
    text = path.read_text("utf-8")
    assert "Хорошо." in text
    assert Catalogue(text).gettext("The fit is not good.") == "The fit is not good."


def test_a_translated_page_is_checked_against_the_english(tmp_path):
    english = (ROOT / "docs/saving.md").read_text("utf-8")
    stamp = tool().stamp_of("saving.md")
    for text, found in [
        (f"{stamp}\n{english}", []),
        (f"{stamp}\n{english}\n## 多余", ["other"]),
        (f"<!-- From docs/saving.md at 000000000000 -->\n{english}", ["stale"]),
    ]:
        (tmp_path / "saving.md").write_text(text, "utf-8")
        assert [fault[:5] for fault in tool().page_faults(tmp_path)] == found


@pytest.mark.parametrize("code", languages()[1:])
def test_the_translated_pages_are_up_to_date(code):
    assert list(tool().page_faults(tool().FOLDER / code)) == []


def test_the_systems_locale_names_a_language():
    for name in ("zh", "zh_CN.UTF-8", "zh_CN.GB18030", "zh-Hans", "zh_SG", "zh-Hans-HK"):
        assert language_for(name) == "zh_CN"
    for name in ("", "C", "en_GB.UTF-8", "de_DE@euro", "zh_TW", "zh-Hant-CN", "zh_HK", "../zh"):
        assert language_for(name) == "en"


def test_what_programs_read_is_english_unless_a_language_is_given(
    chinese_system, logreg_fit, tmp_path
):
    english = logreg_fit(IRIS)
    assert english["message"].startswith("Separable")
    chinese = logreg_fit(IRIS, "--language", "zh_CN")
    assert chinese["message"].startswith("完全可分")
    for key in ("terms", "status", "settings", "classes", "target", "fault"):
        assert chinese[key] == english[key]
    assert chinese.keys() == english.keys()
    cli.main([IRIS, f"--coefficients={tmp_path / 'c.csv'}"])
    assert not re.search(HAN, (tmp_path / "c.csv").read_text("utf-8"))


def test_the_summary_follows_the_system_and_its_tables_align(chinese_system, capsys, monkeypatch):
    cli.main([IRIS, "--positive", "versicolor"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "species 的逻辑回归"
    assert any("实际 非 versicolor" in line for line in lines)
    first = next(number for number, line in enumerate(lines) if line.startswith("  截距"))
    table = lines[first - 1 : first + 5]
    assert len({sum(1 + (east_asian_width(c) in "WF") for c in line) for line in table}) == 1
    monkeypatch.setenv("LC_ALL", "C")
    cli.main([IRIS])
    assert capsys.readouterr().out.startswith("Logistic regression of species")


@pytest.mark.parametrize("program", [cli, check_cli, course_cli])
def test_help_and_refusals_are_translated(program, capsys):
    for arguments in (["--help"], []):
        with pytest.raises(SystemExit):
            program.main(["--language", "zh_CN", *arguments])
    printed = capsys.readouterr()
    assert printed.out.startswith("用法：")
    assert not re.search(r"\b(the|and|of)\b", printed.out + printed.err)
    assert "缺少必需的参数" in printed.err


def test_a_mistake_in_code_is_named_in_chinese(tmp_path, capsys):
    code = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(z))\n"
    (path := tmp_path / "作业.py").write_text(code, "utf-8")
    assert check_cli.main([str(path), "--json", "--language=zh_CN"]) == 1
    [function] = json.loads(capsys.readouterr().out)["functions"]
    assert function["status"] == "wrong"
    assert "e⁻ᶻ 写成了 eᶻ" in function["message"]


def test_a_handout_is_marked_in_another_language(tmp_path, capsys):
    (folder := tmp_path / "in").mkdir()
    for code in languages():
        course_cli.main(
            ["handout", "homework", str(tmp_path / f"{code}.logreg"), "--language", code]
        )
        shutil.copy(tmp_path / f"{code}.logreg", folder)
    course_cli.main(["mark", "homework", str(folder)])
    header, english, *others = capsys.readouterr().out.splitlines()
    assert header.startswith("file,name,points,out of")
    assert {row.partition(",")[2] for row in others} == {english.partition(",")[2]}


def test_the_rest_is_known_in_any_language():
    for name in ("not b", "非 b"):
        assert find_positive(["a", "b", "c"], name) == ([1], True)
    assert find_positive(["a", "b", "非 b"], "非 b") == ([2], False)


def test_numbers_typed_with_a_chinese_input_method_are_read():
    for text in ("０．５", "0。5", "0，5", "５０％", "\u3000５ｅ－１"):
        assert parse_number(text) == 0.5
    assert parse_whole("２，０００") == 2000
    assert parse_numbers("（4。5，－8）") == parse_numbers("4.5、-8") == [4.5, -8]
    assert parse_printed("【０．５，－１，2】", [3]).values.tolist() == [0.5, -1, 2]


def test_texts_are_put_together_as_their_language_does():
    assert (
        paragraph("<b>已收敛。</b>", "", "J = 1。", "Done.", "Yes.")
        == "<b>已收敛。</b>J = 1。Done. Yes."
    )
    assert [*map(without_mnemonic, ["打开(&O)…", "&Open", "f(x)(&N)"])] == ["打开…", "Open", "f(x)"]
    assert [*map(EXPORTS["octave"].stem, ["月牙", "考试 2 (A)"])] == ["fit_model", "fit_2_a"]
