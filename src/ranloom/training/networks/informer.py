"""Paper 003's two Transformers for series: the Informer, and a decoder-only one after GPT-2."""

import math
from functools import partial

from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from ranloom.training.networks.encoders import Block, Embedding

SAMPLING_FACTOR = 3  # the Informer's c: it keeps c ln L queries, and samples as many keys

causal_attention = partial(scaled_dot_product_attention, is_causal=True)


def prob_sparse_attention(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """Attend with the queries whose scores are least even. The others get the values' mean.

    The keys that judge a query are evenly spaced, not drawn, so that a forecast can be repeated.
    """
    length = queries.shape[2]
    count = min(length, math.ceil(SAMPLING_FACTOR * math.log(length)))
    scores = queries @ keys[:, :, :: length // count].transpose(2, 3)
    dominant = (scores.amax(dim=-1) - scores.mean(dim=-1)).topk(count).indices
    places = dominant[..., None].expand(-1, -1, -1, queries.shape[-1])
    heard = scaled_dot_product_attention(queries.gather(2, places), keys, values)
    return values.mean(dim=2, keepdim=True).expand_as(values).scatter(2, places, heard)


class Informer(nn.Module):
    """[batch, time, features] to [batch, horizon, width], with the paper's layers and heads.

    Each encoder layer halves the sequence. The decoder is given the window's second half and a
    blank for every step ahead, and fills them all in one pass.
    """

    def __init__(
        self,
        features: int,
        horizon: int,
        width: int = 64,
        encoder_layers: int = 4,
        decoder_layers: int = 2,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        self.width, self.horizon = width, horizon
        self.embed_past, self.embed_next = (Embedding(features, width, dropout) for _ in range(2))
        self.encoder = nn.ModuleList(
            Block(width, 16, 2 * width, prob_sparse_attention) for _ in range(encoder_layers)
        )
        self.distil = nn.ModuleList(
            nn.Sequential(nn.Conv1d(width, width, 3, padding=1), nn.ELU(), nn.MaxPool1d(3, 2, 1))
            for _ in range(encoder_layers - 1)
        )
        self.masked = nn.ModuleList(
            Block(width, 8, width, causal_attention) for _ in range(decoder_layers)
        )
        self.cross = nn.ModuleList(Block(width, 8, width) for _ in range(decoder_layers))
        self.norm = nn.LayerNorm(width)

    def forward(self, windows: Tensor) -> Tensor:
        """Return an encoding of each step ahead."""
        memory = self.encoder[0](self.embed_past(windows))
        for distil, block in zip(self.distil, list(self.encoder)[1:], strict=True):
            memory = block(distil(memory.transpose(1, 2)).transpose(1, 2))
        start = windows[:, windows.shape[1] // 2 :]
        steps = self.embed_next(nn.functional.pad(start, (0, 0, 0, self.horizon)))
        for masked, cross in zip(self.masked, self.cross, strict=True):
            steps = cross(masked(steps), memory)
        encoded: Tensor = self.norm(steps[:, -self.horizon :])
        return encoded


class DecoderOnly(nn.Module):
    """[batch, time, features] to [batch, width]: causal blocks, read at the last step."""

    def __init__(
        self, features: int, width: int = 64, layers: int = 4, heads: int = 8, dropout: float = 0.1
    ) -> None:
        super().__init__()
        self.width = width
        blocks = (Block(width, heads, 4 * width, causal_attention) for _ in range(layers))
        self.layers = nn.Sequential(
            Embedding(features, width, dropout), *blocks, nn.LayerNorm(width)
        )

    def forward(self, windows: Tensor) -> Tensor:
        """Return the last step's encoding."""
        steps: Tensor = self.layers(windows)
        return steps[:, -1]
