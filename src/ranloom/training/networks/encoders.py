"""Encoders of a window, [batch, time, features], as one vector, [batch, width]."""

import math
from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

# (queries, keys, values), each [batch, heads, time, width / heads]
Attention = Callable[[Tensor, Tensor, Tensor], Tensor]


class RecurrentEncoder(nn.Module):
    """An LSTM or a GRU, read at its last step. `dropout` acts between layers."""

    def __init__(
        self,
        kind: Literal["lstm", "gru"],
        features: int,
        width: int = 64,
        layers: int = 2,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.width = width
        build = {"lstm": nn.LSTM, "gru": nn.GRU}[kind]
        self.cells = build(features, width, layers, batch_first=True, dropout=dropout)

    def forward(self, windows: Tensor) -> Tensor:
        """Return the top layer's state after the window."""
        states: Tensor = self.cells(windows)[0]
        return states[:, -1]


class Embedding(nn.Module):
    """A linear projection of each step, plus the sinusoidal code of its position."""

    def __init__(self, features: int, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.width = width
        self.project, self.drop = nn.Linear(features, width), nn.Dropout(dropout)

    def forward(self, windows: Tensor) -> Tensor:
        """Return [batch, time, width]."""
        channel = torch.arange(self.width, device=windows.device)
        position = torch.arange(windows.shape[1], device=windows.device)[:, None]
        rate = torch.exp(-math.log(10_000) * (channel - channel % 2) / self.width)
        code = torch.sin(position * rate + channel % 2 * math.pi / 2)
        embedded: Tensor = self.drop(self.project(windows) + code)
        return embedded


class Block(nn.Module):
    """Multi-head attention and a feed-forward layer, each normalised first and added back."""

    def __init__(
        self,
        width: int,
        heads: int,
        feedforward: int,
        attention: Attention = scaled_dot_product_attention,
    ) -> None:
        super().__init__()
        self.heads, self.attention = heads, attention
        self.norm = nn.LayerNorm(width)
        self.ask, self.offer = nn.Linear(width, width), nn.Linear(width, 2 * width)
        self.merge = nn.Linear(width, width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, feedforward),
            nn.GELU(),
            nn.Linear(feedforward, width),
        )

    def forward(self, steps: Tensor, memory: Tensor | None = None) -> Tensor:
        """Let [batch, time, width] attend to `memory`, or else to itself."""
        normed = self.norm(steps)
        keys, values = self.offer(normed if memory is None else self.norm(memory)).chunk(2, dim=-1)
        parts = (self.ask(normed), keys, values)
        heard = self.attention(*(p.unflatten(-1, (self.heads, -1)).transpose(1, 2) for p in parts))
        steps = steps + self.merge(heard.transpose(1, 2).flatten(2))
        fed: Tensor = steps + self.feed(steps)
        return fed


class TransformerEncoder(nn.Module):
    """Paper 000's encoder, read at the last step. The defaults are those of its Table I."""

    def __init__(
        self,
        features: int,
        width: int = 64,
        layers: int = 6,
        heads: int = 8,
        feedforward: int = 512,
        dropout: float = 0.3,
    ) -> None:
        super().__init__()
        self.width = width
        self.embed = Embedding(features, width, dropout)
        self.blocks = nn.ModuleList(Block(width, heads, feedforward) for _ in range(layers))
        self.finish = nn.Sequential(nn.LayerNorm(width), nn.Dropout(dropout))

    def forward(self, windows: Tensor) -> Tensor:
        """Return the last step's encoding."""
        steps = self.embed(windows)
        *lower, top = self.blocks
        for block in lower:
            steps = block(steps)
        # Only the last step is read, so the top layer computes no other.
        encoded: Tensor = self.finish(top(steps[:, -1:], steps)[:, 0])
        return encoded
