"""The frame of the Octave script."""

from logreg_gui.files.scripts import l1_parts
from logreg_gui.files.scripts.contents import Language
from logreg_gui.files.scripts.joint_parts import OCTAVE_MAIN
from logreg_gui.files.scripts.octave_parts import SOLVERS, TERMS
from logreg_gui.files.scripts.template import either


def _quote(text: str) -> str:
    """Octal escapes, because Octave's hexadecimal ones swallow any digits that follow."""

    def escaped(character: str) -> str:
        if character.isprintable():
            return "\\" + character if character in '\\"' else character
        return "".join(f"\\{byte:03o}" for byte in character.encode(errors="replace"))

    return '"' + "".join(map(escaped, text)) + '"'


_SETUP = r"""% $title, from Logistic Lab.
$remarks

% Octave keeps a script's functions, and prefers them to your own files. So ours have a
% prefix, and the last lines call loglab_main and then clear them.
clear -f loglab_*  % beginning with a command makes this file a script

function loglab_main()
@if scaled
  warning("off", "Octave:nearly-singular-matrix", "local");  % to_theta may look so  @ start
@end
  lambda = $lam;  @ rows
  alpha = $alpha;  @ descent
  iterations = $iterations;  @ descent !one_vs_all
  iterations = [$iterations];  @ descent one_vs_all
@if start
  start = [  % in the data's units  @ !near
  start = [  @ near
$start
  ]';
@end
@if rows
  [x, y] = loglab_loadData();  @ !multiclass
  [x, labels] = loglab_loadData();  @ multiclass
  [X, to_theta] = loglab_scaledTerms(x);  @ scaled
  X = loglab_terms(x);  @ !scaled
@end
  start = to_theta \ start;  % as weights on X  @ start scaled !near
  z = X * start;  @ near orthonormal
  [X, to_theta] = loglab_orthonormal(X, to_theta);  @ whiten
  [X, P, to_theta] = loglab_orthonormal(X, to_theta, lambda);  @ balance
  start = pinv(X, 1e-6) * z;  % in the new coordinates  @ near orthonormal
"""

_EACH_CLASSIFIER = r"""@if one_vs_all
  headings = {
$headings
  };
  for k = 1:numel(headings)
    heading = headings{k};
    y = double(labels == k - 1);  @ rows
    theta = start(:, k);  @ start
@else
  heading = $heading;
  theta = start;  @ start
@end
${pad}theta = zeros(columns(X), 1);  @ gradient !start
${pad}theta = loglab_gradientDescent(theta, $args, alpha, iterations);  @ descent !one_vs_all
${pad}theta = loglab_gradientDescent(theta, $args, alpha, iterations(k));  @ descent one_vs_all
${pad}theta = loglab_leastSquares($args);  @ exact quadratic !sparse
${pad}theta = loglab_proximalNewton(zeros(columns(X), 1), $args);  @ exact sparse
@if newton
${pad}options = optimset("GradObj", "on", "MaxIter", 400);
${pad}options = optimset(options, "OutputFcn", @(t, at, state) at.fval < $enough);  @ separable
${pad}theta = fminunc(@(t) loglab_costFunction(t, $args), theta, options);
${pad}theta = loglab_newton(theta, $args);  % fminunc stops some digits short
@end
${pad}loglab_show(heading, to_theta * theta);  @ scaled
${pad}loglab_show(heading, theta);  @ !scaled
@if one_vs_all
    costs(k) = loglab_costFunction(theta, $args);  @ rows
    printf("J = %.10g\n\n", costs(k));  @ rows
  end
  printf("Mean J = %.10g\n", mean(costs));  @ rows
@else
  printf("J = %.10g\n", loglab_costFunction(theta, $args));  @ rows
@end
"""

_MAIN = _SETUP + either("joint", OCTAVE_MAIN, _EACH_CLASSIFIER) + "end\n"

_DATA = r"""
function loglab_show(heading, theta)
  names = {
$names
  };
  printf("%s\n", heading);
  for j = 1:numel(names)
    printf("%17.10g  %s\n", theta(j), names{j});
  end
end
@if rows

function [x, y] = loglab_loadData()
  data = loglab_allRows();
@if encoding
  % A category becomes a column of 0 and 1 for each level but its reference.
  x = double([ ...
$encoding
  ]);
@else
  x = data(:, 1:end - 1);
@end
  y = data(:, end);
end

$legend
function data = loglab_allRows()
  data = [  @ !long
  % As text, since Octave is slow to read so long a matrix.  @ long
  text = "\  @ long
@end
"""

_END = """\
@if rows
  ];  @ !long
";  @ long
  data = sscanf(text, "%f", [$data_width, Inf])';  @ long
end
@end

unwind_protect
  loglab_main();
unwind_protect_cleanup
  clear -f loglab_*
end_unwind_protect
"""

LANGUAGE = Language(
    name="octave",
    before_data=_MAIN + SOLVERS + l1_parts.OCTAVE + TERMS + _DATA,
    after_data=_END,
    quote=_quote,
    comment="%",
    indent="  ",
    first_index=1,
    column="data(:, {})",
    row="{};",
    continuation=" ...",
    lam="lambda",
    but_intercept="theta(2:end)",
    long_line_end=" \\\n",
)
