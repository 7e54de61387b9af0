import pixmill
import pytest
from pixmill._command import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs in an empty folder, and gives the status, the output and the messages."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(words), *capsys.readouterr())


@pytest.fixture(params=["cpu", "gpu"])
def apply(request, command):
    """Runs a chain that must succeed, on each device."""
    if request.param == "gpu" and not pixmill.gpu_count():
        pytest.skip("no GPU")

    def run(*words):
        status, output, messages = command("apply", *words, "--device", request.param)
        assert (status, messages) == (0, "")
        return output

    return run
