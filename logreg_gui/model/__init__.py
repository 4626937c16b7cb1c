"""The mathematics, on NumPy and SciPy alone: arrays in, arrays out.

>>> fit([1, 2, 3, 4], [0, 1, 0, 1]).theta.round(3)
array([-2.27 ,  0.908])
"""

from logreg_gui.model.diagnosis import Status
from logreg_gui.model.fitting import fit
from logreg_gui.model.limits import InputError
from logreg_gui.model.losses import sigmoid
from logreg_gui.model.result import Fit

__all__ = ["Fit", "InputError", "Status", "fit", "sigmoid"]
