#include "core/render/dataset_images.hpp"

#include "core/base/error.hpp"
#include "core/dataset/item_sample.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {
namespace {

Rendition renditionOfItem(const Sample& sample, const DatasetItem& item, const Control& control) {
    const InterpretedTensor main = sample.member(sample.main(), {}, control);
    const Inspection quick = quickInspectionOf(imagesOf(sample, main, Reach::Entry, control).images);
    if (quick.view.itemSize() == 0 || quick.view.items() == 0)
        reject("it is empty");
    if (!main.tensor.imageFile)
        return renditionOf(quick, 0, {PreviewMode::AsModelSees});
    // A labelling tool that ignores EXIF states the stored size.
    const bool wasLabelledAsStored =
        item.statedWidth == quick.view.width() && item.statedWidth != uprightSizeOf(main.tensor).width;
    return renditionOf(quick, 0, {.mode = PreviewMode::Corrected, .applyExif = !wasLabelledAsStored});
}

std::optional<Rendition> overlayOfMask(const Dataset& dataset, const DatasetItem& item, const Control& control) {
    try {
        const std::shared_ptr<const Sample> file = openDatasetFile(dataset, item.mask, control);
        const Tensor mask = file->tensor(file->main(), control);
        if (mask.rank() != 2 && mask.rank() != 3)
            return std::nullopt;
        return Rendition{viewOf(mask, mask.rank() == 2 ? Layout::HW : Layout::HWC), Rendition::Kind::Labels, {0}};
    } catch (const InputError&) {
        return std::nullopt; // The audit has a finding for it.
    }
}

} // namespace

std::optional<Layers> labelledImageOf(const Dataset& dataset, Index item, Index singledOut, const Control& control) {
    const DatasetItem& own = dataset.items[item];
    try {
        Layers layers{renditionOfItem(*openDatasetFile(dataset, own.image, control), own, control)};
        const Sides size{static_cast<double>(layers.image.view.width()),
                         static_cast<double>(layers.image.view.height())};
        constexpr Colour kGrey = colourOf(160, 160, 160);
        for (Index number = 0; const LabelledObject& object : own.objects) {
            const Corners box = object.corners(dataset.boxFormat.value(), size);
            if (singledOut == AuditCase::kNone || singledOut == number)
                addBox(layers, box, objectColour(std::abs(Index{object.classId})), dataset.titleOf(object.classId));
            else
                addBox(layers, box, kGrey);
            if (singledOut == number && box.isEmpty()) // It has no outline to see.
                layers.figures.push_back({Figure::Type::Point, box, kTooHighColour});
            ++number;
        }
        if (!own.mask.empty())
            layers.overlay = overlayOfMask(dataset, own, control);
        return layers;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace ti
