"""Each seat's animal and colour, by which a child who cannot read finds its place. Seat cards carry them for years."""

from dataclasses import dataclass

INK = "#22252e"


@dataclass(frozen=True, slots=True)
class Animal:
    name: str
    colour: str
    """As `#rrggbb`. All are light, so that dark text reads on each."""
    emoji: str
    """One character, two cells wide in a terminal."""
    shapes: str
    """SVG elements in a square of 100. They are outlined, and filled with the colour unless they say otherwise."""

    @property
    def svg(self) -> str:
        """A whole drawing with no size of its own. It holds nobody's text, so a page may include it as it is."""
        pen = f'stroke="{INK}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round"'
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
            f'<g fill="{self.colour}" {pen}>{self.shapes}</g></svg>'
        )


def _pair(apart: float, y: float, radius: float, fill: str = INK) -> str:
    """Two circles, one each side of the middle."""
    return "".join(f'<circle cx="{50 + side * apart}" cy="{y}" r="{radius}" fill="{fill}"/>' for side in (-1, 1))


ANIMALS = (
    Animal(
        "whale",
        "#6cc5ff",
        "🐳",
        '<path d="M5 62C5 40 22 34 38 34C60 34 62 60 74 58C78 57 79 52 78 47C70 45 67 38 67 30C74 30 79 33 82 37'
        'C85 33 90 30 96 30C97 38 94 45 88 48C90 74 70 88 42 88C20 88 5 80 5 62Z"/>'
        '<path d="M7 71C24 76 44 74 54 87C30 90 13 85 7 71Z" fill="#ffffff"/>'
        '<path d="M36 27C36 16 30 10 22 15M36 27C36 16 42 10 50 15" fill="none"/>'
        f'<circle cx="32" cy="58" r="3" fill="{INK}"/>',
    ),
    Animal(
        "fox",
        "#ff9d5c",
        "🦊",
        '<path d="M14 8L38 28L62 28L86 8L88 42L96 58L50 92L4 58L12 42Z"/>'
        '<path d="M4 58C24 54 42 64 50 88C58 64 76 54 96 58L50 92Z" fill="#ffffff"/>'
        '<path d="M21 23L22 36L29 30ZM79 23L78 36L71 30Z" fill="#ffffff"/>'
        f'<circle cx="50" cy="87" r="5" fill="{INK}"/>{_pair(15, 51, 3)}',
    ),
    Animal(
        "frog",
        "#8fe388",
        "🐸",
        '<path d="M14 42C2 12 42 4 45 31L55 31C58 4 98 12 86 42C108 70 82 88 50 88C18 88 -8 70 14 42Z"/>'
        '<path d="M22 62C36 79 64 79 78 62" fill="none"/>'
        f"{_pair(22, 32, 9, '#ffffff')}{_pair(22, 32, 3)}{_pair(5, 52, 0.6)}",
    ),
    Animal(
        "owl",
        "#c9a0ff",
        "🦉",
        '<path d="M15 7L34 18C44 15 56 15 66 18L85 7L86 58C86 82 70 94 50 94C30 94 14 82 14 58Z"/>'
        '<path d="M15 58C28 62 32 74 30 88M85 58C72 62 68 74 70 88M42 74L50 80L58 74" fill="none"/>'
        f'{_pair(15, 40, 14, "#ffffff")}{_pair(14, 40, 4)}<path d="M44 53L56 53L50 65Z" fill="#ffb03a"/>',
    ),
    Animal(
        "chick",
        "#ffe07a",
        "🐤",
        '<path d="M40 82L40 95L32 95M54 82L54 95L47 95" fill="none"/>'
        '<path d="M20 27L4 35L20 41Z" fill="#ff9d5c"/>'
        '<path d="M22 46C6 8 62 -4 62 34C66 44 82 44 94 34C96 66 78 84 48 84C24 84 14 66 22 46Z"/>'
        '<path d="M42 57C46 74 68 72 73 56" fill="none"/>'
        f'<circle cx="34" cy="28" r="3" fill="{INK}"/>',
    ),
    Animal(
        "pig",
        "#ffa8cf",
        "🐷",
        '<path d="M14 42C6 30 6 18 9 10C22 10 32 14 38 22ZM86 42C94 30 94 18 91 10C78 10 68 14 62 22Z"/>'
        '<ellipse cx="50" cy="55" rx="42" ry="37"/><ellipse cx="50" cy="66" rx="18" ry="13" fill="#ffe0ee"/>'
        f"{_pair(6, 66, 2)}{_pair(18, 45, 3)}",
    ),
)
"""In the order of the seats."""


def animal_of(seat: int) -> Animal:
    """Seats count from 1."""
    return ANIMALS[(seat - 1) % len(ANIMALS)]
