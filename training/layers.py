"""The block that every network is made of."""

from torch import nn

Size = int | tuple[int, int]


def layer(inputs: int, outputs: int, kernel: Size, stride: Size, padding: Size) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())
