import io

import pytest
from PIL import Image, ImageOps

from turtlelab.drawing import png
from turtlelab.drawing.model import Drawing, Text


def picture(*texts):
    return Image.open(io.BytesIO(png.to_png(Drawing(texts=texts)))).convert("L")


@pytest.mark.parametrize("family", ["Arial", "Times", "Courier"])
def test_centred_lines_stand_about_where_a_single_line_does(family):
    single = Text((0, 0), "Happy birthday to you", align="center", font=(family, 30, "normal"))
    image = ImageOps.invert(picture(single, single._replace(text=single.text + "\n\n")))
    width, height = image.size
    top = image.crop((0, 0, width, height // 2)).getbbox()
    bottom = image.crop((0, height // 2, width, height)).getbbox()
    assert abs(top[0] - bottom[0]) < 0.08 * (bottom[2] - bottom[0])


@pytest.mark.skipif(not any(map(png._wide_font, png.WIDE_FONT_FILES)), reason="no font of symbols")
def test_symbols_that_the_usual_font_lacks_are_not_all_the_same_box():
    rook, knight = (picture(Text((0, 0), piece, font=("Arial", 24, "normal"))) for piece in "♜♞")
    assert rook.tobytes() != knight.tobytes()
