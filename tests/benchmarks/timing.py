import time

import numpy as np
from sklearn.datasets import make_moons


def moons(size):
    return make_moons(size, noise=0.25, random_state=size)


def write_moons(folder, size):
    path = f"{folder}/moons.csv"
    np.savetxt(path, np.column_stack(moons(size)), "%.6g", ",", header="a,b,y", comments="")
    return path


def turn_about(contenders, rounds):
    """Milliseconds (contenders, rounds), after a round to warm up."""
    times = np.zeros((len(contenders), rounds + 1))
    for round_ in range(rounds + 1):
        for index, contender in enumerate(contenders):
            began = time.perf_counter()
            own_time = contender()
            times[index, round_] = own_time or time.perf_counter() - began
    return 1000 * times[:, 1:]


def table(title, *headers):
    print(f"\n{title}\n")
    row(*headers)
    row(*["---"] * len(headers))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
