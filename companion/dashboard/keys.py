"""The keys of the game's screen, and how the help lists them."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType

from companion.dashboard.menu import NUMBER_KEYS

BINDINGS: list[BindingType] = [
    Binding("f1,question_mark", "help", "Help", key_display="F1"),
    Binding("space", "end_turn", "End turn", key_display="Space"),
    Binding("p,P", "pause", "Pause", key_display="P"),
    Binding("f,F", "fix", "Fix", key_display="F"),
    Binding("u,U,ctrl+z", "undo", "Undo", key_display="U"),
    Binding("v,V", "pictures", "Pictures", key_display="V"),
    Binding("w,W", "camera", "Camera", key_display="W"),
    Binding("k,K", "links", "QR", key_display="K"),
    Binding("q,Q", "app.quit", "Quit", key_display="Q"),
    *(
        Binding(keys, action, show=False)
        for keys, action in {
            "space": "pause_replay",
            "r,R,ctrl+y": "correct('redo')",
            "c,C": "correct('correct')",
            "e,E": "correct('enter')",
            "t,T": "correct('set_turn')",
            "a,A": "correct('take_table')",
            "s,S": "correct('sit_out')",
            "x,X": "correct('end_game')",
            "n,N": "correct('rematch')",
            "i,I": "correct('rename')",
            "g,G": "rescue",
            "d,D": "dismiss_foul",
            "l,L": "log",
            "m,M": "mute",
            "h,H": "hints",
            "plus,equals_sign": "speed(1)",
            "minus": "speed(-1)",
            "full_stop": "step(1)",
            "comma": "step(-1)",
            "right": "seek(10)",
            "left": "seek(-10)",
            "shift+right": "seek(60)",
            "shift+left": "seek(-60)",
            "home": "seek_share(0)",
            "end": "seek_share(1)",
            "0": "other_answer",
            **{key: f"answer({index})" for index, key in enumerate(NUMBER_KEYS)},
        }.items()
    ),
]

Rows = Iterable[tuple[str, str]]

KEYS: dict[str, Rows] = {
    "At the table": (
        ("Space", "end a turn, in a game whose turns can be ended by hand"),
        ("1 to 9", "answer the referee's question; 0 has any further answers"),
        ("P", "pause: nothing is judged until it is pressed again"),
        ("V", "pictures of the foul or the last move"),
        ("L", "the whole commentary"),
        ("W", "what the camera sees, and all that needs a look"),
        ("K", "the QR codes of the table screen and the phone, if on"),
        ("M, H", "mute the voice and the bell; hints for everyone or not"),
        ("X, N", "end or abandon the game; rematch"),
        ("G", "get back on track when the referee is lost, or change the deck"),
        ("I", "rename a player"),
        ("Q", "quit; a live game is saved and can be resumed"),
    ),
    "Putting it right (F lists these)": (
        ("U, R", "undo; redo"),
        ("C", "correct an earlier move, or add one before it"),
        ("E", "enter a move that the camera missed"),
        ("D", "dismiss a foul"),
        ("T", "set whose turn it is"),
        ("A", "take the table as it lies"),
        ("S", "let a player sit out or come back"),
    ),
}
REPLAY_KEYS: dict[str, Rows] = {
    "In a replay": (
        ("P", "pause or go on; so does Space, where it ends no turn"),
        ("- +", "slower; faster"),
        (", .", "step to the previous or the next thing that happened"),
        ("← →", "seek ten seconds; with Shift, a minute; or click the bar"),
        ("Home End", "go to the start; go to the end"),
    ),
}
