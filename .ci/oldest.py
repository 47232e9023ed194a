"""Print a pip constraint for the oldest version of each dependency that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["test"]:
    if ">=" not in requirement:
        raise SystemExit(f"pyproject.toml: {requirement} has no lower bound")
    print(requirement.replace(">=", "==", 1))
