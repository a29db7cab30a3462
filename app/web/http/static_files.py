"""Scripts, style sheets and icons."""

import mimetypes

from fastapi.staticfiles import StaticFiles

from app.resources import STATIC

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


def static_files() -> StaticFiles:
    """Windows' registry may call a script plain text, which a browser then refuses to run."""
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return StaticFiles(directory=STATIC)
