"""Prints figures in columns."""


def share(part, whole):
    return f"{part}/{whole} {part / whole:.1%}" if whole else "-"


def percentile(values, percent):
    return f"{sorted(values)[len(values) * percent // 100]:.2f}" if values else "-"


def print_table(rows, turned=False):
    """`rows` has, for each row's name, its figures by their headings. A `turned` table has the names on top."""
    cells = [["", *next(iter(rows.values()))], *([name, *map(str, row.values())] for name, row in rows.items())]
    cells = list(zip(*cells, strict=True)) if turned else cells
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), sep="  ", flush=True)
