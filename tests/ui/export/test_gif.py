import io
import weakref

import numpy as np
from PIL import Image, ImageSequence

from knngui.ui.export.gif import encoded


def test_every_frame_reads_back_exactly_with_its_duration():
    rng = np.random.default_rng(0)
    frames = [np.full((40, 60, 3), 255, np.uint8)]
    for row, column, colour in zip(
        *rng.integers(0, 40, (2, 8)), rng.integers(0, 4, (8, 3)) * 85, strict=True
    ):
        frames.append(frames[-1].copy())
        frames[-1][row : row + 12 : 2, column : column + 20] = colour
    frames += [frames[-1], frames[0]]
    timed = [(Image.fromarray(frame), 20 + 10 * index) for index, frame in enumerate(frames)]
    with Image.open(io.BytesIO(b"".join(encoded(timed)))) as gif:
        assert (gif.info["loop"], gif.n_frames) == (0, len(frames))
        for shown, (image, duration) in zip(ImageSequence.Iterator(gif), timed, strict=True):
            assert shown.convert("RGB").tobytes() == image.tobytes()
            assert shown.info["duration"] == duration


def test_frames_are_let_go_as_they_are_written():
    made = []

    def frames():
        for shade in range(10):
            assert sum(each() is not None for each in made) <= 1
            made.append(weakref.ref(image := Image.new("RGB", (20, 20), (25 * shade, 0, 0))))
            yield image, 20

    pieces = [len(made) for _ in encoded(frames())]
    assert set(pieces) == set(range(1, 11))
