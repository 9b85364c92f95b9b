"""Writes pictures as an MP4 or a GIF, holding one at a time."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image as Pillow

from gridsight.core.errors import Unavailable
from gridsight.core.screen import Image
from gridsight.core.writing import written_whole

_TICKS_A_SECOND = 50
"""Browsers slow down a GIF that is any faster."""
_LAST_TICKS = 2 * _TICKS_A_SECOND


def write_video(path: Path, timed: Iterable[tuple[float, Image]], samples: Sequence[Image]) -> None:
    """Writes pictures of one even size as a video. A GIF takes its colours from the `samples`."""
    gif = path.suffix.lower() == ".gif"
    convert = _paletted(samples) if gif else _true_colour
    try:
        # Given a name, FFmpeg would take one such as `tcp:x.mp4` for an address.
        with (
            written_whole(path) as partial,
            partial.open("wb") as file,
            av.open(file, "w", "gif" if gif else "mp4") as video,
        ):
            stream = video.add_stream("gif" if gif else "h264", _TICKS_A_SECOND)
            assert isinstance(stream, av.VideoStream)
            stream.height, stream.width = samples[0].shape[:2]
            stream.pix_fmt = "pal8" if gif else "yuv420p"
            stream.options = {} if gif else {"preset": "veryfast", "bf": "0"}

            def add(image: Image, tick: int) -> None:
                frame = convert(image)
                frame.pts, frame.time_base = tick, Fraction(1, _TICKS_A_SECOND)
                video.mux(stream.encode(frame))

            tick, image = -1, samples[0]
            for seconds, image in timed:
                add(image, tick := max(round(seconds * _TICKS_A_SECOND), tick + 1))
            add(image, tick + _LAST_TICKS)
            video.mux(stream.encode())
    except (OSError, av.FFmpegError) as error:
        raise Unavailable(f"{path} could not be written ({error.strerror}); make room") from None


def _true_colour(image: Image) -> av.VideoFrame:
    return av.VideoFrame.from_ndarray(image, "bgr24")


def _paletted(samples: Sequence[Image]) -> Callable[[Image], av.VideoFrame]:
    """Gives a converter to one palette, which lets the encoder store only what changes."""
    model = Pillow.fromarray(np.vstack(samples)[::2, ::2, ::-1]).quantize(
        255, Pillow.Quantize.FASTOCTREE
    )
    colours = np.reshape(model.getpalette() or [], (-1, 3))[:255]
    palette = np.zeros((256, 4), np.uint8)
    palette[:255, 0], palette[: len(colours), 1:] = 255, colours

    def convert(image: Image) -> av.VideoFrame:
        picture = Pillow.fromarray(image[..., ::-1])
        indices = np.asarray(picture.quantize(palette=model, dither=Pillow.Dither.NONE))
        return av.VideoFrame.from_ndarray((indices, palette), "pal8")  # type: ignore[arg-type,unused-ignore]

    return convert
