"""Holds imported configs against what transformers and timm really give; see .ci/frameworks."""

import importlib
import json
import subprocess
from pathlib import Path

import numpy as np
import processors
import pytest
import timm.data
import torch
import transformers
from pipelines import source
from tensor_inspector._programs import find

torch.set_num_threads(1)
transformers.logging.set_verbosity_error()
pytestmark = pytest.mark.filterwarnings("ignore")

IMAGENET = 255 * np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])
CLIP = 255 * np.array([[0.48145466, 0.4578275, 0.40821073], [0.26862954, 0.26130258, 0.27577711]])
RECIPES = {"imagenet": IMAGENET, "imagenet-bgr": IMAGENET[:, ::-1], "clip": CLIP, "symmetric": (127.5, 127.5), "unit": (0, 255),
           "unit256": (0, 256), "pixels": (0, 1)}

# By default these keep the size of the image, or of its area, so that half of a good size is a good size.
ANY_SIZE = ("CHMv2", "Emu3", "GLPN", "PeVideo", "Pixtral", "PPOCRV5ServerDet", "Swin2SR", "VitMatte")


class Bench:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments):
        return subprocess.run([find("tinspect"), *arguments], cwd=self.folder, capture_output=True, text=True)

    def imported(self, config):
        """Makes the config the current one, and gives the name and the rules of its tensor."""
        (self.folder / "config.json").write_text(json.dumps(config))
        done = self.run("contract", "config.json", "-o", "contract.json")
        assert done.returncode == 0, done.stderr
        return next(iter(json.loads((self.folder / "contract.json").read_text())["tensors"].items()))

    def hold(self, output):
        torch.save(output, self.folder / "output.pt")

    def mismatches(self, *options):
        done = self.run("check", "output.pt", "--contract", "contract.json", "--json", *options)
        result = json.loads(done.stdout)
        assert result["status"] != "rejected", result
        return {mismatch["key"]: f"{mismatch['got']}, not {mismatch['expected']}" for mismatch in result["mismatches"]}

    def flaws(self, config, output):
        """What is wrong with a config's contract, given the output that is being held."""
        name, rules = self.imported(config)
        flaws = self.mismatches()
        if not flaws and "recipe" in rules and not shows_probe(output[name], rules):
            flaws["probe"] = f"the known pixels are not where {rules['recipe']} and {rules.get('order')} put them"
        return flaws


@pytest.fixture
def bench(tmp_path):
    yield Bench(tmp_path)
    (tmp_path / "output.pt").unlink(missing_ok=True)


def shows_probe(tensor, rules):
    """Passing a recipe only means that nothing disproves it. This shows that the constants and the order are right."""
    recipe = rules["recipe"]
    mean, std = (np.broadcast_to(part, 3) for part in (RECIPES[recipe] if isinstance(recipe, str) else (recipe["mean"], recipe["std"])))
    colour = processors.PROBE[::-1] if rules.get("order") == "bgr" else processors.PROBE
    has_channels = "channel" in rules["axes"]
    is_grey = has_channels and torch.equal(*(tensor.select(rules["axes"].index("channel"), c) for c in (0, 2)))
    if is_grey:
        colour = [np.dot(colour, [0.299, 0.587, 0.114])] * 3
    # Grey is rounded, and bfloat16 has 8 bits.
    tolerance = 1.5 if tensor.dtype == torch.bfloat16 or is_grey else 0.05
    for c in range(3):
        values = tensor.select(rules["axes"].index("channel"), c) if has_channels else tensor
        if ((values.float() * std[c] + mean[c] - colour[c]).abs() < tolerance).sum() < 50:
            return False
    return True


def type_key(name):
    return "video_processor_type" if name.endswith("VideoProcessor") else "image_processor_type"


def halved(tensor, axes):
    return tensor[tuple(slice(None, None, 2 if axis in ("height", "width") else 1) for axis in axes)].contiguous()


NAMES = processors.names()
# A class whose name ends in Pil is another implementation of the one without. To save time, settings are changed only
# on those that are known to treat one differently.
CHANGED_NAMES = [name for name in NAMES if not name.endswith("Pil") or name.startswith(("DPT", "Fuyu", "ImageGPT"))]


@pytest.mark.parametrize("name", NAMES)
def test_the_defaults_pass_their_output_and_no_other(bench, name):
    processor = processors.made(name, {})
    config, output = processors.saved_config(processor), processors.output_of(name, processor)
    bench.hold(output)
    assert bench.flaws(config, output) == {}
    tensor, rules = bench.imported(config)
    if not name.startswith("TimmWrapper"):
        assert bench.imported({type_key(name): name} | processors.needs(name)) == (tensor, rules)
    if name.endswith("Pil"):
        return

    bench.imported(config | {type_key(name): "Future" + name})
    assert bench.mismatches("--key", tensor) == {}

    bench.imported(config)
    first = output[tensor][:1]
    if not name.startswith("PeVideo"):  # It keeps the dtype that it is given.
        bench.hold({tensor: first.double()})
        assert "dtype" in bench.mismatches()
    if "height" in rules["axes"] and not name.startswith(ANY_SIZE):
        bench.hold({tensor: halved(first, rules["axes"])})
        assert bench.mismatches().keys() & {"shape", "long_side"}


@pytest.mark.parametrize("name", CHANGED_NAMES)
def test_changed_settings_pass_their_output(bench, name):
    defaults = processors.saved_config(processors.made(name, {}))
    old_style = {"size": 112, "crop_size": 96}
    flaws, tried = {}, []
    for label, options in [*processors.changed_settings(defaults), ("old style", old_style)]:
        try:
            processor = processors.made(name, options)
            output = processors.output_of(name, processor)
        except Exception:  # Each class refuses some of the settings, in its own way.
            continue
        config = processors.saved_config(processor)
        if options is old_style and not name.startswith("TimmWrapper"):
            config = {type_key(name): name + "Fast" if name.endswith("ImageProcessor") else name} | processors.needs(name) | old_style
        bench.hold(output)
        tried.append(label)
        if found := bench.flaws(config, output):
            flaws[label] = found
    print(f"{name}: {len(tried)} settings")
    assert "small" in tried
    assert not flaws, json.dumps(flaws)


@pytest.mark.parametrize("name", ["ViT", "CLIP", "MobileViT", "Detr", "LayoutLMv2", "PPLCNet", "Idefics2"])
def test_the_other_channel_order_fails(bench, name):
    processor = processors.made(name + "ImageProcessor", {})
    processor = processors.made(name + "ImageProcessor", processors.shrunk(processors.saved_config(processor)))
    photos = [np.array(source(number).resize((160, 120))) for number in range(5)]
    bench.imported(processors.saved_config(processor))
    for order, broken in ((1, []), (-1, ["order"])):
        bench.hold(processors.called(name, processor, [photo[..., ::order].copy() for photo in photos]))
        assert list(bench.mismatches()) == broken


def test_every_feature_extractor_for_sound_or_text_is_refused(bench):
    refused = 0
    for file in (Path(transformers.__file__).parent / "models").glob("*/feature_extraction_*.py"):
        try:
            module = importlib.import_module(f"transformers.models.{file.parent.name}.{file.stem}")
            config = getattr(module, module.__all__[0])().to_json_string()
        except Exception:  # Some need arguments, or libraries for sound.
            continue
        (bench.folder / "config.json").write_text(config)
        done = bench.run("contract", "config.json", "-o", "contract.json")
        assert done.returncode == 2 and "no contract for images" in done.stderr, file.name
        refused += 1
    assert refused >= 20


@pytest.mark.parametrize("model", ["resnet50.a1_in1k", "vit_base_patch16_224.augreg_in21k", "tf_efficientnetv2_s.in21k"])
def test_timm_at_its_training_and_test_size(bench, model):
    config = timm.get_pretrained_cfg(model).to_dict()
    bench.imported({"architecture": model, "pretrained_cfg": config})
    for use_test_size in (False, True):
        transform = timm.data.create_transform(**timm.data.resolve_data_config(pretrained_cfg=config, use_test_size=use_test_size))
        images = torch.stack([transform(source(number)) for number in range(2)])
        bench.hold(images)
        assert bench.mismatches() == {}
        bench.hold(images[..., ::2, ::2].double())
        assert bench.mismatches().keys() == {"shape", "dtype"}
