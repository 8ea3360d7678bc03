"""Gradient ascent by Adam. `torch.optim` takes the same steps, but its first one loads a compiler for 1.2 s."""

from collections.abc import Sequence

import torch


class Adam:
    def __init__(self, parameters: Sequence[torch.Tensor], rate: float) -> None:
        self.parameters, self.rate, self.steps = parameters, rate, 0
        self.moments = [(torch.zeros_like(parameter), torch.zeros_like(parameter)) for parameter in parameters]

    def step(self, objective: torch.Tensor) -> None:
        gradients = torch.autograd.grad(objective, self.parameters)
        self.steps += 1
        with torch.no_grad():
            for parameter, gradient, (mean, square) in zip(self.parameters, gradients, self.moments, strict=True):
                mean.lerp_(gradient, 0.1)
                square.lerp_(gradient * gradient, 0.001)
                spread = (square / (1 - 0.999**self.steps)).sqrt_().add_(1e-8)
                parameter.addcdiv_(mean, spread, value=self.rate / (1 - 0.9**self.steps))
