"""What a screen reader hears of a slider: the value that it stands for, and not its position."""

from typing import TYPE_CHECKING, Any

import shiboken6
from PySide6.QtGui import QAccessible, QAccessibleValueChangeEvent, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget

if TYPE_CHECKING:
    from logreg_gui.ui.widgets.slider import Slider

# Qt deletes each with its slider, but PySide does not know, and would delete it sooner.
_registered: list["_Accessible"] = []


def make_accessible(slider: "Slider") -> None:
    """Not by a factory, which Qt would call with every widget, even one half destroyed."""
    _registered[:] = [*filter(shiboken6.isValid, _registered), _Accessible(slider)]
    QAccessible.registerAccessibleInterface(_registered[-1])


def announce(slider: "Slider") -> None:
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleValueChangeEvent(slider, slider.reading))


class _Accessible(QAccessibleWidget):
    def __init__(self, slider: "Slider") -> None:
        super().__init__(slider, QAccessible.Role.Slider)
        self._value = _Value(slider)

    def text(self, kind: QAccessible.Text, /) -> str:
        return self._value.slider.reading if kind == QAccessible.Text.Value else super().text(kind)

    def interface_cast(self, kind: QAccessible.InterfaceType, /) -> Any:
        """PySide crashes on None here, and on the answer of the base class."""
        is_value = kind == QAccessible.InterfaceType.ValueInterface
        return shiboken6.VoidPtr(shiboken6.getCppPointer(self._value)[0] if is_value else 0)


class _Value(QAccessibleValueInterface):
    """Some screen readers take the text, and others this number."""

    def __init__(self, slider: "Slider") -> None:
        super().__init__()
        self.slider = slider

    def currentValue(self) -> float:
        return float(self.slider.number)

    def minimumValue(self) -> float:
        return float(self.slider.stops[0])

    def maximumValue(self) -> float:
        return float(self.slider.stops[-1])

    def minimumStepSize(self) -> float:
        """To the next stop, since they may be uneven."""
        stops = self.slider.stops
        place = min(self.slider.value() - self.slider.minimum(), len(stops) - 2)
        return float(stops[place + 1] - stops[place]) if len(stops) > 1 else 0.0

    def setCurrentValue(self, value: Any, /) -> None:
        self.slider.setValue(self.slider.position_of(float(value)))
