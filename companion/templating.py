"""How every HTML page is filled in. All text is escaped, and none is run."""

import jinja2

from companion.text import counted, plain


def html_templates(loader: jinja2.BaseLoader) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.filters.update(counted=counted)
    return environment
