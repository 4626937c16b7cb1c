"""What the journeys through the lecture share."""

import re

import numpy as np

A = "1,0\n2,1\n3,0\n4,1\n"
TWO_HOLLOWS = "1,0\n2,0\n3,0\n4,1\n5,0\n6,1\n7,1\n8,1\n30,0\n"


def example(start, key, **typed):
    app = start()
    app.push(f"example-{key}")
    app.settle()
    for name, text in typed.items():
        app.type(name.rstrip("_"), text)
    app.settle()
    return app


def theta(app):
    return np.array(app.settle()["fits"][0]["theta"])


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+\.?\d*(?:e[-−]?\d+)?", text)]


def probe(app):
    app.settle()
    return app.canvas.layers.probe(app.moment).lines()
