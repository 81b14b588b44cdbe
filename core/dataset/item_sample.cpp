#include "core/dataset/item_sample.hpp"

#include "core/tensor/image_view.hpp"

namespace ti {

std::shared_ptr<const Sample> openDatasetFile(const Dataset& dataset, const std::string& file, const Control& control) {
    constexpr Index kLargestCopy = 64 << 20;
    return std::make_shared<const Sample>(
        std::make_shared<const Source>(Source::open(dataset.pathTo(file), {.copyUpTo = kLargestCopy}, control)));
}

std::shared_ptr<const Sample> labelledSample(const Dataset& dataset, const DatasetItem& item, const Tensor& image,
                                             const std::optional<Tensor>& mask) {
    Entries entries{Entry::of("image", image)};
    if (!item.objects.empty()) {
        std::vector<float> corners;
        std::vector<std::int32_t> classes;
        for (const LabelledObject& object : item.objects) {
            const Corners box = object.corners(dataset.boxFormat.value(), uprightSizeOf(image));
            for (const double number : {box.left, box.top, box.right, box.bottom})
                corners.push_back(static_cast<float>(number));
            classes.push_back(object.classId);
        }
        const Index count = std::ssize(classes);
        entries.push_back(Entry::of("boxes", Tensor::ofFloats(std::move(corners), {count, 4})));
        entries.back().description = "BoundingBoxes XYXY";
        entries.push_back(
            Entry::of("labels", Tensor::packed(Bytes::owning(std::move(classes)), {DType::Int32}, {count})));
    }
    if (mask)
        entries.push_back(Entry::of("mask", *mask));
    return std::make_shared<const Sample>(
        std::make_shared<const Source>(Source::ofEntries(std::move(entries), item.image)), "image");
}

Sides uprightSizeOf(const Tensor& image) {
    const auto height = static_cast<double>(image.shape.at(0));
    const auto width = static_cast<double>(image.shape.at(1));
    const bool isTurned = image.imageFile && Orientation::ofExif(image.imageFile->exifOrientation).transposed;
    return isTurned ? Sides{height, width} : Sides{width, height};
}

} // namespace ti
