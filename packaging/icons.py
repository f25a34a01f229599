"""The pages' icon as a bitmap, for the systems that take no SVG."""

from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

SVG = Path(__file__).resolve().parent.parent / "src/hardwon/web/static/icon.svg"


def icon(pixels):
    return Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_path=str(SVG), width=pixels, height=pixels))))
