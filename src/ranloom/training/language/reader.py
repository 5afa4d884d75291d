"""The small reader's network: an LSTM over a sentence, and another that writes the reply."""

import torch
from numpy.typing import ArrayLike
from torch import nn
from torch.export._patches import register_lstm_while_loop_decomposition

from ranloom.training.export import to_onnx

EMBEDDING, HIDDEN, HEADS = 48, 160, 4
FORGOTTEN_SHARE = 0.2  # of words, which are then known only by their other features
DROPOUT = 0.15
UNSCORED = -100


class Reader(nn.Module):
    """Each word is a row of features, the word itself first. Feature 0 is none."""

    def __init__(self, features: int, replies: int, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.features = nn.Embedding(features, EMBEDDING, padding_idx=0)
        self.reading = nn.LSTM(EMBEDDING, HIDDEN // 2, 2, bidirectional=True)
        self.dropout = nn.Dropout(DROPOUT)
        self.written = nn.Embedding(replies, EMBEDDING)
        self.writing = nn.LSTM(EMBEDDING, HIDDEN)
        self.queries = nn.ModuleList(nn.Linear(HIDDEN, HIDDEN) for _ in range(2))
        self.mixes = nn.ModuleList(nn.Linear(2 * HIDDEN, HIDDEN) for _ in range(2))
        self.choice = nn.Linear(HIDDEN, replies)
        self.features.weight.data *= 0.4

    def forward(self, words: torch.Tensor, written: torch.Tensor) -> torch.Tensor:
        """Return, after each word of one reply, the probability of every next word."""
        return self.logits(words[:, None], written[:, None])[:, 0].softmax(-1)

    def logits(self, words: torch.Tensor, written: torch.Tensor) -> torch.Tensor:
        """Score the next words of several replies. The axes are time, then lessons."""
        read = _in_heads(self.reading(self.dropout(self.features(words).sum(2)))[0])
        state = self.writing(self.written(written))[0]
        for query, mix in zip(self.queries, self.mixes, strict=True):
            weights = (_in_heads(query(state)) @ read.mT).softmax(-1)
            found = (weights @ read).permute(2, 0, 1, 3).flatten(2)
            state = state + mix(torch.cat([state, self.dropout(found)], -1)).relu()
        logits: torch.Tensor = self.choice(state)
        return logits

    def loss(self, words: torch.Tensor, replies: torch.Tensor) -> torch.Tensor:
        """Return the loss on bundles of lessons. A reply opens with word 0, and ends with it."""
        words, replies = words.flatten(0, 1).long(), replies.flatten(0, 1).long()
        words = words[:, words.any(2).any(0)].transpose(0, 1)
        replies = replies[:, (replies != UNSCORED).any(0)].T
        if self.training:
            words[..., 0] *= torch.rand(words.shape[:2], device=words.device) > FORGOTTEN_SHARE
        logits = self.logits(words, replies[:-1].clamp(min=0))
        summed = nn.functional.cross_entropy(
            logits.flatten(0, 1), replies[1:].flatten(), reduction="sum"
        )
        return summed / words.shape[1]


def exported(reader: Reader, words: ArrayLike, written: ArrayLike) -> bytes:
    """Return a reader as ONNX, checked on one lesson."""
    # PyTorch's usual form of an LSTM would fix the length that was traced.
    # It also caches the form, so neither may outlast its export.
    forms = torch.ops.aten.lstm.input._dispatch_cache
    forms.clear()
    try:
        with register_lstm_while_loop_decomposition():
            return to_onnx(reader, {"words": words, "written": written}, same_rows=False)
    finally:
        forms.clear()


def _in_heads(states: torch.Tensor) -> torch.Tensor:
    return torch.unflatten(states, 2, (HEADS, -1)).permute(1, 2, 0, 3)
