#include "core/dataset/checks/stored_image.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr int kLargestByte = 255;

Tensor paletteColoursOf(const Tensor& image) {
    std::vector<Colour> palette = image.imageFile.value().palette;
    palette.resize(kLargestByte + 1);
    const Tensor indices = image.contiguous();
    std::vector<std::uint8_t> rgb;
    rgb.reserve(3 * indices.size());
    for (const std::uint8_t index : std::span(indices.bytes.octets(), indices.size()))
        for (const unsigned shift : {16U, 8U, 0U})
            rgb.push_back(static_cast<std::uint8_t>(palette[index] >> shift));
    return Tensor::packed(Bytes::owning(std::move(rgb)), {DType::UInt8}, {image.shape[0], image.shape[1], 3});
}

Tensor inkColoursOf(const Tensor& image) {
    const Tensor inks = image.contiguous();
    const std::uint8_t* ink = inks.bytes.octets();
    std::vector<std::uint8_t> rgb;
    for (Index at = 0; at < inks.size(); at += 4)
        for (Index c = 0; c < 3; ++c)
            rgb.push_back((kLargestByte - ink[at + c]) * (kLargestByte - ink[at + 3]) / kLargestByte);
    return Tensor::packed(Bytes::owning(std::move(rgb)), {DType::UInt8}, {image.shape[0], image.shape[1], 3});
}

} // namespace

std::optional<ImageStorage> ImageStorage::of(const Tensor& tensor) {
    const bool hasChannels = tensor.rank() == 3 && tensor.shape[2] <= 4;
    const bool has16Bits = tensor.dtype() == DType::UInt16;
    if (!tensor.imageFile || (tensor.rank() != 2 && !hasChannels) || (tensor.dtype() != DType::UInt8 && !has16Bits))
        return std::nullopt;
    const Index channels = hasChannels ? tensor.shape[2] : 1;
    if (!has16Bits && channels == 4 && tensor.imageFile->cmyk)
        return ImageStorage{Colours::Cmyk};
    if (!has16Bits && channels == 1 && !tensor.imageFile->palette.empty())
        return ImageStorage{Colours::Palette};
    return ImageStorage{static_cast<Colours>(channels - 1), has16Bits};
}

std::string ImageStorage::title() const {
    constexpr std::array kNames{"grey", "grey with alpha", "RGB", "RGBA", "CMYK", "palette"};
    return fmt::format("{}-bit {}", has16Bits ? 16 : 8, kNames[static_cast<std::size_t>(colours)]);
}

Tensor coloursOf(const Tensor& image, ImageStorage storage) {
    if (storage.colours == ImageStorage::Colours::Palette)
        return paletteColoursOf(image);
    if (storage.colours == ImageStorage::Colours::Cmyk)
        return inkColoursOf(image);
    const ImageView view = viewOf(image, image.rank() == 2 ? Layout::HW : Layout::HWC);
    const ImageView colours = withChannels(view, 0, view.channels() < 3 ? 1 : 3);
    Tensor result = tensorOf(colours);
    std::ranges::rotate(result.shape, result.shape.begin() + 1);
    std::ranges::rotate(result.strides, result.strides.begin() + 1);
    result = result.contiguous();
    if (!result.encoding.swapped)
        return result;
    std::vector<std::uint16_t> native;
    for (const double value : result.values())
        native.push_back(static_cast<std::uint16_t>(value));
    return Tensor::packed(Bytes::owning(std::move(native)), {DType::UInt16}, result.shape);
}

} // namespace ti
