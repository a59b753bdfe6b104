"""A measured figure beside its target."""

from crawl_py.core.records import frozen

HEADING = f"{'Figure':<40}{'Measured':>12}  Target"


@frozen
class Figure:
    """`most` or `least` is the target. With neither, the figure is only reported."""

    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None
    note: str = ""

    @property
    def missed(self) -> bool:
        too_high = self.most is not None and self.value > self.most
        return too_high or (self.least is not None and self.value < self.least)

    @property
    def target(self) -> str:
        if self.most is not None:
            return f"at most {amount(self.most, self.unit)}"
        return "none" if self.least is None else f"at least {amount(self.least, self.unit)}"

    @property
    def row(self) -> str:
        verdict = "MISSED" if self.missed else "" if self.target == "none" else "met"
        row = f"{self.name:<40}{amount(self.value, self.unit):>12}  {self.target:<18}{verdict}"
        return f"{row.rstrip()}\n  {self.note}".rstrip()


def amount(value: float, unit: str) -> str:
    """To three digits, or a whole number."""
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits}{unit}" if unit in ("x", "/s") else f"{digits} {unit}"


def verdict_on(missed: int) -> str:
    return f"Targets missed: {missed}." if missed else "No target was missed."
