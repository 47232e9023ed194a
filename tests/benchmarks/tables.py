"""Prints figures in columns."""


def print_table(rows):
    """`rows` has, for each row's name, its figures by their headings."""
    cells = [["", *next(iter(rows.values()))], *([name, *map(str, row.values())] for name, row in rows.items())]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), sep="  ", flush=True)
