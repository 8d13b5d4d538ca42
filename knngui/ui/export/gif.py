"""Encodes a GIF frame by frame. Pillow's `save` would hold several copies of every frame."""

from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255
"""The index of pixels that keep the colour which they had in the frame before."""


def encoded(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """The pieces of a looping GIF, from RGB frames and their milliseconds."""
    before = None
    for image, duration in frames:
        # This quantiser keeps a flat colour the same from frame to frame.
        frame = image.quantize(_CLEAR, Image.Quantize.FASTOCTREE)
        frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
        shown, corner = frame.convert("RGB"), (0, 0)
        if before is None:
            yield from GifImagePlugin.getheader(frame, info={"loop": 0})[0]
        else:
            change = ImageChops.difference(shown, before)
            box = change.getbbox() or (0, 0, 1, 1)
            frame, corner = frame.crop(box), box[:2]
            changed = change.crop(box).point(([0] + [255] * 255) * 3).convert("L")
            frame.paste(_CLEAR, mask=changed.point([255] + [0] * 255))
        yield from GifImagePlugin.getdata(
            frame, corner, duration=duration, transparency=_CLEAR, include_color_table=True
        )
        before = shown
    yield b";"
