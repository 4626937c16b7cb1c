"""Seeded ways to spoil good input."""

import copy
import io
import zipfile

CELLS = [
    *("", " ", "NA", "?", "-", "inf", "nan", "True", "yes", "No.", "a b", "x1", "Total", "# c"),
    *("0", "1", "-1", "2", "1.5", "1,5", "1.234", "1,234", "1 234,5", "7%", "(2)", "$3", "4 mm"),
    *("1e308", "1e-320", "1e999", "9" * 30, "9" * 400, "٣", "²", "１．５", "0x10", "1_0", "2020"),
    *("2024-01-05", "14:30", '"', '""', '"a,b"', '"a\nb"', "'", "'a'", "\\", "\0", "\ufeff", "\r"),
    *("\x0c", "\x1c", "\x85", "\u2028", "\xa0", "好", "<b>", "=1+1", "{0 1}", "%", ";", "|", "\t"),
]
VALUES = [
    *(0, 1, 2, -1, 3, 12, 13, 51, 2**53, 2**70, 0.5, 0.9, -0.5, 1e-320, 1e100, -1e100, 1e308),
    *(True, False, "", "a", "\0", "<b>", "$\\frac{$", "gd", "linear", "loss", "lambda", "moons"),
    *([], [0], [1, 0], [[0]], [[7, 7]], [[0, 1]], [[0, [[[9], 1]]]], ["a"], {}, {"a": 1}),
]


def spoiled_text(random, text):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 3, 20])
        text = text[:start] + random.choice([*CELLS, text[start:end] * 2, "\n"]) + text[end:]
    return text


def spoiled_bytes(random, data):
    if data.startswith(b"PK") and random.random() < 0.8:
        return _spoiled_member(random, data)
    data = bytearray(data)
    places = [at for at in range(len(data)) if any(data[max(at - 3, 0) : at + 1])]
    for at in random.sample(places, random.randint(1, 3)):
        data[at] = random.choice([0, 1, 127, 255, random.randrange(256)])
    return bytes(data[: random.randint(1, len(data))] if random.random() < 0.1 else data)


def undated(data):
    """A zipped workbook with the same bytes at every run."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in (name for name in old.namelist() if not name.startswith("docProps")):
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _spoiled_member(random, data):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        victim = random.choice([n for n in old.namelist() if "sheet" in n or "content" in n])
        for name in old.namelist():
            parts = old.read(name).split(b'"')
            if name == victim:  # the value of an attribute, so that the XML stays well formed
                value = random.choice([*CELLS, "A0", "ZZZZZZZ9", "A1:XFD1048576", "s", "d", "e"])
                parts[random.randrange(1, len(parts), 2)] = value.encode()
            new.writestr(name, b'"'.join(parts))
    return stream.getvalue()


def spoiled_tree(random, tree):
    """A value of parsed JSON or TOML is replaced, mostly by one of its kind, or dropped."""
    tree = copy.deepcopy(tree)
    for _ in range(random.randint(1, 2)):
        parent, key = random.choice(list(_places(tree)))
        alike = [value for value in VALUES if type(value) is type(parent[key])]
        if random.random() < 0.2:
            del parent[key]
        else:
            values = alike if alike and random.random() < 0.8 else VALUES
            parent[key] = copy.deepcopy(random.choice(values))
    return tree


def _places(node):
    is_long = isinstance(node, list) and not any(isinstance(each, dict) for each in node)
    keys = node if isinstance(node, dict) else range(len(node))[: 4 if is_long else None]
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])
