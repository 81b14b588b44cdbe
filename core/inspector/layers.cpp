#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/inspector/inspector.hpp"
#include "core/model/layers/model_runs.hpp"
#include "core/render/rendition.hpp"

namespace ti {
namespace {

/// An image file as a viewer shows it, whatever its palette, bit depth and orientation.
ImageView levelsOfPhoto(const Inspection& inspection) {
    const Rendition shown = renditionOf(inspection, 0, {.mode = PreviewMode::AsStored, .applyExif = true});
    const Index width = shown.view.width();
    const Index height = shown.view.height();
    std::vector<Colour> colours(width * height);
    shown.draw(countingUp(width), countingUp(height), colours.data(), width);
    const Tensor bgra = Tensor::packed(Bytes::owning(std::move(colours)), {DType::UInt8}, {height, width, 4});
    ImageView rgb = withChannels(viewOf(bgra, Layout::HWC), 2, 1);
    rgb.channel = {3, -1};
    return rgb;
}

InspectedSample imagesIn(const SourcePtr& source, const Inspector& inspector) {
    const SamplePtr sample = inspector.load(source);
    InspectedSample inspected = Inspector::inspectQuickly(
        sample, {.choices = {.kind = source->holdsImages() ? std::optional(Kind::Photo) : std::nullopt}});
    const Inspection& inspection = *inspected.inspection;
    if (inspection.tensor.size() == 0 || inspection.view.channels() > kMostColourChannels ||
        inspection.tensor.rank() < 2)
        reject("{}: its shape is {}, which is not that of images", source->name(), shapeText(inspection.tensor.shape));
    return inspected;
}

/// The image is a copy, so that a later change of the file cannot reach it.
PairInput inputAt(const InspectedSample& inspected, Index item) {
    const Inspection& inspection = *inspected.inspection;
    const std::string file = textOf(pathOf(inspected.sources()[0]->name()).filename());
    return Inspector::read(inspected.sources(), [&] {
        if (inspection.tensor.imageFile)
            return PairInput{file, levelsOfPhoto(inspection), true};
        const Tensor own = tensorOf(inspection.view.item(item)).contiguous();
        const Tensor copy = Tensor::packed(Bytes::owning(std::string(own.bytes.text())), own.encoding, own.shape);
        if (!std::ranges::all_of(copy.values(), [](double value) { return std::isfinite(value); }))
            reject("{}: it holds NaN or Inf, which would hide any difference between the models", file);
        return PairInput{inspection.view.items() > 1 ? fmt::format("item {} of {}", item, file) : file,
                         viewOf(copy, Layout::CHW)};
    });
}

PairInputs inputsIn(const Input& input, const Inspector& inspector) {
    const auto* folder = std::get_if<FolderInput>(&input);
    if (folder == nullptr) {
        const InspectedSample inspected = imagesIn(tensorsIn(input), inspector);
        return {inspected.inspection->view.items(), std::bind_front(inputAt, inspected)};
    }
    FileList files;
    files.add(folder->path, inspector.control());
    if (files.paths.empty())
        reject("{}: no tensors or images to read ({} skipped)", printable(textOf(folder->path)), files.skipped);
    return {std::ssize(files.paths), [files, inspector](Index number) {
                return inputAt(imagesIn(inspector.open(pathOf(files.paths[number])), inspector), 0);
            }};
}

} // namespace

Inspector::ModelOpener Inspector::openerOf(const Path& model, const std::string& python) {
    return [model, python](const Inspector& inspector, ModelOptions options) {
        options.python = python;
        return inspector.openModel(model, options);
    };
}

ComparedModels Inspector::compareModels(const ModelOpener& openA, const ModelOpener& openB,
                                        const std::optional<Input>& input) const {
    const Inspector quiet(m_control.silent());
    const PairInputs inputs = input ? inputsIn(*input, quiet) : PairInputs::ofBundledPhotos();
    // Only photos need to be normalized, and finding out how may take many runs of A.
    const bool hasPhotos = inputs.read(0).isPhoto;
    const double opened = hasPhotos ? 0.3 : 0;
    const ModelPtr a = openA(stage(0, opened), {.mayRun = hasPhotos});
    const ModelPtr b = openB(quiet, {.mayRun = false});
    return {{}, std::make_shared<const ModelComparison>(ti::compareModels(*a, *b, inputs, m_control.stage(opened, 1)))};
}

bool Inspector::holdActivations(const Source& a, const Source& b) {
    return holdsActivations(a) && holdsActivations(b);
}

ComparedModels Inspector::compareActivations(const SourcePtr& a, const SourcePtr& b) const {
    for (const SourcePtr& source : {a, b})
        if (!holdsActivations(*source))
            reject("{}: it does not hold the activations of several layers", source->name());
    const auto work = [&] {
        ModelComparison comparison{a->name(), b->name()};
        const Activations ofA = Activations::ofFile(*a, m_control.stage(0, 0.3));
        compareLayers(comparison, ofA, Activations::ofFile(*b, m_control.stage(0.3, 0.6)), m_control.stage(0.6, 1));
        return std::make_shared<const ModelComparison>(std::move(comparison));
    };
    return {{a, b}, read({a, b}, work)};
}

} // namespace ti
