"""Encodes a GIF frame by frame. Pillow's `save` would hold several copies of every frame.

A *frame* is one picture of the animation. Its *palette* is a list of up to 256 colours, and each
pixel is an index into that list. An RGB image has three *channels* instead: red, green and blue.
"""

from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255
"""The palette index that means transparent: such a pixel keeps its colour from the frame before."""
_LEVELS = 256
"""The number of colours in a GIF's palette, and of levels in one channel of a colour."""
_END_OF_FILE = b";"


def encoded(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Yield the pieces of a looping GIF, given RGB frames and the milliseconds of each.

    After the first frame, only the pixels that have changed are written. That keeps the file small.
    """
    before = None
    for image, duration in frames:
        frame = _with_palette(image)
        shown = frame.convert("RGB")
        if before is None:
            corner = (0, 0)
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})  # 0 is for ever.
            yield from header
        else:
            frame, corner = _changed_part(frame, ImageChops.difference(shown, before))
        yield from GifImagePlugin.getdata(
            frame, corner, duration=duration, transparency=_CLEAR, include_color_table=True
        )
        before = shown
    yield _END_OF_FILE


def _with_palette(image: Image.Image) -> Image.Image:
    """Reduce an image to a palette of full length, whose last index stays free for `_CLEAR`."""
    # `quantize` chooses the palette. With this method, an area of one colour keeps the same
    # colour from frame to frame.
    frame = image.quantize(colors=_CLEAR, method=Image.Quantize.FASTOCTREE)
    palette = bytes(frame.getpalette() or ())  # It has three bytes for each colour.
    frame.putpalette(palette.ljust(3 * _LEVELS, b"\0"))
    return frame


def _changed_part(frame: Image.Image, change: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Cut a frame down to the box in which it has changed, and clear the unchanged pixels there.

    Return that part with its top left corner. `change` is black wherever nothing has changed.
    """
    box = change.getbbox() or (0, 0, 1, 1)  # A frame needs at least one pixel.
    # `point` looks each level up in a table. These tables tell the level 0 from all others.
    white_unless_zero = [0] + [255] * (_LEVELS - 1)
    white_if_zero = [255] + [0] * (_LEVELS - 1)
    # The levels are raised in all 3 channels first, so that a tiny change is not rounded to 0
    # when the image is turned into grey ("L").
    changed = change.crop(box).point(white_unless_zero * 3).convert("L")
    unchanged = changed.point(white_if_zero)
    part = frame.crop(box)
    part.paste(_CLEAR, mask=unchanged)  # This paints only where the mask is white.
    left, top, _, _ = box
    return part, (left, top)
