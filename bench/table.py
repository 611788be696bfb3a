"""The figures of one run of bench/budgets, and their budgets."""
import sys
from dataclasses import dataclass, field

NAME_WIDTH = 52
CELL_WIDTH = 11


@dataclass
class Table:
    budgets: dict[str, float | None] = field(default_factory=dict)
    columns: dict[str, dict[str, float]] = field(default_factory=dict)
    missed: list[str] = field(default_factory=list)

    def print(self) -> None:
        """A star marks a miss."""
        print(" " * NAME_WIDTH + "".join(f"{title:>{CELL_WIDTH - 1}} "
                                         for title in ["budget", *self.columns]))
        for name, budget in self.budgets.items():
            cells = ["" if budget is None else f"{budget:g} "] + [
                f"{column[name]:.3g}{'*' if f'{name}, on {title}' in self.missed else ' '}"
                if name in column else "" for title, column in self.columns.items()]
            print(f"{name:<{NAME_WIDTH}}" + "".join(f"{cell:>{CELL_WIDTH}}" for cell in cells))
        for miss in self.missed:
            print("MISSED:", miss)


@dataclass
class Column:
    """A peer's figures go in Perch's rows, and are not held to its budgets."""
    table: Table
    title: str

    def row(self, name: str, value: float, budget: float | None = None) -> None:
        if budget is not None or name not in self.table.budgets:
            self.table.budgets[name] = budget
        self.table.columns.setdefault(self.title, {})[name] = value
        if budget is not None and value > budget:
            self.table.missed.append(f"{name}, on {self.title}")
        print(f"{self.title}: {name}: {value:.3g}", file=sys.stderr, flush=True)

    def load(self, name: str, figures: dict[str, float], cpu: float | None = None,
             wakes: float | None = None, display: float | None = None) -> None:
        self.row(f"{name}: CPU, %", figures["cpu_pct"], cpu)
        self.row(f"{name}: wake-ups/s", figures["wakeups_per_s"], wakes)
        self.row(f"{name}: display's CPU, %", figures["x_pct"] + figures["compositor_pct"], display)

    def memory(self, name: str, figures: dict[str, float], private: float | None = None,
               pss: float | None = None) -> None:
        self.row(f"{name}: private dirty, MiB", figures["private_mb"], private)
        self.row(f"{name}: PSS, MiB", figures["pss_mb"], pss)
