"""A traced script keeps its files, its modules, its secrets and its memory."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from PIL import Image
from pipelines import photo

ROOT = Path(__file__).resolve().parents[2]
READ = "import os, sys\nimport numpy as np\nx = np.load('photo.npy') / 255\n"
KEY = "q7Zt2LmX9vRb4NcK8wYd3HsF6jPa1GeU"


@pytest.fixture(autouse=True)
def image(private_folders):
    np.save("photo.npy", photo())


def python(*words, **variables):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment |= {"PYTHONPATH": str(ROOT / "app/python")} | variables
    return subprocess.run([sys.executable, "-B", *words], env=environment, capture_output=True, text=True)


def traced(source, *arguments, script="script.py", **variables):
    Path(script).parent.mkdir(exist_ok=True)
    Path(script).write_text(source)
    return python("-m", "tensor_inspector", "-o", "run.trace", "--json", "run.json", script, *arguments, **variables)


def report():
    return json.loads(Path("run.json").read_text())


def line_of_problem():
    return report()["steps"][report()["first_problem"]["step"]]["code"]


@pytest.mark.parametrize("flag", ["-o", "--json"])
def test_a_forgotten_output_name_does_not_cost_the_script(flag):
    Path("infer.py").write_text(READ)
    refused = python("-m", "tensor_inspector", flag, "infer.py", "photo.npy")
    assert refused.returncode == 2 and "infer.py: this file is not a trace" in refused.stderr
    assert Path("infer.py").read_text() == READ


def test_an_earlier_trace_stays_if_the_other_output_is_refused():
    traced(READ)
    earlier = Path("run.trace").read_bytes()
    Path("run.json").write_text('{"lr": 0.1}')
    assert traced(READ).returncode == 2
    assert (Path("run.trace").read_bytes(), Path("run.json").read_text()) == (earlier, '{"lr": 0.1}')


def test_a_killed_run_leaves_no_earlier_result_and_no_other_file(programs):
    traced(READ)
    assert traced(READ + "os.kill(os.getpid(), 9)").returncode == -signal.SIGKILL
    assert sorted(os.listdir()) == ["photo.npy", "run.json", "run.trace", "script.py"] and not Path("run.json").read_text()
    assert "was killed" in subprocess.run([programs / "tinspect", "report", "run.trace"], capture_output=True, text=True).stderr
    assert traced(READ + "x = x / 255").returncode == 0 and line_of_problem() == "x = x / 255"


@pytest.mark.parametrize("name", ["random", "token", "inspect", "json", "ast", "select"])
@pytest.mark.parametrize("folder", [".", "src"])
def test_a_script_gets_its_own_module_of_a_standard_name(name, folder):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, f"{name}.py").write_text("OWNER = 'the project'")
    source = f"import {name}\nprint(getattr({name}, 'OWNER', 'Python'))"
    watched = traced(source, script=f"{folder}/main.py")
    assert (watched.returncode, watched.stdout) == (0, python(f"{folder}/main.py").stdout) and report()["steps"] == []


def test_images_are_traced_beside_a_module_of_a_standard_name():
    Path("lib").mkdir()
    Path("lib/gettext.py").write_text("OWNER = 'the project'")
    watched = traced(READ + "x = x / 255\nimport gettext\nprint(gettext.OWNER)", PYTHONPATH=f"lib:{ROOT / 'app/python'}")
    assert (watched.stdout, line_of_problem()) == ("the project\n", "x = x / 255")


@pytest.mark.parametrize("lines, arguments, secret", [
    ("", f"--hf-token hf_{KEY}", KEY),
    ("", "--password hunter2 --lr 0.1", "hunter2"),
    ("", "wandb.api_key=letmein", "letmein"),
    ("", KEY, KEY),
    ("", "postgres://anna:letmein@db/images", "letmein"),
    ("", "https://bucket.example/a.pt?sig=letmein", "letmein"),
    ("", "--id 3f2a9c1b-7d8e-4f60-a1b2-c3d4e5f60718", "c3d4e5f60718"),
    ("", "anna:letmein@db/images", "letmein"),
    ("", "DB.PASSWORD letmein", "letmein"),
    ("", "--key hunter2!x", "hunter2!x"),
    ("", "wJalrXUtn3EMI/K7MDEN9/bPxRfiCY8Zq4LmT2vKe", "K7MDEN9"),
    ("PASSWORD = 'letmein'", "", "letmein"),
    ("password: int = 80417263", "", "80417263"),
    ("auth = ('anna', 'letmein')", "", "letmein"),
    ("x = x[:, ::-1] if os.environ.get('API_KEY', 'letmein') else x", "", "letmein"),
    ("# the password is letmein", "", "letmein"),
    ("# secret='open sesame'", "", "sesame"),
    ("os.environ['HF_TOKEN'] = (\n\n\n    'letmein')", "", "letmein"),
    ("max('anna', 'hunter2!x')", "", "hunter2!x"),
    (f"# the old one was {KEY}", "", KEY),
    ("# password: letmein", "", "letmein"),
    (f'PEM = """\n\n\n{KEY}\n"""', "", KEY),
    ("x = x[:, ::-1] if {'Authorization': 'Bearer letmein'} else x", "", "letmein"),
    (f"x = x[:, ::-1] if '{KEY}' else x", "", KEY)])
def test_no_secret_is_saved(lines, arguments, secret):
    watched = traced(f"{READ}{lines}\nx = x / 255\nprint(sys.argv[1:])", *arguments.split())
    assert (watched.stdout, line_of_problem()) == (f"{arguments.split()}\n", "x = x / 255")
    assert secret.encode() not in Path("run.trace").read_bytes() + Path("run.json").read_bytes()


def test_no_secret_is_saved_with_an_error():
    traced(READ + "raise ValueError(f'{sys.argv[2]} and {os.environ[\"DB_PASSWORD\"]} were refused')", "--token", "letmein",
           DB_PASSWORD="opensesame")
    assert report()["error"] == "ValueError: *** and *** were refused"


def test_a_secret_from_the_source_is_not_saved_with_an_error():
    traced("TOKEN = 'opensesame'" + "\n" * 20 + READ + "raise ValueError(TOKEN + ' was refused' + 'a=' * 100_000)")
    assert report()["error"].startswith("ValueError: *** was refuseda=a=")


def test_ordinary_arguments_and_strings_are_kept():
    name = "000a1249af2bc5f0.jpg"
    Path(name).touch()
    arguments = ["--arch", "vit_base_patch16_224", "--max-tokens", "77", "--key", "image", f"--source={name}", "runs/exp-2027-01-02",
                 "--token-pooling", "avg", "--class-token", "true", "--first-pass", "2", "ResNeXt101x32x8d"]
    line = "x = x / 255 if dict(cls_token=1, to='b c h w -> b (h w) c') else 'RandomHorizontalFlip'  # Then the tokens."
    traced(READ + line, *arguments)
    assert line_of_problem() == line and json.dumps(json.dumps(arguments)[1:])[1:-1].encode() in Path("run.trace").read_bytes()


@pytest.mark.parametrize("body", [
    "x.resize(9)", "x.resize(9); x = x * 2", "np.ndarray.resize(x, 9)", "for size in (5, 9): x.resize(size)", "(lambda: x.resize(9))()"])
def test_an_array_can_be_resized_in_place(body):
    watched = traced(f"import numpy as np\ndef grown():\n    x = np.ones(3)\n    {body}\n    return x\nprint(grown().size)")
    assert watched.stdout == "9\n"


def peak_mib(*words):
    measure = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    return int(python("-c", measure, sys.executable, "-B", *words).stdout.split()[-1]) >> 10


@pytest.mark.parametrize("opening", ["Image.open('slide.png')", "np.load('slide.npy', mmap_mode='r')"])
def test_a_large_source_is_not_read(opening):
    Image.new("RGB", (8000, 8000)).save("slide.png", compress_level=1)
    np.lib.format.open_memmap("slide.npy", "w+", np.uint8, (8000, 8000, 3)).flush()
    Path("script.py").write_text(f"from PIL import Image\n{READ}slide = {opening}\nprint(slide)\nx = x / 255")
    whole_slide = 183
    assert peak_mib("-m", "tensor_inspector", "--json", "run.json", "script.py") - peak_mib("script.py") < whole_slide / 2
    assert line_of_problem() == "x = x / 255"


def test_an_image_that_is_read_in_strips_is_whole():
    pixels = photo(0, 1600, 1200)
    Image.fromarray(pixels).save("large.bmp")
    with ti.trace() as trace:
        Image.open("large.bmp")
    trace.save("run.trace")
    assert ti.compare(pixels, "run.trace", key_b="step.0").verdict == "identical"
