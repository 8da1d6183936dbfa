"""What both networks are built from."""

from torch import Tensor, nn


def normalised(pixels: Tensor) -> Tensor:
    return pixels.float() / 64 - 2


def convolution(
    inputs: int, outputs: int, kernel: int | tuple[int, int] = 3, stride: int | tuple[int, int] = 1, reach: int = 1
) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, 0 if kernel == 1 else reach, reach, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int, reach: int = 1) -> None:
        super().__init__()
        self.layer = convolution(channels, channels, reach=reach)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layer(features)
        return features + change
