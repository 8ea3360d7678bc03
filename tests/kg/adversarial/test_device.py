"""A GPU that torch calls available, and has no kernels for."""

import pytest
import torch

from kg.adversarial import device
from kg.core.errors import BylineError


@pytest.fixture(autouse=True)
def old_gpu(monkeypatch):
    def ones(*size, device):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nFor debugging ...")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", ones)
    device._best.cache_clear()
    yield
    device._best.cache_clear()


def test_auto_takes_the_cpu_and_says_why_in_one_line(caplog):
    for _ in range(2):
        with device.using("auto") as chosen:
            assert chosen.type == "cpu"
    [line] = caplog.messages
    assert "CPU" in line and line.endswith("no kernel image is available for execution on the device.")


def test_asking_for_it_is_refused_with_the_cause():
    with pytest.raises(BylineError, match="no kernel image") as refused:
        device.check("cuda")
    assert refused.value.code == "unusable_device"
