"""Choosing the camera, in any form that needs one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from textual.widget import Widget
from textual.widgets import Input, Select

from basics.errors import InputError
from companion.dashboard.home.form import Dropdown
from companion.storage.settings import Settings, load_settings
from companion.text import plain
from vision.sources.address import without_password


class CameraInput(Input):
    """Shows a remembered address without its password, and uses the password while the address is left as it is."""

    def __init__(self, camera: str | None, first: str) -> None:
        self._remembered = camera or ""
        self._shown = plain(without_password(self._remembered))
        super().__init__(self._shown, f"{first}; or a name or address", compact=True)

    @property
    def camera(self) -> str | None:
        return (self._remembered if self.value == self._shown else self.value.strip()) or None


class _Source(Dropdown[bool | str]):
    """Whether it is a phone; or one of this computer's cameras, which is then written into the camera's field."""

    def __init__(self, phone: bool, cameras: dict[str, str], field: CameraInput) -> None:
        kinds = {
            "the camera below, or choose another": False,
            "a phone: it scans a code, and needs no app": True,
        }
        super().__init__({**kinds, **cameras}, phone)
        self._field = field

    def on_select_changed(self, changed: Select.Changed) -> None:
        if isinstance(changed.value, str):
            self._field.value, self.value = changed.value, False


class CameraFields:
    """A phone's browser, or else the camera that is named."""

    def __init__(self, settings: Settings) -> None:
        cameras = _plugged_in()
        first = next((name for name in cameras if name.startswith("camera 0")), "the first camera")
        self._camera = CameraInput(settings.camera, first)
        self._source = _Source(settings.phone, cameras, self._camera)

    def __iter__(self) -> Iterator[tuple[str, Widget]]:
        yield from (("Film with", self._source), ("Camera", self._camera))

    def chosen(self, settings: Settings) -> Settings:
        return replace(settings, phone=self._source.selection is True, camera=self._camera.camera)


def _plugged_in() -> dict[str, str]:
    """What to type for each camera: its name, which outlasts a change of index, unless that fits another too."""
    from vision.sources.cameras import list_cameras

    cameras = list_cameras()
    names = [camera.name for camera in cameras]
    return {
        plain(str(camera)): camera.name if camera.name and names.count(camera.name) == 1 else str(camera.index)
        for camera in cameras
    }


def camera_arguments(draft: Settings) -> tuple[str, ...]:
    """None for the remembered camera: naming it would remember it again, without a password put there by hand."""
    if draft.phone:
        return ("--phone",)
    with suppress(InputError):
        if draft.camera == load_settings().camera:
            return ()
    return (f"--camera={draft.camera}",) if draft.camera else ()
