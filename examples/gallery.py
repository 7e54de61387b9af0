"""Draws docs/coming-from.jpg. Run it from the checkout, with PYTHONPATH=build/python."""

import numpy as np
import pixmill
from PIL import Image, ImageDraw
from skimage.data import astronaut

SIDE, CAPTION, ACROSS = 256, 22, 4

rgb = pixmill.resize(astronaut(), (SIDE, SIDE), interpolation="area")
grey = pixmill.rgb_to_gray(rgb)
pictures = {
    "the photograph": rgb,
    "gaussian_blur(rgb, 3)": pixmill.gaussian_blur(rgb, 3),
    "filter_median(rgb, 7)": pixmill.filter_median(rgb, 7),
    "mul_c(rgb, 1.5)": pixmill.mul_c(rgb, 1.5),
    "rgb_to_gray(rgb)": grey,
    "equalize(grey)": pixmill.equalize(grey),
    "equalize_clahe(grey, 4, 8)": pixmill.equalize_clahe(grey, 4, 8),
    "filter_canny(grey, 100, 250)": pixmill.filter_canny(grey, 100, 250),
    'compare_c(grey, 128, "greater")': pixmill.compare_c(grey, 128, "greater"),
    "dilate(rgb, np.ones((5, 5)))": pixmill.dilate(rgb, np.ones((5, 5))),
    "rotate(rgb, 25, fill=255)": pixmill.rotate(rgb, 25, fill=255),
    'rotate(rgb, 25, border="mirror")': pixmill.rotate(rgb, 25, border="mirror"),
}

sheet = Image.new("RGB", (ACROSS * SIDE, len(pictures) // ACROSS * (SIDE + CAPTION)), "white")
for index, (caption, pixels) in enumerate(pictures.items()):
    left, top = index % ACROSS * SIDE, index // ACROSS * (SIDE + CAPTION)
    sheet.paste(Image.fromarray(pixels), (left, top))
    ImageDraw.Draw(sheet).text((left + 4, top + SIDE + 2), caption, "black", font_size=14)
sheet.save("docs/coming-from.jpg", quality=80)
