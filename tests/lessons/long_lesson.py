"""The text of a lesson with many scenes, and six pins in each."""


def long_lesson(scenes, points, step=0.0, adds_points=False):
    """The pins' λ grows by `step` from scene to scene. Without one, all have the same six."""
    text = f'title = "Long"\ndata.moons = {{ example = "moons", size = {points} }}\n'
    for scene in range(scenes):
        lambdas = (10 * pin + 1 + step * scene for pin in range(6))
        pins = ", ".join(f"{{ settings = {{ lambda = {lam} }} }}" for lam in lambdas)
        text += f"[[scene]]\nsettings = {{ degree = 6, lambda = 0.5 }}\npins = [{pins}]\n"
        text += f"add = [[{scene / scenes}, 0, 1]]\n" * adds_points
    return text
