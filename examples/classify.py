"""Feeds pictures of any sizes to a PyTorch model: python3 examples/classify.py PICTURE..."""

import sys

import numpy as np
import pixmill
import torch
from PIL import Image

device = "cuda" if torch.cuda.is_available() else "cpu"
# Any model that takes NCHW will do. This one is small, and untrained.
model = torch.nn.Sequential(
    torch.nn.Conv2d(3, 10, 7, stride=4), torch.nn.AdaptiveAvgPool2d(1), torch.nn.Flatten()
).to(device)

pictures = [
    torch.tensor(np.array(Image.open(path).convert("RGB")), device=device) for path in sys.argv[1:]
]
batch = pixmill.to_tensor(
    pictures,
    (224, 224),
    mean=(123.7, 116.3, 103.5),
    std=(58.4, 57.1, 57.4),
    fit="crop",
    antialias=True,
)
with torch.no_grad():
    for path, label in zip(sys.argv[1:], model(batch).argmax(1).tolist(), strict=True):
        print(f"{path}: class {label}")
